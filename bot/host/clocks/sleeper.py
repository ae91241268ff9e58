"""The one sleeper: it wakes tables and leagues when due, and its heartbeat finds outages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

from bot.host.clocks.clock import DAY, Cancellable, Clock
from bot.host.tasks import Tasks
from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.store import Store

FASTEST_BEAT = 10
SLOWEST_BEAT = 600
BEATS_TO_A_TIMER = 20
OVERSLEPT = 60
"""Waking this many seconds late means that the machine was suspended."""
RETRY = 30
TABLES_AT_ONCE = 50
WAKING_AT_ONCE = 2
"""Each takes its turn on the event loop, ahead of every step of somebody else's press."""
CLOCKS_STOP = "The chat is failing requests, so every clock stands still"
CLOCKS_RUN = "The chat answers again, and the clocks run on"

log = logging.getLogger(__name__)


async def _always() -> bool:
    return True


class Sleeper:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        tasks: Tasks,
        wake: Callable[[int], Awaitable[None]],
        daily: Callable[[], Coroutine[None, None, None]],
    ) -> None:
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._wake = wake
        self._daily = daily
        self.downtime = 0.0
        """All the seconds that the bot has ever been out of reach."""
        self._beat = self._daily_at = self._planned = 0.0
        self._earliest: float | None = None
        """No timer is due before this, on the clock that leaves out downtime."""
        self._handle: Cancellable | None = None
        self._online = self._reachable = self._disk_failed = self._chat_failed = False
        self._chat_answers: Callable[[], Awaitable[bool]] = _always
        self._busy = asyncio.Lock()

    @property
    def is_online(self) -> bool:
        return self._online

    async def start(self) -> None:
        now, meta = self._clock.now(), await self._store.meta()
        self.downtime = meta.get("downtime", 0.0)
        self._beat = meta.get("beat", now)
        self._daily_at = min(meta.get("chores", now + DAY), now + DAY)
        self._earliest = await self._store.next_wake()
        await self._record(outage=True)

    async def online(self, chat_answers: Callable[[], Awaitable[bool]] = _always) -> None:
        """Give back the time since players could last reach the bot, and let timers run.

        `chat_answers` is asked at every beat, since a chat can be connected and yet take nothing.
        """
        self._chat_answers = chat_answers
        self._reachable = True
        async with self._busy:
            if not self._online:
                await self._record(outage=True)
                self._online = self._reachable  # the connection may have dropped again
                # Servers report in first, or one that took the bot back could be erased.
                self._daily_at = max(self._daily_at, self._clock.now() + RETRY)
            self._plan()

    async def offline(self) -> None:
        was_online, self._online, self._reachable = self._online, False, False
        if self._handle:
            self._handle.cancel()
        if was_online:
            async with self._busy:
                await self._record(outage=self._overslept())

    def skip(self, seconds: float) -> None:
        """Count as downtime the seconds by which the clock has just been put forward."""
        self.downtime += seconds
        self._beat += seconds
        self._planned += seconds

    def expect(self, wake_at: float) -> None:
        if self._earliest is None or wake_at < self._earliest:
            self._earliest = wake_at
            if not self._busy.locked():
                self._plan(sooner_only=True)

    def _overslept(self) -> bool:
        return self._clock.now() - self._planned > OVERSLEPT

    def _plan(self, pause: float = 0, sooner_only: bool = False) -> None:
        if not self._online:
            return
        now = self._clock.now()
        moment = self._beat + SLOWEST_BEAT
        if self._earliest is not None:
            # A crash gives back the time since the last beat, so beat faster near a timer.
            timer = self._earliest + self.downtime
            beat = self._beat + max(FASTEST_BEAT, (timer - now) / BEATS_TO_A_TIMER)
            moment = min(moment, timer, beat)
        if sooner_only and moment >= self._planned:
            return
        if self._handle:
            self._handle.cancel()
        self._planned = now + pause if pause else max(moment, now)
        self._handle = self._clock.call_later(
            self._planned - now, lambda: self._tasks.spawn(self._ring())
        )

    async def _ring(self) -> None:
        async with self._busy:
            if not self._online:
                return
            pause = 0
            try:
                overslept, chat_failed = self._overslept(), not await self._chat_answers()
                await self._record(outage=overslept or chat_failed)
                if chat_failed != self._chat_failed:
                    self._chat_failed = chat_failed
                    log.warning(CLOCKS_STOP if chat_failed else CLOCKS_RUN)
                if self._disk_failed or chat_failed or not self._online:
                    pause = RETRY
                else:
                    await self._wake_those_due()
            except Exception:
                log.exception("Timers could not run; trying again in %d s", RETRY)
                pause = RETRY
            if self._clock.now() >= self._daily_at:
                self._daily_at = self._clock.now() + DAY
                self._tasks.spawn(self._daily())
            self._plan(pause)

    async def _wake_those_due(self) -> None:
        # A millisecond's grace, since the event loop's clock is not the wall clock.
        by = self._clock.now() - self.downtime + 0.001
        if self._earliest is None or self._earliest > by:
            return
        due = await self._store.due(by, TABLES_AT_ONCE)
        turnstile = asyncio.Semaphore(WAKING_AT_ONCE)

        async def wake(each: int) -> None:
            async with turnstile:
                await self._wake(each)

        for failure in await asyncio.gather(*map(wake, due), return_exceptions=True):
            if failure:
                raise failure
        self._earliest = None  # so that timers set during the query below are not lost
        try:
            following = await self._store.next_wake()
        except StoreError:
            self.expect(by)
            raise
        if following is not None:
            self.expect(following)

    async def _record(self, outage: bool) -> None:
        now = self._clock.now()
        # While nothing can be saved or shown nobody can play, so that is an outage too.
        if (outage or self._disk_failed or self._chat_failed) and now > self._beat:
            self.downtime += now - self._beat
        self._beat = now
        change = Change().set_meta("beat", now).set_meta("downtime", self.downtime)
        try:
            await self._store.commit(change.set_meta("chores", self._daily_at))
            self._disk_failed = False
        except StoreError as error:
            self._disk_failed = True
            log.warning("The heartbeat was not recorded: %s", error)
