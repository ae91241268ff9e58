"""What the host asks of Discord: sending, opening threads, and who and what is still there."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

import discord

from bot.chat import errors, payloads, permissions
from bot.chat.dm_channels import DmChannels
from bot.chat.errors import NETWORK_ERRORS, code_of, described
from bot.chat.mentions import Mentions
from bot.host.messages import (
    Letter,
    Message,
    Moderators,
    NotNow,
    Posted,
    Undeliverable,
    Unreachable,
)
from bot.host.people import Person
from bot.store.store import Store
from render.host import discord as words
from render.language import ENGLISH, speaking

PROBE_PATIENCE = 5
PROBE_GOOD_FOR = 5
BURST = 10

log = logging.getLogger(__name__)


class Pace:
    """Keeps a burst under Discord's limit, since many refusals get the bot's address banned."""

    def __init__(self, requests_a_second: int) -> None:
        self._slots = deque([float("-inf")] * requests_a_second, maxlen=requests_a_second)
        self._unhurried = asyncio.Lock()

    async def wait(self, urgent: bool = True) -> None:
        """Requests that are not urgent book one slot at a time, so no ping queues behind them."""
        if not self._slots:
            return
        async with nullcontext() if urgent else self._unhurried:
            await self._take_slot()

    async def _take_slot(self) -> None:
        now = time.monotonic()
        # A second's worth at once would spill into the next second whenever the bot is slow.
        burst = min(BURST, len(self._slots))
        spread = self._slots[-burst] + burst / len(self._slots)
        self._slots.append(slot := max(now, self._slots[0] + 1, spread))
        if slot > now:
            await asyncio.sleep(slot - now)


class DiscordChat:
    def __init__(
        self,
        client: discord.Client,
        mentions: Mentions,
        store: Callable[[], Store],
        requests_a_second: int,
        dm_gap: float,
    ) -> None:
        self._client = client
        self._mentions = mentions
        self._pace = Pace(requests_a_second)
        self._dms = DmChannels(self._open_dm, store, dm_gap)
        self._answered_at = float("-inf")
        self._probe: asyncio.Task[bool] | None = None
        self._names_wanted: dict[int, str] = {}

    async def _open_dm(self, user: int) -> int:
        await self._pace.wait()
        return (await self._client.create_dm(discord.Object(user))).id

    async def _post(self, letter: Letter, channel: int) -> Posted:
        message = letter.message
        screen = self._mentions.link(message.screen)
        content = payloads.content(screen, message.address, message.pings, message.ping_roles)
        await self._pace.wait(urgent=letter.channel is not None or not message.silent)
        place = self._client.get_partial_messageable(channel)
        sent = await place.send(**content, nonce=letter.nonce, silent=message.silent)
        return Posted(channel, sent.id)

    async def send(self, letter: Letter) -> Posted:
        try:
            if letter.channel:
                return await self._post(letter, letter.channel)
            return await self._dms.send(letter.user or 0, partial(self._post, letter))
        except NETWORK_ERRORS as error:
            code = code_of(error)
            level = logging.ERROR if code == errors.INVALID_MESSAGE else logging.INFO
            log.log(level, "Table %x: a message was not sent: %s", letter.table, described(error))
            if errors.is_final(error):
                with speaking(ENGLISH):  # a table stores it, and words it for each reader
                    raise Undeliverable(self._fix_for(code, letter.channel)) from None
            raise
        except (ValueError, TypeError):
            # Trying it again would hold up every later message for ever.
            log.exception("Table %x: a message could not be built", letter.table)
            raise Undeliverable(words.SPOILT.message) from None

    def _fix_for(self, code: int, channel: int | None) -> str:
        if code == errors.MISSING_ACCESS and channel:
            # The cache has every channel, but not the threads that the bot cannot see.
            place = self._client.get_channel(channel)
            if place is None or (isinstance(place, discord.Thread) and place.is_private()):
                return words.NO_ACCESS_TO_THREAD()
        return errors.fix_for(code)

    async def answers(self) -> bool:
        """Say whether Discord's REST API is working, which the gateway does not tell."""
        if time.monotonic() - self._answered_at < PROBE_GOOD_FOR:
            return True
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._ask())
        done, _ = await asyncio.wait([self._probe], timeout=PROBE_PATIENCE)
        return any(probe.result() for probe in done)

    async def _ask(self) -> bool:
        try:
            await self._client.application_info()  # logging in needs it, so a proxy has it
        except NETWORK_ERRORS:
            return False
        self._answered_at = time.monotonic()
        return True

    async def is_shut_out_of(self, interaction: discord.Interaction) -> bool:
        """Say whether it came from a private thread that the bot has not been added to."""
        place, sees_all = interaction.channel, interaction.app_permissions.manage_threads
        if isinstance(place, discord.Thread) and place.is_private() and not sees_all:
            try:
                await self._pace.wait()
                await place.fetch_member(place.guild.me.id)
            except NETWORK_ERRORS as error:
                return code_of(error) in (errors.MISSING_ACCESS, errors.UNKNOWN_MEMBER)
        return False

    async def retire(self, posted: Posted) -> None:
        channel = self._client.get_partial_messageable(posted.channel)
        await self._pace.wait(urgent=False)
        with suppress(*NETWORK_ERRORS):
            await channel.get_partial_message(posted.message).edit(view=None)

    async def redraw(self, posted: Posted, message: Message) -> bool:
        channel = self._client.get_partial_messageable(posted.channel)
        content = payloads.content(self._mentions.link(message.screen), message.address)
        await self._pace.wait()
        try:
            await channel.get_partial_message(posted.message).edit(**content)
        except discord.HTTPException as error:
            if error.code == errors.THREAD_ARCHIVED:
                if not await self._reopen(posted.channel):
                    return False
            elif errors.is_final(error):
                return False
            raise  # to be tried again
        return True

    async def _thread(self, thread: int) -> discord.Thread | None:
        """The cache lacks threads that are archived, and those that were made a moment ago."""
        if (place := self._client.get_channel(thread)) is None:
            await self._pace.wait(urgent=False)
            with suppress(*NETWORK_ERRORS):
                place = await self._client.fetch_channel(thread)
        return place if isinstance(place, discord.Thread) else None

    async def _edit_thread(self, thread: discord.Thread, **changes: Any) -> bool:
        await self._pace.wait(urgent=False)
        with suppress(*NETWORK_ERRORS):
            await thread.edit(**changes)
            return True
        return False

    async def _reopen(self, thread: int) -> bool:
        place = await self._thread(thread)
        return place is not None and await self._edit_thread(place, archived=False)

    def _is_own(self, thread: discord.Thread) -> bool:
        return self._client.user is not None and thread.owner_id == self._client.user.id

    async def rename_thread(self, thread: int, name: str) -> None:
        # Twice in ten minutes is all that Discord allows, so only the latest name waits its turn.
        under_way = thread in self._names_wanted
        self._names_wanted[thread] = name
        if under_way:
            return
        try:
            place, given = await self._thread(thread), None
            while place and self._is_own(place) and given != self._names_wanted[thread]:
                given = self._names_wanted[thread]
                await self._edit_thread(place, name=given, archived=False)
        finally:
            del self._names_wanted[thread]

    async def member(self, guild: int, user: int) -> Person | None:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            raise Unreachable
        try:
            await self._pace.wait()
            return payloads.person(await known.fetch_member(user))
        except NETWORK_ERRORS as error:
            if code_of(error) in (errors.UNKNOWN_MEMBER, errors.UNKNOWN_USER):
                return None
            raise Unreachable from None

    def moderators(self, guild: int, role: int | None) -> Moderators:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            return Moderators(None, None)
        found = known.get_role(role) if role else None
        notifies = (
            found is not None
            and not found.is_default()
            and (found.mentionable or known.me.guild_permissions.mention_everyone)
        )
        return Moderators(role if notifies else None, known.owner_id)

    def thread_trouble(self, channel: int) -> str:
        parent = self._client.get_channel(channel)
        if parent is None and not self._client.is_ready():
            return words.THREAD_NOT_NOW()
        if not isinstance(parent, discord.TextChannel):
            return words.THREAD_NEEDS_TEXT_CHANNEL()
        lacking = permissions.missing_in(parent, parent.guild.me, True, "create_public_threads")
        return words.give_me(lacking) if lacking else ""

    async def add_to_thread(self, thread: int, user: int) -> None:
        if (place := await self._thread(thread)) and not place.archived:
            await self._pace.wait(urgent=False)
            with suppress(*NETWORK_ERRORS):
                await place.add_user(discord.Object(user))

    async def archive_thread(self, thread: int) -> None:
        if (place := await self._thread(thread)) and self._is_own(place) and not place.archived:
            await self._edit_thread(place, archived=True)

    async def open_thread(self, channel: int, name: str) -> int:
        if trouble := self.thread_trouble(channel):
            raise (Undeliverable if self._client.is_ready() else NotNow)(trouble)
        parent, kinds = self._client.get_channel(channel), discord.ChannelType
        assert isinstance(parent, discord.TextChannel)
        kind = kinds.news_thread if parent.is_news() else kinds.public_thread
        await self._pace.wait()
        try:
            thread = await parent.create_thread(name=name, type=kind, auto_archive_duration=10080)
        except NETWORK_ERRORS as error:
            log.warning("Channel %d: a thread was not opened: %s", channel, described(error))
            if not errors.is_final(error):
                raise NotNow(words.THREAD_NOT_NOW()) from None
            fix = errors.THREAD_FIXES.get(code := code_of(error), words.THREAD_REFUSED)
            raise Undeliverable(fix(code=code)) from None
        return thread.id

    def threads_named(self, channel: int, name: str) -> list[int]:
        parent = self._client.get_channel(channel)
        if parent is None and not self._client.is_ready():
            raise Unreachable  # the outbox starts before the servers have reported in
        if not isinstance(parent, discord.TextChannel):
            return []
        own = (thread for thread in parent.threads if thread.owner_id == parent.guild.me.id)
        return [t.id for t in own if t.name == name and not (t.archived or t.locked)]

    def hides_nothing(self, guild: int, channel: int, audience: int) -> bool:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            raise Unreachable
        places = [known.get_channel_or_thread(each) for each in (channel, audience)]
        if isinstance(places[0], discord.Thread) and places[0].is_private():
            return False
        source, target = (p.parent if isinstance(p, discord.Thread) else p for p in places)
        return bool(source and target and permissions.hides_nothing(source, target))

    def can_see(self, guild: int, channel: int, person: Person) -> bool:
        known = self._client.get_guild(guild)
        place = known.get_channel_or_thread(channel) if known else None
        holder = place.parent if isinstance(place, discord.Thread) else place
        if holder is None:
            return False  # an archived thread is not in the cache, and may be private
        held = permissions.held_by(person, holder)
        # Who has been added to a private thread is only told with a privileged intent.
        private = isinstance(place, discord.Thread) and place.is_private()
        return held.view_channel and (held.manage_threads or not private)

    def missing_permissions(self, guild: int, channel: int) -> list[str]:
        known = self._client.get_guild(guild)
        place = known.get_channel_or_thread(channel) if known else None
        holder = place.parent if isinstance(place, discord.Thread) else place
        if known is None or holder is None:
            return []  # an archived thread is not in the cache
        return [*permissions.missing_in(holder, known.me, in_thread=holder is not place)]
