"""Pausing a table, and letting it go on."""

from collections.abc import Iterator
from functools import partial

from bot.host.clocks.clock import DAY, Countdown, Timer
from bot.host.notices.kinds.votes import Fate
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority, MinistersPause, Pause
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import Table
from engine.notes import Noted

SHORT_PAUSE = DAY
LONGEST_PAUSE = 14 * DAY


def _clocks(table: Table) -> list[Countdown]:
    clocks = [seat.wait.clock for seat in table.seats if seat.wait]
    return [*clocks, table.time_limit.clock] if table.time_limit else clocks


def begin(t: LoadedTable, why: Pause) -> None:
    table = t.table
    if not table.pauses:
        table.paused.since = t.now
        for wait in (seat.wait for seat in table.seats if seat.wait):
            wait.nudge_at = None
        for clock in _clocks(table):
            clock.stop(t.now)
    if why not in table.pauses:
        table.pauses.append(why)


def begin_for(t: LoadedTable, seconds: float, by: Authority) -> None:
    """Pause for the Ministry. Such a pause always has an end."""
    begin(t, Pause.MINISTER)
    t.table.paused.by_ministry = MinistersPause(t.now + seconds, by)


def lift(t: LoadedTable, *whys: Pause) -> None:
    table = t.table
    if not any(why in table.pauses for why in whys):
        return
    table.pauses = [pause for pause in table.pauses if pause not in whys]
    if Pause.DISPUTE in whys:
        table.ministry.dispute = None
    if Pause.MINISTER in whys:
        table.paused.by_ministry = None
    if Pause.CHANNEL in whys:
        table.paused.bounce = None
    for why, fate in ((Pause.DISPUTE, Fate.DISPUTE_OVER), (Pause.MINISTER, Fate.PAUSE_OVER)):
        if why in whys:
            drop_votes(t, fate, [p for p in table.ministry.proposals if p.lifts is why])
    if not table.pauses:
        for clock in _clocks(table):
            clock.start(t.now)
        for wait in (seat.wait for seat in table.seats if seat.wait):
            wait.excused_until = max(wait.excused_until, t.now)


def timers(t: LoadedTable) -> Iterator[Timer]:
    table = t.table
    if dispute := table.ministry.dispute:
        yield Timer(dispute.expires, partial(_lapse, t, Noted.DISPUTE_LAPSED, Pause.DISPUTE))
    if held := table.paused.by_ministry:
        yield Timer(held.expires, partial(_lapse, t, Noted.PAUSE_OVER, Pause.MINISTER))


def _lapse(t: LoadedTable, what: Noted, why: Pause) -> None:
    t.note(what)
    lift(t, why)
