"""Each person's clock for the turn in front of them."""

from copy import copy

from msgspec.structs import replace

from bot.host.clocks.clock import DAY, HOUR, MINUTE, Countdown
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Seat, Wait
from render.text import plain, timestamp

QUIET_STOPS_CLOCKS_FROM = 12 * HOUR
REMINDERS = ((), (0.25,), (0.5, 0.25), (0.5, 0.25, 0.1))
"""The share of the turn time left at each reminder, by how many a person wants."""
UNTIMED_REMINDER = DAY
NUDGE_AFTER = 10 * MINUTE
AWAY_ALLOWANCE = 14 * DAY
"""How long one seat may hold a game's clock, in all."""
TIPS = 3


def sync(s: LoadedTable) -> list[int]:
    """Start a wait for each person who has become due, and return their seats."""
    due, turn, fresh = s.match.due, s.match.turn, []
    for n, seat in enumerate(s.table.seats):
        waiting = n in due and seat.user is not None
        if seat.wait and not (waiting and seat.wait.turn == turn):
            end(s, seat)
        if waiting and not s.table.holds:
            if seat.wait is None:
                seat.wait = _begin(s, seat, turn)
                fresh.append(n)
            _apply_away(s, seat, seat.wait)
    return fresh


def end(s: LoadedTable, seat: Seat) -> None:
    if seat.wait and seat.wait.away_until:
        seat.away_used -= max(0.0, seat.wait.clock.since - s.now)
    seat.wait = None


def _begin(s: LoadedTable, seat: Seat, turn: int) -> Wait:
    prefs, turn_time = s.prefs_of(seat.user), s.table.terms.turn_time
    quiet = prefs.quiet
    if turn_time:
        clock = Countdown(turn_time, s.now, quiet if turn_time >= QUIET_STOPS_CLOCKS_FROM else None)
        reminders = [share * turn_time for share in REMINDERS[prefs.reminders]]
    else:
        clock = Countdown(UNTIMED_REMINDER, s.now)
        reminders = [0.0] if prefs.reminders and not s.table.terms.guided else []
    wait = Wait(turn, s.now, clock, bool(turn_time), reminders, quiet)
    if seat.tips_left and s.game.round(s.match.state):
        wait.tip = TIPS - seat.tips_left
        seat.tips_left -= 1
    return wait


def _apply_away(s: LoadedTable, seat: Seat, wait: Wait) -> None:
    away = s.prefs_of(seat.user).away_at(s.now)
    until = away.until if away and not away.autopilot else None
    if until == wait.away_until:
        return
    clock = wait.clock
    if unused := max(0.0, clock.since - s.now):
        seat.away_used -= unused
        wait.ping_at = None
    clock.stop(s.now)
    held = max(0.0, min((until or s.now) - s.now, AWAY_ALLOWANCE - seat.away_used))
    seat.away_used += held
    clock.since, wait.away_until = s.now + held, until
    if held:
        wait.ping_at, wait.nudge_at = clock.since, None
    if held or unused:
        away_until = f"is away, so their clock stands still until {timestamp(clock.since, 'f')}"
        s.say(f"{plain(seat.name)} {away_until if held else 'is back'}.")
        s.news_is_urgent = True


def set_aside(s: LoadedTable, seat: Seat) -> Wait | None:
    """Return a copy of a wait with its clock stopped, in case the move is undone."""
    if seat.wait is None:
        return None
    wait = replace(seat.wait, clock=copy(seat.wait.clock), ping_at=None, nudge_at=None)
    wait.clock.stop(s.now)
    return wait


def take_up(s: LoadedTable, seat: Seat, wait: Wait | None) -> None:
    """Give an undone turn the time that it had left, unless its own clock is still running."""
    if wait and not (seat.wait and seat.wait.turn == wait.turn):
        end(s, seat)
        wait.clock.since, wait.away_until, seat.wait = s.now, None, wait


def acted(s: LoadedTable, seat: Seat) -> None:
    """Note a person's own move: they are back, and the turn may be left half done."""
    seat.misses = 0
    if wait := seat.wait:
        wait.ping_at = None
        if wait.nudge_at or not wait.acted:
            wait.nudge_at = None if s.table.terms.guided else s.now + NUDGE_AFTER
        wait.acted = True


def pingable_from(s: LoadedTable, user: int) -> float:
    """Return now, or when somebody's quiet hours or time away will be over."""
    n = s.table.seat_of(user)
    wait = None if n is None else s.table.seats[n].wait
    # A turn keeps the quiet hours that it began with.
    quiet = wait.quiet if wait else s.prefs_of(user).quiet
    moment = max(s.now, wait.clock.since) if wait else s.now
    return quiet.over(moment) if quiet else moment


def deadline(seat: Seat) -> float | None:
    return seat.wait.clock.reaches() if seat.wait and seat.wait.timed else None
