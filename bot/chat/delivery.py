"""What the host asks of Discord: sending, opening threads, and who and what is still there."""

import asyncio
import json
import logging
import time
from collections import deque
from contextlib import suppress

import discord

from bot.chat import payloads
from bot.chat.answering import INVALID_MESSAGE, NETWORK_ERRORS
from bot.host.messages import Letter, Moderators, Posted, Undeliverable, Unreachable
from bot.host.people import Person

UNKNOWN_MEMBER = 10007
UNKNOWN_USER = 10013
OPENING_DMS_TOO_FAST = 40003
DM_CHANNELS_KEPT = 50_000
RETIRING_PATIENCE = 2
GONE = "The channel or thread has been deleted."
FIXES = {
    10003: GONE,
    50001: "Give me **View Channel** there.",
    50013: "Give me **Send Messages** (in a thread, **Send Messages in Threads**) and "
    "**Embed Links** there.",
    50083: "The thread is archived: reopen it.",
    160005: "The thread is locked: unlock it.",
}

log = logging.getLogger(__name__)


def _is_final(error: discord.HTTPException) -> bool:
    # An error without a code is from a proxy on the way, and says nothing about the channel.
    return error.status in (400, 403, 404) and error.code not in (0, OPENING_DMS_TOO_FAST)


class Pace:
    """Keeps a burst under Discord's limit, since many refusals get the bot's address banned."""

    def __init__(self, requests_a_second: int) -> None:
        self._slots = deque([float("-inf")] * requests_a_second, maxlen=requests_a_second)

    async def wait(self) -> None:
        if not self._slots:
            return
        now = time.monotonic()
        self._slots.append(slot := max(now, self._slots[0] + 1))
        if slot > now:
            await asyncio.sleep(slot - now)


class DiscordChat:
    def __init__(self, client: discord.Client, requests_a_second: int = 0) -> None:
        self._client = client
        self._pace = Pace(requests_a_second)
        # discord.py remembers only 128, and opening one costs a rate-limited request.
        self._dm_channels: dict[int, int] = {}

    async def _dm_channel(self, user: int) -> int:
        if user not in self._dm_channels:
            if len(self._dm_channels) >= DM_CHANNELS_KEPT:
                self._dm_channels.clear()
            await self._pace.wait()
            self._dm_channels[user] = (await self._client.create_dm(discord.Object(user))).id
        return self._dm_channels[user]

    async def send(self, letter: Letter) -> Posted:
        message = letter.message
        try:
            channel = letter.channel or await self._dm_channel(letter.user or 0)
            await self._pace.wait()
            sent = await self._client.get_partial_messageable(channel).send(
                **payloads.content(
                    message.screen, message.address, message.pings, message.ping_roles
                ),
                nonce=letter.nonce,
                silent=message.silent,
            )
        except (ValueError, TypeError) as error:
            if isinstance(error, (*NETWORK_ERRORS, json.JSONDecodeError)):
                raise
            # Trying it again would hold up every later message for ever.
            log.exception("Table %x: a message could not be built", letter.table)
            raise Undeliverable("A fault of mine spoilt a message.") from None
        except discord.HTTPException as error:
            if error.code == INVALID_MESSAGE:
                log.exception("Table %x: Discord found a message malformed", letter.table)
            if _is_final(error):
                refused = f"Discord refused my message with error {error.code}."
                raise Undeliverable(FIXES.get(error.code, refused)) from None
            raise
        return Posted(channel, sent.id)

    async def retire(self, posted: Posted) -> None:
        channel = self._client.get_partial_messageable(posted.channel)
        await self._pace.wait()
        # Edits of old messages are rationed with a 429, which discord.py would wait out.
        with suppress(*NETWORK_ERRORS, json.JSONDecodeError):
            async with asyncio.timeout(RETIRING_PATIENCE):
                await channel.get_partial_message(posted.message).edit(view=None)

    async def member(self, guild: int, user: int) -> Person | None:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            raise Unreachable
        try:
            await self._pace.wait()
            return payloads.person(await known.fetch_member(user))
        except NETWORK_ERRORS as error:
            if getattr(error, "code", 0) in (UNKNOWN_MEMBER, UNKNOWN_USER):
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

    async def open_thread(self, channel: int, name: str) -> int:
        parent = self._client.get_channel(channel)
        if not isinstance(parent, discord.TextChannel):
            raise Undeliverable("Threads open only in a text channel.")
        rights = parent.permissions_for(parent.guild.me)
        lacking = [*payloads.missing(rights, in_thread=True)]
        lacking += ["Create Public Threads"] * (not rights.create_public_threads)
        if lacking:
            raise Undeliverable(f"Give me **{'** and **'.join(lacking)}** here.")
        try:
            thread = await parent.create_thread(
                name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
            )
        except NETWORK_ERRORS:
            raise Undeliverable("Discord refused. Try again, or leave out `thread`.") from None
        return thread.id

    async def has_left(self, guild: int, user: int) -> bool:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            return False
        try:
            await self._pace.wait()
            await known.fetch_member(user)
        except NETWORK_ERRORS as error:
            return getattr(error, "code", 0) == UNKNOWN_MEMBER
        return False

    def missing_permissions(self, guild: int, channel: int) -> list[str]:
        known = self._client.get_guild(guild)
        place = known.get_channel_or_thread(channel) if known else None
        if known is None or place is None:
            return []  # an archived thread is not in the cache
        in_thread = isinstance(place, discord.Thread)
        return [*payloads.missing(place.permissions_for(known.me), in_thread)]
