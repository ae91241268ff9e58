"""Lets a crowd in a few at a time, so that the first are answered before the last are begun."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")

PLACES = 32
LONGEST_STAY = 0.1
"""Work that is still going by then gives up its place, so that it holds up no other table."""


class Turnstile:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(PLACES)

    async def admit(self, work: Callable[[], Awaitable[T]]) -> T:
        await self._places.acquire()
        inside = True

        def leave() -> None:
            nonlocal inside
            if inside:
                inside = False
                self._places.release()

        overstay = asyncio.get_running_loop().call_later(LONGEST_STAY, leave)
        try:
            return await work()
        finally:
            overstay.cancel()
            leave()
