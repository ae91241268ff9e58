"""The Discord client: it translates interactions and gateway events for the host."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

import aiohttp
import discord
import msgspec

from bot.chat import errors, modals, payloads, slash
from bot.chat.answering import Answer
from bot.chat.delivery import DiscordChat
from bot.chat.errors import NETWORK_ERRORS, code_of, described
from bot.chat.mentions import Mentions
from bot.chat.permissions import invite_link
from bot.chat.steady_time import SteadyTime
from bot.chat.translator import Translator
from bot.host import upkeep
from bot.host.clocks.clock import Clock
from bot.host.clocks.sleeper import RETRY
from bot.host.commands.base import Command
from bot.host.host import Host
from bot.host.messages import Reply, aside
from bot.host.service import Service, commands_for
from bot.host.tables.table import OPEN
from bot.host.title import Title
from bot.store.change import Change
from bot.store.files import StoreError
from render.host import discord as words
from render.language import LOCALES, language_for, speaking
from render.text import count
from render.verbs import Choice, Refused

RECENT_INTERACTIONS = 10_000
SUGGESTION_PATIENCE = 2

log = logging.getLogger(__name__)


class Starhost(discord.AutoShardedClient):
    service: Service

    def __init__(
        self,
        titles: Mapping[str, Title],
        database: Path,
        requests_a_second: int = 0,
        dm_gap: float = 0,
        **options: Any,
    ) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._check_time)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            **options,
        )
        self._titles = titles
        self._database = database
        commands = commands_for(titles)
        self._mentions = Mentions(commands.keys())
        self._chat = DiscordChat(
            self, self._mentions, lambda: self.host.store, requests_a_second, dm_gap
        )
        self._time = SteadyTime(
            lambda: discord.utils.utcnow().timestamp(), lambda: time.monotonic()
        )
        self._recent: dict[int, None] = {}
        self._shards_down: set[int] = set()
        self.tree = slash.Tree(self, self._refuse)
        slash.build(self.tree, commands.values(), titles, self._run, self._suggest)

    @property
    def host(self) -> Host:
        return self.service.host

    async def setup_hook(self) -> None:
        clock = Clock(self._time.now)
        self.service = await Service.start(self._titles, self._database, self._chat, clock)
        await self._sync_commands()

    async def close(self) -> None:
        if hasattr(self, "service"):
            await self.service.stop()
        await super().close()

    async def _check_time(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """Set the clock by the date on Discord's answer, if the system's is in doubt."""
        # Only the API's: a file from a cache may bear the date on which it was stored.
        if self._time.doubted and ended.response.ok and "Authorization" in ended.headers:
            with suppress(KeyError, ValueError):
                stated = parsedate_to_datetime(ended.response.headers["Date"]).timestamp()
                if (gained := self._time.check(stated)) > 0 and hasattr(self, "service"):
                    self.host.sleeper.skip(gained)

    async def _sync_commands(self) -> None:
        """Discord allows 200 new commands a day, so they are sent only when they differ."""
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        translations = [file.read_bytes() for file in sorted(LOCALES.glob("*.po"))]
        encoded = msgspec.json.encode([self.application_id, commands, translations])
        digest = int.from_bytes(sha256(encoded).digest()[:6])
        known = []
        if (await self.host.store.meta()).get("commands") != digest:
            await self.tree.set_translator(Translator())
            known = await self.tree.sync()
            await self.host.store.commit(Change().set_meta("commands", digest))
            log.info("Sent %d slash commands to Discord", len(commands))
        else:
            with suppress(*NETWORK_ERRORS):  # commands are then named as plain text
                known = await self.tree.fetch_commands()
        self._mentions.ids = {command.name: command.id for command in known}

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        if interaction.id in self._recent:
            return True
        self._recent[interaction.id] = None
        if len(self._recent) > RECENT_INTERACTIONS:
            del self._recent[next(iter(self._recent))]
        return False

    def _lacks_bot_user(self, interaction: discord.Interaction) -> bool:
        """Logging in lists every server that the bot is in, those with an outage too."""
        return interaction.guild_id is not None and self.get_guild(interaction.guild_id) is None

    def _answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Reply]],
        public: bool = False,
    ) -> None:
        async def linked() -> Reply:
            if self._lacks_bot_user(interaction):
                return aside(words.NOT_INVITED(link=invite_link(interaction.application_id)))
            reply = await work()
            return reply._replace(screen=self._mentions.link(reply.screen))

        with speaking(language_for(interaction.locale.value)):  # the task takes it along
            self.host.tasks.spawn(Answer(interaction, public).give(linked, self.service.posted))

    def _refuse(self, interaction: discord.Interaction, why: str) -> None:
        async def work() -> Reply:
            return aside(why)

        if not self._is_repeat(interaction):
            self._answer(interaction, work)

    async def _run(
        self, interaction: discord.Interaction, command: Command, given: dict[str, Any]
    ) -> None:
        async def work() -> Reply:
            # The lobby could be shown there, as a reply, but no turn after it.
            if command.answers_in_public and await self._chat.is_shut_out_of(interaction):
                return aside(words.NOT_IN_THREAD())
            try:
                values = {name: slash.host_value(interaction, v) for name, v in given.items()}
            except Refused as why:
                return aside(str(why))
            return await self.service.command(payloads.caller(interaction), command.name, values)

        if not self._is_repeat(interaction):
            self._answer(interaction, work, command.answers_in_public)

    async def _suggest(
        self, interaction: discord.Interaction, command: Command, option: str, so_far: str
    ) -> list[Choice]:
        if self._lacks_bot_user(interaction):
            return []
        caller = payloads.caller(interaction)
        search = self.host.tasks.spawn(self.service.suggest(caller, command.name, option, so_far))
        await asyncio.wait([search], timeout=SUGGESTION_PATIENCE)  # autocomplete cannot be deferred
        return search.result() if search.done() else []

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        async def work() -> Reply:
            try:
                address, command = payloads.pressed(interaction)
            except (ValueError, LookupError):
                return aside(words.STRANGE_CONTROL())
            caller = payloads.caller(interaction)
            if interaction.type is discord.InteractionType.component:
                return await self.service.press(caller, address, command)
            try:
                answers = await modals.answers(interaction, self._chat)
            except Refused as why:
                return aside(str(why))
            return await self.service.submit(caller, address, command, answers)

        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit) and not self._is_repeat(
            interaction
        ):
            self._answer(interaction, work)

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_down.discard(shard)
        if not self._shards_down and not self.service.stopping:
            await self.host.sleeper.online(self._chat.answers)
            if self._time.doubted:  # the machine may have been asleep
                await self._chat.answers()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        await self.host.sleeper.offline()

    def _attend(self, work: Callable[[], Awaitable[None]]) -> None:
        """Act on news from Discord, which is not sent twice: so again later if that fails."""

        async def attempt() -> None:
            try:
                await work()
            except StoreError as error:
                log.error("News from Discord could not be saved: %s", error)
            except NETWORK_ERRORS as error:
                log.warning("Discord did not list the bot's servers: %s", described(error))
            else:
                return
            self.host.clock.call_later(RETRY, lambda: self._attend(work))

        if not self.service.stopping:
            self.host.tasks.spawn(attempt())

    async def on_ready(self) -> None:
        log.info("Connected to %s", count(len(self.guilds), "server"))
        self._attend(self._find_lost_servers)

    async def on_shard_ready(self, shard: int) -> None:
        # When one shard of several logs in afresh, there is no on_ready.
        if self.is_ready() and len(self.shards) > 1:
            self._attend(self._find_lost_servers)

    async def _find_lost_servers(self) -> None:
        """Catch up on the outages and removals that began while the bot was not connected."""
        stored = await self.host.store.servers_not_marked_for_erasure()
        # The cache cannot say: it keeps the servers of an earlier session.
        listed = {guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False)}
        for guild in stored:
            if guild not in listed and await self._was_removed_from(guild):
                await upkeep.server_lost(self.host, guild, removed=True)
            elif (known := self.get_guild(guild)) and known.unavailable:
                await upkeep.server_lost(self.host, guild, removed=False)

    async def _was_removed_from(self, guild: int) -> bool:
        try:
            await self.fetch_guild(guild, with_counts=False)
        except NETWORK_ERRORS as error:
            return code_of(error) in (errors.UNKNOWN_GUILD, errors.MISSING_ACCESS)
        return False

    async def _follow_server(self, guild: int) -> None:
        known = self.get_guild(guild)
        if known is None or known.unavailable:
            await upkeep.server_lost(self.host, guild, removed=known is None)
        else:
            await upkeep.server_found(self.host, guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._attend(lambda: self._follow_server(guild.id))

    on_guild_join = on_guild_remove = on_guild_unavailable = on_guild_available

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._attend(lambda: self._channel_gone(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._attend(lambda: self._channel_gone(event.thread_id))

    async def _channel_gone(self, channel: int) -> None:
        if (table_id := await self.host.store.latest_table(channel, OPEN)) is not None:
            await upkeep.channel_lost(self.host, table_id, channel, words.GONE(), deleted=True)
