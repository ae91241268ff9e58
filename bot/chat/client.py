"""The Discord client: it translates interactions and gateway events for the host."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import discord
import msgspec
from discord import app_commands

from bot.chat import payloads, slash
from bot.chat.answering import NETWORK_ERRORS, answer
from bot.chat.delivery import GONE, DiscordChat
from bot.chat.turnstile import Turnstile
from bot.host import upkeep
from bot.host.clocks.clock import Clock
from bot.host.clocks.sleeper import RETRY
from bot.host.commands.base import OPEN, Command
from bot.host.host import Host
from bot.host.messages import Reply, aside
from bot.host.service import Service, commands_for
from bot.host.title import Title
from bot.store.change import Change
from bot.store.files import StoreError
from render.text import count
from render.verbs import Choice, Refused

RECENT_INTERACTIONS = 10_000
SUGGESTION_PATIENCE = 2
UNKNOWN_GUILD = 10004
MISSING_ACCESS = 50001
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)

log = logging.getLogger(__name__)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Starhost(discord.AutoShardedClient):
    service: Service

    def __init__(
        self,
        titles: Mapping[str, Title],
        database: Path,
        requests_a_second: int = 0,
        **options: Any,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self._titles = titles
        self._database = database
        self._chat = DiscordChat(self, requests_a_second)
        self._turnstile = Turnstile()
        self._recent: dict[int, None] = {}
        self._shards_down: set[int] = set()
        self.tree = app_commands.CommandTree(self)
        slash.build(self.tree, commands_for(titles).values(), titles, self._run, self._suggest)

    @property
    def host(self) -> Host:
        return self.service.host

    async def setup_hook(self) -> None:
        clock = Clock(lambda: discord.utils.utcnow().timestamp())
        self.service = await Service.start(self._titles, self._database, self._chat, clock)
        await self._sync_commands()

    async def close(self) -> None:
        if hasattr(self, "service"):
            await self.service.stop()
        await super().close()

    async def _sync_commands(self) -> None:
        """Discord allows 200 new commands a day, so they are sent only when they differ."""
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        described = msgspec.json.encode([self.application_id, commands])
        digest = int.from_bytes(sha256(described).digest()[:6])
        if (await self.host.store.meta()).get("commands") != digest:
            await self.tree.sync()
            await self.host.store.commit(Change().set_meta("commands", digest))
            log.info("Sent %d slash commands to Discord", len(commands))

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        if interaction.id in self._recent:
            return True
        self._recent[interaction.id] = None
        if len(self._recent) > RECENT_INTERACTIONS:
            del self._recent[next(iter(self._recent))]
        return False

    def _answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Reply]],
        public: bool = False,
    ) -> None:
        admitted = self._turnstile.admit(work)
        self.host.tasks.spawn(answer(interaction, admitted, self.service.posted, public))

    async def _run(
        self, interaction: discord.Interaction, command: Command, given: dict[str, Any]
    ) -> None:
        async def work() -> Reply:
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
        caller = payloads.caller(interaction)
        try:
            async with asyncio.timeout(SUGGESTION_PATIENCE):  # autocomplete cannot be deferred
                return await self.service.suggest(caller, command.name, option, so_far)
        except TimeoutError:
            return []

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        async def work() -> Reply:
            try:
                address, command = payloads.pressed(interaction)
            except (ValueError, LookupError):
                return aside("That control is not one of mine. `/hand` opens your panel.")
            return await self.service.press(payloads.caller(interaction), address, command)

        if interaction.type is discord.InteractionType.component and not self._is_repeat(
            interaction
        ):
            self._answer(interaction, work)

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_down.discard(shard)
        if not self._shards_down and not self.service.stopping:
            await self.host.sleeper.online()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        await self.host.sleeper.offline()

    def _attend(self, work: Callable[[], Awaitable[None]]) -> None:
        """Act on news from Discord, which is not sent twice: so again later if the disk fails."""

        async def attempt() -> None:
            try:
                await work()
            except StoreError as error:
                log.error("News from Discord could not be saved: %s", error)
                self.host.clock.call_later(RETRY, lambda: self._attend(work))

        if not self.service.stopping:
            self.host.tasks.spawn(attempt())

    async def on_ready(self) -> None:
        log.info("Connected to %s", count(len(self.guilds), "server"))
        self._attend(self._find_lost_servers)

    async def _find_lost_servers(self) -> None:
        """Catch up on the outages and removals that began while the bot was not connected."""
        for guild in await self.host.store.servers_not_marked_for_erasure():
            known = self.get_guild(guild)
            if known.unavailable if known else await self._was_removed_from(guild):
                await self._follow_server(guild)

    async def _was_removed_from(self, guild: int) -> bool:
        try:
            await self.fetch_guild(guild, with_counts=False)
        except NETWORK_ERRORS as error:
            return getattr(error, "code", 0) in (UNKNOWN_GUILD, MISSING_ACCESS)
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
            await upkeep.channel_lost(self.host, table_id, channel, GONE)
