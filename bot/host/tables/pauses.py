"""Pausing a table, and letting it go on."""

from bot.host.clocks.clock import DAY, Countdown
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import Authority, MinistersPause, Table
from render.host.notices.votes import Fate
from render.host.tables.scene import Pause

SHORT_PAUSE = DAY
LONGEST_PAUSE = 14 * DAY
DISMISSALS = ("answer", "resume")
"""The powers that end a dispute."""


def _clocks(table: Table) -> list[Countdown]:
    clocks = [seat.wait.clock for seat in table.seats if seat.wait]
    return [*clocks, table.time_limit] if table.time_limit else clocks


def begin(t: LoadedTable, why: Pause) -> None:
    table = t.table
    if not table.pauses:
        table.paused_at = t.now
        for wait in (seat.wait for seat in table.seats if seat.wait):
            wait.nudge_at = None
        for clock in _clocks(table):
            clock.stop(t.now)
    if why not in table.pauses:
        table.pauses.append(why)


def begin_for(t: LoadedTable, seconds: float, by: Authority) -> None:
    """Pause for the Ministry. Such a pause always has an end."""
    begin(t, Pause.MINISTER)
    t.table.pause = MinistersPause(t.now + seconds, by)


def lift(t: LoadedTable, *whys: Pause) -> None:
    table = t.table
    if not any(why in table.pauses for why in whys):
        return
    table.pauses = [pause for pause in table.pauses if pause not in whys]
    if Pause.DISPUTE in whys:
        table.dispute_expires = table.disputer = None
        drop_votes(t, Fate.DISPUTE_OVER, [p for p in table.proposals if p.power in DISMISSALS])
    if Pause.MINISTER in whys:
        table.pause = None
        if Pause.DISPUTE not in table.pauses:
            drop_votes(t, Fate.PAUSE_OVER, [p for p in table.proposals if p.power == "resume"])
    if Pause.CHANNEL in whys:
        table.trouble = ""
    if not table.pauses:
        for clock in _clocks(table):
            clock.start(t.now)
        for wait in (seat.wait for seat in table.seats if seat.wait):
            wait.excused_until = max(wait.excused_until, t.now)
