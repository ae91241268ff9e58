"""Whether Discord's REST API is working, which the gateway does not tell."""

import asyncio
import time

import discord

from bot.chat.errors import NETWORK_ERRORS

PATIENCE = 5
GOOD_FOR = 5


class Probe:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._answered_at = float("-inf")
        self._asking: asyncio.Task[bool] | None = None

    async def answers(self) -> bool:
        if time.monotonic() - self._answered_at < GOOD_FOR:
            return True
        if self._asking is None or self._asking.done():
            self._asking = asyncio.create_task(self._ask())
        done, _ = await asyncio.wait([self._asking], timeout=PATIENCE)
        return any(asked.result() for asked in done)

    async def _ask(self) -> bool:
        try:
            await self._client.application_info()  # logging in needs it, so a proxy has it
        except NETWORK_ERRORS:
            return False
        self._answered_at = time.monotonic()
        return True
