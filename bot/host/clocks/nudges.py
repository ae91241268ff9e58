"""When a player who is done may nudge those who are not."""

from math import inf

from bot.host.clocks import turn_clocks
from bot.host.notices.kinds.turns import Nudged
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.seat import Wait
from render.host.tables import nudges as words
from render.language import Phrase
from render.verbs import Refused
from render.wording import timestamp

FAIR_SHARE = 1 / 3
"""Of somebody's time, which is theirs in peace."""


def _spared_until(t: LoadedTable, n: int, wait: Wait) -> tuple[float, Phrase]:
    """Return the first moment at which a seat can be nudged, and what spares it until then."""
    whole = t.table.terms.turn_time or turn_clocks.UNTIMED_REMINDER
    moment, why = max(t.now, wait.clock.reaches(whole * (1 - FAIR_SHARE))), words.TOO_SOON
    if away := t.away(n):
        moment, why = max(moment, away.until), words.AWAY
    awake = turn_clocks.awake_from(t, t.table.seats[n].user or 0, moment)
    return awake, words.QUIET if awake > moment == t.now else why


def nudge(t: LoadedTable, by: int) -> list[int]:
    """Nudge all who can be nudged now, and return their seats. The others never hear of it."""
    table = t.table
    waits = {n: seat.wait for n, seat in enumerate(table.seats) if seat.wait}
    if by in waits:
        raise Refused(words.NOT_DONE)
    if not waits:
        raise Refused(words.NOBODY)
    if table.told.nudged_in == t.shift_or_round:
        raise Refused(words.ONCE)
    spared = {n: _spared_until(t, n, wait) for n, wait in waits.items()}
    if not (seats := [n for n, (until, _) in spared.items() if until <= t.now]):
        first = min(spared, key=lambda n: spared[n][0])
        until, why = spared[first]
        deadline = turn_clocks.deadline(table.seats[first]) or inf
        then = words.POSSIBLE if until < deadline else words.TIME_RUNS_OUT
        raise Refused(words.not_yet, why, t.names[first], then, timestamp(min(until, deadline)))
    table.told.nudged_in = t.shift_or_round
    t.tell(Nudged(tuple(seats), by), *(table.seats[n].user for n in seats))
    return seats
