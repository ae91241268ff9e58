"""Each person's DM channel: opened once and gently, since Discord quarantines an app that spams."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import errors
from bot.chat.send_rate import SendRate
from bot.host.messages import NotNow, Posted
from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.store import Store
from render.host import discord as words

OPENED_AT_ONCE = 10
LONGEST_WAIT = 20
TOO_FAST_REST = 60
QUARANTINE_REST = 6 * 3600
STALE = (errors.UNKNOWN_CHANNEL, errors.MISSING_ACCESS)

log = logging.getLogger(__name__)


class DmChannels:
    def __init__(
        self, client: discord.Client, rate: SendRate, store: Callable[[], Store], gap: float
    ) -> None:
        self._client = client
        self._rate = rate
        self._store = store
        self._gap = gap
        self._next_opening = self._quarantined_until = float("-inf")

    async def send(self, user: int, post: Callable[[int], Awaitable[Posted]]) -> Posted:
        """Post in somebody's DM channel. Raise NotNow if the obstacle is the bot's, not theirs."""
        now = asyncio.get_running_loop().time
        if now() < self._quarantined_until:
            raise NotNow(words.NO_DMS_NOW())
        try:
            if known := await self._store().dm_channel(user):
                try:
                    return await post(known)
                except discord.HTTPException as error:
                    if error.code not in STALE:
                        raise
            return await post(await self._open(user))
        except discord.HTTPException as error:
            if error.code == errors.QUARANTINED:
                self._quarantine(now())
            elif error.code == errors.OPENING_DMS_TOO_FAST:
                self._next_opening = now() + TOO_FAST_REST
            else:
                raise
            raise NotNow(words.NO_DMS_NOW()) from None

    def _quarantine(self, now: float) -> None:
        if self._quarantined_until == float("-inf"):
            log.error(
                "Discord has quarantined this app for spam (20026): appeal to Discord's support. "
                "Until it is lifted pings go to the channel, and DMs are tried every %d hours.",
                QUARANTINE_REST // 3600,
            )
        self._quarantined_until = now + QUARANTINE_REST

    async def _open(self, user: int) -> int:
        now = asyncio.get_running_loop().time()
        turn = max(self._next_opening, now - (OPENED_AT_ONCE - 1) * self._gap)
        if turn - now > LONGEST_WAIT:
            raise NotNow(words.NO_DMS_NOW())
        self._next_opening = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)
        if now < self._quarantined_until:  # it began during the wait
            raise NotNow(words.NO_DMS_NOW())
        await self._rate.wait()
        channel = (await self._client.create_dm(discord.Object(user))).id
        with suppress(StoreError):  # it is then opened again
            await self._store().commit(Change().remember_dm_channel(user, channel))
        return channel
