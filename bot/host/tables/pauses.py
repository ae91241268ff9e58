"""Pausing a table, and letting it go on."""

from bot.host.clocks.clock import Countdown
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Table
from render.text import timestamp

_WHY = {
    Hold.MINISTER: "The Minister has paused it. `/minister resume` goes on.",
    Hold.DISPUTE: "A player has called the Minister. Play goes on when they answer, or {lapses}.",
    Hold.ABSENT: "Every player is away. It goes on when somebody takes their seat back.",
    Hold.CHANNEL: "I cannot post in its channel. {trouble} Then press **Try again**. "
    "The Minister can also use `/minister table move` or `/minister end` from any channel.",
    Hold.SERVER: "I cannot reach its server. It goes on when I can.",
}


def why_paused(table: Table) -> str:
    lapses = timestamp(table.dispute_expires or 0)
    reasons = [_WHY[hold].format(lapses=lapses, trouble=table.trouble) for hold in table.holds]
    return " ".join(["**The game is paused.**", *reasons]) if reasons else ""


def _clocks(table: Table) -> list[Countdown]:
    clocks = [seat.wait.clock for seat in table.seats if seat.wait]
    return [*clocks, table.time_limit] if table.time_limit else clocks


def hold(s: LoadedTable, why: Hold) -> None:
    table = s.table
    if not table.holds:
        for clock in _clocks(table):
            clock.stop(s.now)
    if why not in table.holds:
        table.holds.append(why)
        s.news_is_urgent = True


def release(s: LoadedTable, *whys: Hold) -> None:
    table = s.table
    if not any(why in table.holds for why in whys):
        return
    table.holds = [held for held in table.holds if held not in whys]
    if Hold.DISPUTE in whys:
        table.dispute_expires = None
    if Hold.CHANNEL in whys:
        table.trouble = ""
    s.news_is_urgent = True
    if not table.holds:
        for clock in _clocks(table):
            clock.start(s.now)
        s.summon_again = True
