"""Keeps a burst under Discord's limit, since many refusals get the bot's address banned."""

import asyncio
import time
from collections import deque
from contextlib import nullcontext

BURST = 10


class SendRate:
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
