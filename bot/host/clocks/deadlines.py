"""What happens as a game's clocks run down: pings, reminders, deadlines and the time limit."""

from collections.abc import Iterator
from functools import partial

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import Timer
from bot.host.notices.kinds.turns import Missed, OnAutopilot, Reminder, TimeIsShort, YourTurn
from bot.host.notices.notice import Notice
from bot.host.tables import autoplay
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import TimeLimit
from bot.host.tables.seat import Wait
from bot.host.tables.table import Status
from engine.game import TimeShort, TimeUp
from engine.match import Via
from engine.notes import Noted

TIME_LIMIT_WARNING = 0.2


def timers(t: LoadedTable) -> Iterator[Timer]:
    table = t.table
    if table.status is Status.PLAYING and table.behind_since:
        yield Timer(table.behind_since)
    if table.status is not Status.PLAYING or table.behind_since or table.pauses:
        return
    if (limit := table.time_limit) and not limit.called:
        left = 0 if limit.warned else (t.game.time_limit(t.options) or 0) * TIME_LIMIT_WARNING
        yield Timer(limit.clock.reaches(left), partial(_call_time, t, limit))
    for n, seat in enumerate(table.seats):
        if not (wait := seat.wait):
            continue
        if wait.timed:  # first, so that it wins a tie with a reminder
            yield Timer(wait.clock.reaches(), partial(_deadline, t, n), seat.user)
        if wait.ping_at:
            yield Timer(wait.ping_at, partial(_remind, t, n, wait, YourTurn(n)))
        if wait.reminders:
            at = wait.clock.reaches(wait.reminders[0])
            yield Timer(at, partial(_remind, t, n, wait, Reminder(n)), seat.user)
        if wait.nudge_at:
            yield Timer(wait.nudge_at, partial(_nudge, t, n, wait))


def _call_time(t: LoadedTable, limit: TimeLimit) -> None:
    t.play(None, TimeUp() if limit.warned else TimeShort(), Via.HOST)
    if not limit.warned:
        t.tell(TimeIsShort(limit.clock.reaches()))
    limit.called, limit.warned = limit.warned, True


def _remind(t: LoadedTable, n: int, wait: Wait, notice: Notice) -> None:
    wait.reminders = [left for left in wait.reminders if wait.clock.reaches(left) > t.now]
    wait.ping_at = None
    t.tell(notice, t.table.seats[n].user)


def _nudge(t: LoadedTable, n: int, wait: Wait) -> None:
    wait.nudge_at = wait.ping_at = None
    t.tell(Reminder(n, half_done=True), t.table.seats[n].user)


async def _deadline(t: LoadedTable, n: int) -> None:
    seat = t.table.seats[n]
    t.note(Noted.MISSED, n)
    t.tell(Missed(t.round_of(n)), seat.user)
    await autoplay.stand_in(t, n)
    seat.misses += 1
    if seat.misses >= turn_clocks.MISSES_TO_AUTOPILOT:
        seat.autopilot = True  # even if this miss ended the game, since a league reads it
        if t.match.due:
            t.note(Noted.AUTOPILOT, n)
            t.tell(OnAutopilot(), seat.user)
    turn_clocks.end(t, seat)
