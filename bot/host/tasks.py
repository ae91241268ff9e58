"""Work in the background, which a clean stop can wait for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running))

    async def stop(self, patience: float) -> None:
        try:
            await asyncio.wait_for(self.idle(), patience)
        except TimeoutError:
            for task in list(self._running):
                task.cancel()
            await self.idle()
