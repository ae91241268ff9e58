"""Time: the injected clock, quiet hours, and countdowns that can be stopped."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import datetime, timedelta, timezone, tzinfo
from typing import NamedTuple, Protocol
from zoneinfo import ZoneInfo

from msgspec import Struct

MINUTE = 60
HOUR = 3600
DAY = 86400


def offset_name(minutes: int) -> str:
    """Name a fixed offset as a zone: `UTC+05:30`, or `UTC` for none."""
    return str(timezone(timedelta(minutes=minutes)))


def zone_named(name: str) -> tzinfo:
    """Return a zone of the time zone database, or the fixed offset that `offset_name` named."""
    if name.startswith(("UTC+", "UTC-")):
        offset = timedelta(hours=int(name[4:6]), minutes=int(name[7:]))
        return timezone(-offset if name[3] == "-" else offset)
    return ZoneInfo(name)


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.now = now

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable:
        return asyncio.get_running_loop().call_later(delay, callback)


class Quiet(Struct, frozen=True):
    """Hours of each day on the local wall clock, as minutes after midnight."""

    zone: str
    start: int
    end: int

    def _spells(self, after: float) -> Iterator[tuple[float, float]]:
        midnight = datetime.fromtimestamp(after, zone_named(self.zone)).replace(
            hour=0, minute=0, second=0, microsecond=0, fold=0
        ) - timedelta(days=1)
        length = timedelta(minutes=(self.end - self.start) % (24 * 60))
        while True:
            # Arithmetic on a zoned datetime follows the wall clock across daylight saving.
            begins = midnight + timedelta(minutes=self.start)
            start, end = begins.timestamp(), (begins + length).timestamp()
            if end > max(after, start):
                yield max(start, after), end
            midnight += timedelta(days=1)

    def over(self, moment: float) -> float:
        """Return the moment itself, or the end of the quiet hours that it falls in."""
        start, end = next(self._spells(moment))
        return end if start <= moment else moment

    def after(self, moment: float, waking_seconds: float) -> float:
        for start, end in self._spells(moment):
            if waking_seconds < start - moment:
                break
            waking_seconds -= start - moment
            moment = end
        return moment + waking_seconds

    def waking_seconds(self, since: float, until: float) -> float:
        total = until - since
        for start, end in self._spells(since):
            if start >= until:
                break
            total -= min(end, until) - start
        return total


class Countdown(Struct, omit_defaults=True):
    """Has `left` seconds at `since`, and from then on runs outside its quiet hours."""

    left: float
    since: float
    quiet: Quiet | None = None

    def reaches(self, seconds_left: float = 0) -> float:
        run = max(0.0, self.left - seconds_left)
        return self.quiet.after(self.since, run) if self.quiet else self.since + run

    def stop(self, now: float) -> None:
        if now > self.since:
            run = self.quiet.waking_seconds(self.since, now) if self.quiet else now - self.since
            self.left, self.since = max(0.0, self.left - run), now

    def start(self, now: float) -> None:
        self.since = max(self.since, now)


class Timer(NamedTuple):
    """Something that a table must do by itself. It is derived from the table, and never stored."""

    at: float
    ring: Callable[[], Awaitable[None] | None] = lambda: None
    """With nothing to do here, the table is only woken, and plays on if it can."""
    silent: int | None = None
    """Somebody who has not answered, and may have left the server."""
