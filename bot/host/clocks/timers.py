"""When a table must next do something by itself. Every timer is derived from its saved state."""

from collections.abc import Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from bot.host.clocks.clock import DAY
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from render.host.tables.scene import Pause

LOBBY_LIFE = 7 * DAY
LOBBY_WARNING = DAY
TIME_LIMIT_WARNING = 0.2
STALLS = (3 * DAY, 10 * DAY, 30 * DAY)
"""After how long a table that will not move on by itself calls those who can free it."""


class For(Enum):
    DEFERRED_PING = auto()
    VOTE_END = auto()
    INVITATION_END = auto()
    RESULT_FINAL = auto()
    HELD_SEAT_END = auto()
    LOBBY_WARNING = auto()
    LOBBY_END = auto()
    DISPUTE_END = auto()
    RETURN = auto()
    TIME_SHORT = auto()
    TIME_UP = auto()
    DEADLINE = auto()
    PING = auto()
    REMINDER = auto()
    NUDGE = auto()
    STALL = auto()
    PAUSE_END = auto()
    PLAY_ON = auto()
    ARCHIVE = auto()


class Timer(NamedTuple):
    at: float
    purpose: For
    which: int = 0
    """A seat, or a place in the table's list of pings, requests or invitations."""


def next_timer(t: LoadedTable) -> Timer | None:
    return min(_timers(t), key=attrgetter("at"), default=None)


def _timers(t: LoadedTable) -> Iterator[Timer]:
    table = t.table
    yield from (Timer(d.at, For.DEFERRED_PING, i) for i, d in enumerate(table.deferred))
    yield from (Timer(p.expires, For.VOTE_END, i) for i, p in enumerate(table.proposals))
    if table.erased and table.status is Status.OVER:
        yield Timer(table.verdict_expires or 0, For.RESULT_FINAL)
    if table.archive_at:
        yield Timer(table.archive_at, For.ARCHIVE)
    if table.status is Status.LOBBY and table.lobby_expires:
        yield from (Timer(v.expires, For.HELD_SEAT_END, i) for i, v in enumerate(table.invitations))
        if table.lobby_warned:
            yield Timer(table.lobby_expires, For.LOBBY_END)
        else:
            yield Timer(table.lobby_expires - LOBBY_WARNING, For.LOBBY_WARNING)
    if table.status is not Status.PLAYING:
        return
    yield from (Timer(v.expires, For.INVITATION_END, i) for i, v in enumerate(table.invitations))
    if table.dispute_expires:
        yield Timer(table.dispute_expires, For.DISPUTE_END)
    if table.pause:
        yield Timer(table.pause.until, For.PAUSE_END)
    if Pause.ABSENT in table.pauses:
        yield from (Timer(moment, For.RETURN) for moment in _returns(t))
    if (since := stalled_since(t)) is not None:
        calls = (since + waited for waited in STALLS)
        yield from (Timer(at, For.STALL) for at in calls if at > table.stall_told_at)
    if table.behind_since:
        yield Timer(table.behind_since, For.PLAY_ON)
    elif not table.pauses:
        yield from _running_clocks(t)


def _returns(t: LoadedTable) -> list[float]:
    return [away.until for n in range(len(t.table.seats)) if (away := t.away(n))]


def stalled_since(t: LoadedTable) -> float | None:
    """Return since when a game has waited for something that no clock will bring."""
    table, pauses = t.table, t.table.pauses
    if table.channel is None or Pause.SERVER in pauses or Pause.LEAGUE in pauses:
        return None
    if pauses:
        stuck = Pause.CHANNEL in pauses or (Pause.ABSENT in pauses and not _returns(t))
        return table.paused_at if stuck else None
    waits = (seat.wait for seat in table.seats if seat.wait)
    return min((wait.silent_since for wait in waits if not wait.timed), default=None)


def _running_clocks(t: LoadedTable) -> Iterator[Timer]:
    table = t.table
    if table.time_limit and not table.time_called:
        if table.time_warned:
            yield Timer(table.time_limit.reaches(), For.TIME_UP)
        else:
            left = (t.game.time_limit(t.options) or 0) * TIME_LIMIT_WARNING
            yield Timer(table.time_limit.reaches(left), For.TIME_SHORT)
    for n, seat in enumerate(table.seats):
        if wait := seat.wait:
            # The deadline comes first, so that it wins a tie with a reminder.
            if wait.timed:
                yield Timer(wait.clock.reaches(), For.DEADLINE, n)
            if wait.ping_at:
                yield Timer(wait.ping_at, For.PING, n)
            if wait.reminders:
                yield Timer(wait.clock.reaches(wait.reminders[0]), For.REMINDER, n)
            if wait.nudge_at:
                yield Timer(wait.nudge_at, For.NUDGE, n)
