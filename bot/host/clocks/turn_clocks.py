"""Each person's clock for the turn in front of them."""

from collections.abc import Iterable, Sequence
from copy import copy

from msgspec.structs import replace

from bot.host.clocks.clock import DAY, HOUR, MINUTE, Countdown
from bot.host.notices.kinds.turns import CameBack, Summons, WentAway
from bot.host.tables.loaded_table import Given, LoadedTable
from bot.host.tables.seat import Seat, Wait

QUIET_STOPS_CLOCKS_FROM = 12 * HOUR
REMINDERS = ((), (0.25,), (0.5, 0.25), (0.5, 0.25, 0.1))
"""The share of the turn time left at each reminder, by how many a person wants."""
UNTIMED_REMINDER = DAY
NUDGE_AFTER = 10 * MINUTE
AWAY_ALLOWANCE = 14 * DAY
"""How long one seat may hold a game's clock, in all."""
TIPS = 3
MISSES_TO_AUTOPILOT = 2
LONG_SILENCE = 7 * DAY


def sync(t: LoadedTable) -> list[int]:
    """Start a wait for each person who has become due, and return their seats."""
    due, turn, fresh = t.match.due, t.match.turn, []
    for n, seat in enumerate(t.table.seats):
        waiting = n in due and seat.user is not None
        if seat.wait and not (waiting and seat.wait.turn == turn):
            end(t, seat)
        if waiting and not t.table.pauses:
            if seat.wait is None:
                seat.wait = _begin(t, seat, turn)
                fresh.append(n)
            _apply_away(t, n, seat.wait)
            if seat.wait.ping_at:  # its owner's quiet hours may have changed
                seat.wait.ping_at = pingable_from(t, seat.user or 0)
    return fresh


def end(t: LoadedTable, seat: Seat) -> None:
    if seat.wait and seat.wait.away_until:
        seat.away_used -= max(0.0, seat.wait.clock.since - t.now)
    seat.wait = None


def _begin(t: LoadedTable, seat: Seat, turn: int) -> Wait:
    prefs, turn_time = t.prefs_of(seat.user), t.table.terms.turn_time
    quiet = prefs.quiet
    if turn_time:
        clock = Countdown(turn_time, t.now, quiet if turn_time >= QUIET_STOPS_CLOCKS_FROM else None)
        reminders = [share * turn_time for share in REMINDERS[prefs.reminders]]
    else:
        clock = Countdown(UNTIMED_REMINDER, t.now)
        reminders = [0.0] if prefs.reminders and not t.table.terms.guided else []
    wait = Wait(turn, t.now, clock, bool(turn_time), reminders)
    if seat.tips_left and t.round_of(None):
        wait.tip = TIPS - seat.tips_left
        seat.tips_left -= 1
    return wait


def _apply_away(t: LoadedTable, n: int, wait: Wait) -> None:
    seat, away = t.table.seats[n], t.away(n)
    until = away.until if away and not away.autopilot else None
    if until == wait.away_until:
        return
    clock = wait.clock
    if unused := max(0.0, clock.since - t.now):
        seat.away_used -= unused
        wait.ping_at = None
    clock.stop(t.now)
    held = max(0.0, min((until or t.now) - t.now, AWAY_ALLOWANCE - seat.away_used))
    seat.away_used += held
    clock.since, wait.away_until = t.now + held, until
    wait.excused_until = clock.since
    if held:
        wait.ping_at, wait.nudge_at = clock.since, None
    if held or unused:
        t.tell(WentAway(seat.name, clock.since) if held else CameBack(seat.name))


def set_aside(t: LoadedTable, seat: Seat) -> Wait | None:
    """Return a copy of a wait with its clock stopped, in case the move is undone."""
    if seat.wait is None:
        return None
    wait = replace(seat.wait, clock=copy(seat.wait.clock), ping_at=None, nudge_at=None)
    wait.clock.stop(t.now)
    return wait


def take_up(t: LoadedTable, seat: Seat, wait: Wait | None) -> None:
    """Give an undone turn the time that it had left, unless its own clock is still running."""
    if wait and not (seat.wait and seat.wait.turn == wait.turn):
        end(t, seat)
        wait.clock.since, wait.away_until, seat.wait = t.now, None, wait


def acted(t: LoadedTable, seat: Seat) -> None:
    """Note a person's own move: they are back, and the turn may be left half done."""
    seat.misses, seat.covered_round = 0, None
    if wait := seat.wait:
        wait.ping_at, wait.excused_until = None, max(wait.excused_until, t.now)
        if wait.nudge_at or not wait.acted:
            wait.nudge_at = None if t.table.terms.guided else t.now + NUDGE_AFTER
        wait.acted = True


def wait_of(t: LoadedTable, user: int) -> Wait | None:
    n = t.table.seat_of(user)
    return None if n is None else t.table.seats[n].wait


def summons(t: LoadedTable, seats: Sequence[int], watching: int | None) -> Given | None:
    """Call seats to their turn, but for the one whose panel is about to show it."""
    for wait in filter(None, (t.table.seats[n].wait for n in seats)):
        wait.nudge_at = None
    users = tuple(t.table.seats[n].user or 0 for n in seats if n != watching)
    return Given(Summons(t.match.turn), t.log_length, users) if seats else None


def hold_pings(t: LoadedTable, notices: Iterable[Given]) -> None:
    """Have the clock ping whoever is asleep or away, when that is over."""
    for given in notices:
        for user in given.concerns if given.notice.about_the_turn and not given.bounced else ():
            if wait := wait_of(t, user):
                wait.ping_at = moment if (moment := pingable_from(t, user)) > t.now else None


def pingable_from(t: LoadedTable, user: int) -> float:
    """Return now, or when somebody's quiet hours or time away will be over."""
    wait = wait_of(t, user)
    return awake_from(t, user, max(t.now, wait.clock.since) if wait else t.now)


def awake_from(t: LoadedTable, user: int, moment: float) -> float:
    quiet = t.prefs_of(user).quiet
    return quiet.over(moment) if quiet else moment


def deadline(seat: Seat) -> float | None:
    return seat.wait.clock.reaches() if seat.wait and seat.wait.timed else None


def is_long_absent(t: LoadedTable, seat: Seat) -> bool:
    """Say whether somebody has missed two deadlines, or a week with no clock, and is not away."""
    if seat.user is None or t.prefs_of(seat.user).away_at(t.now):
        return False
    wait = seat.wait
    if seat.misses >= MISSES_TO_AUTOPILOT:
        return True
    if wait is None or wait.timed or t.table.pauses:
        return False
    return t.now - wait.silent_since >= LONG_SILENCE
