"""Opening, finding, renaming and archiving the threads and forum posts that hold tables."""

import logging
from contextlib import suppress
from typing import Any, Final

import discord

from bot.chat import errors, permissions
from bot.chat.errors import NETWORK_ERRORS, code_of, described
from bot.chat.forum_tags import tags_for
from bot.chat.send_rate import SendRate
from bot.host.messages import NotNow, Subject, Undeliverable, Unreachable
from render.host import discord as words

HOLDERS = (discord.TextChannel, discord.ForumChannel)
A_WEEK: Final = 10080

log = logging.getLogger(__name__)


async def _create(
    parent: discord.TextChannel | discord.ForumChannel, name: str, subject: Subject
) -> discord.Thread:
    if isinstance(parent, discord.TextChannel):
        kinds = discord.ChannelType
        kind = kinds.news_thread if parent.is_news() else kinds.public_thread
        return await parent.create_thread(name=name, type=kind, auto_archive_duration=A_WEEK)
    post = await parent.create_thread(
        name=name,
        content=subject.first_message,
        applied_tags=tags_for(parent, subject.game),
        allowed_mentions=discord.AllowedMentions.none(),
        auto_archive_duration=A_WEEK,
    )
    return post.thread


class Threads:
    def __init__(self, client: discord.Client, rate: SendRate) -> None:
        self._client = client
        self._rate = rate
        self._names_wanted: dict[int, str] = {}

    def is_forum(self, channel: int) -> bool:
        return isinstance(self._client.get_channel(channel), discord.ForumChannel)

    def thread_trouble(self, channel: int) -> str:
        parent = self._client.get_channel(channel)
        if parent is None and not self._client.is_ready():
            return words.THREAD_NOT_NOW()
        if not isinstance(parent, HOLDERS):
            return words.THREAD_NEEDS_TEXT_CHANNEL()
        if lacking := permissions.missing_for_threads(parent):
            return words.give_me(lacking)
        if isinstance(parent, discord.ForumChannel) and parent.flags.require_tag:
            return "" if tags_for(parent, "") else words.NO_TAG()
        return ""

    async def open_thread(self, channel: int, name: str, subject: Subject) -> int:
        if trouble := self.thread_trouble(channel):
            raise (Undeliverable if self._client.is_ready() else NotNow)(trouble)
        parent = self._client.get_channel(channel)
        assert isinstance(parent, HOLDERS)
        await self._rate.wait()
        try:
            thread = await _create(parent, name, subject)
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
        if not isinstance(parent, HOLDERS):
            return []
        own = (thread for thread in parent.threads if self._is_own(thread))
        return [t.id for t in own if t.name == name and not (t.archived or t.locked)]

    async def add_to_thread(self, thread: int, user: int) -> None:
        if (place := await self._thread(thread)) and not place.archived:
            await self._rate.wait(urgent=False)
            with suppress(*NETWORK_ERRORS):
                await place.add_user(discord.Object(user))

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

    async def archive_thread(self, thread: int) -> None:
        if (place := await self._thread(thread)) and self._is_own(place) and not place.archived:
            await self._edit_thread(place, archived=True)

    async def reopen(self, thread: int) -> bool:
        place = await self._thread(thread)
        return place is not None and await self._edit_thread(place, archived=False)

    async def _thread(self, thread: int) -> discord.Thread | None:
        """The cache lacks threads that are archived, and those that were made a moment ago."""
        if (place := self._client.get_channel(thread)) is None:
            await self._rate.wait(urgent=False)
            with suppress(*NETWORK_ERRORS):
                place = await self._client.fetch_channel(thread)
        return place if isinstance(place, discord.Thread) else None

    async def _edit_thread(self, thread: discord.Thread, **changes: Any) -> bool:
        await self._rate.wait(urgent=False)
        with suppress(*NETWORK_ERRORS):
            await thread.edit(**changes)
            return True
        return False

    def _is_own(self, thread: discord.Thread) -> bool:
        return self._client.user is not None and thread.owner_id == self._client.user.id
