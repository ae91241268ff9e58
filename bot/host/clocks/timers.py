"""When a table must next do something by itself. Every timer is derived from its saved state."""

from collections.abc import Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from bot.host.clocks.clock import DAY
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from render.host.scene import Pause

LOBBY_LIFE = 7 * DAY
LOBBY_WARNING = DAY
TIME_LIMIT_WARNING = 0.2
STALL = 3 * DAY
"""With no clock, how long a table waits before its Minister is told."""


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
    if Pause.ABSENT in table.pauses:
        for user in table.people:
            if away := t.prefs_of(user).away_at(t.now):
                yield Timer(away.until, For.RETURN)
    if not table.pauses:
        yield from _running_clocks(t)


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
            elif table.unseated_minister and table.stall_told != wait.turn:
                yield Timer(wait.silent_since + STALL, For.STALL)
            if wait.ping_at:
                yield Timer(wait.ping_at, For.PING, n)
            if wait.reminders:
                yield Timer(wait.clock.reaches(wait.reminders[0]), For.REMINDER, n)
            if wait.nudge_at:
                yield Timer(wait.nudge_at, For.NUDGE, n)
