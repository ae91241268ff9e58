"""What a table does by itself as time passes. Every timer is derived from its saved state."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from msgspec import Struct

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.messages import Message
from bot.host.notices import announcer
from bot.host.tables import autoplay, pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Proposal, Status, Wait
from engine.game import TimeShort, TimeUp
from engine.match import Via
from render.screen import Look, Screen, button
from render.text import duration, timestamp

LOBBY_LIFE = 7 * DAY
LOBBY_WARNING = DAY
MISSES_TO_AUTOPILOT = 2
TIME_LIMIT_WARNING = 0.2


class Timer(Struct, frozen=True):
    at: float
    ring: Callable[[], None]
    doubts: int | None = None
    """Somebody whose silence may mean that they have left the server."""


def next_timer(s: LoadedTable) -> Timer | None:
    return min(_timers(s), key=attrgetter("at"), default=None)


def _timers(s: LoadedTable) -> Iterator[Timer]:
    table = s.table
    for proposal in table.proposals:
        yield Timer(proposal.expires, partial(_proposal_lapses, s, proposal))
    if table.status is Status.LOBBY and table.lobby_expires:
        if table.lobby_warned:
            yield Timer(table.lobby_expires, partial(_lobby_closes, s))
        else:
            yield Timer(table.lobby_expires - LOBBY_WARNING, partial(_lobby_warning, s))
    if table.status is not Status.PLAYING:
        return
    if table.dispute_expires:
        yield Timer(table.dispute_expires, partial(_dispute_lapses, s))
    if Hold.ABSENT in table.holds:
        for user in table.people:
            if away := s.prefs_of(user).away_at(s.now):
                yield Timer(away.until, lambda: None)  # the visit itself finds them back
    if table.holds:
        return
    if table.time_limit and not table.time_called:
        if table.time_warned:
            yield Timer(table.time_limit.reaches(), partial(_time_up, s))
        else:
            left = (s.game.time_limit(s.options) or 0) * TIME_LIMIT_WARNING
            yield Timer(table.time_limit.reaches(left), partial(_time_warning, s))
    for n, seat in enumerate(table.seats):
        if wait := seat.wait:
            # The deadline comes first, so that it wins a tie with a reminder.
            if wait.timed:
                yield Timer(wait.clock.reaches(), partial(_deadline, s, n), seat.user)
            if wait.ping_at:
                yield Timer(wait.ping_at, partial(_ping, s, n, wait))
            if wait.reminders:
                at = wait.clock.reaches(wait.reminders[0])
                yield Timer(at, partial(_reminder, s, n, wait), seat.user)
            if wait.nudge_at:
                yield Timer(wait.nudge_at, partial(_nudge, s, n, wait))


def remind(s: LoadedTable, n: int, text: str) -> None:
    """Ping a seat that is due, or put it off until their quiet hours are over."""
    seat = s.table.seats[n]
    assert seat.wait is not None
    assert seat.user is not None
    if (moment := turn_clocks.pingable_from(s, seat.user)) > s.now:
        seat.wait.ping_at = moment
        return
    seat.wait.ping_at = None
    clock = announcer.clock_line(s, [n])
    announcer.call(s, seat.user, f"{text}\n-# {clock}" if clock else text)


def _ping(s: LoadedTable, n: int, wait: Wait) -> None:
    wait.reminders = [left for left in wait.reminders if wait.clock.reaches(left) > s.now]
    view = s.view(None)
    remind(s, n, f"{s.presenter.summons(view)}. **{s.presenter.progress(view)}**")


def _reminder(s: LoadedTable, n: int, wait: Wait) -> None:
    wait.reminders = [left for left in wait.reminders[1:] if wait.clock.reaches(left) > s.now]
    remind(s, n, "a reminder: the table is waiting for you.")


def _nudge(s: LoadedTable, n: int, wait: Wait) -> None:
    wait.nudge_at = None
    remind(s, n, "your turn is not finished yet.")


def _deadline(s: LoadedTable, n: int) -> None:
    seat = s.table.seats[n]
    assert seat.user is not None
    s.note("missed", n)
    autoplay.stand_in(s, n)
    seat.misses += 1
    if seat.misses >= MISSES_TO_AUTOPILOT and s.match.due:
        seat.autopilot = True
        s.note("autopilot", n)
        text = "you missed two turns in a row, so the autopilot has your seat."
        announcer.call(s, seat.user, text, [announcer.TAKE_BACK])
    turn_clocks.end(s, seat)


def _time_warning(s: LoadedTable) -> None:
    assert s.table.time_limit is not None
    s.table.time_warned = True
    s.play(None, TimeShort(), Via.HOST)
    s.say(f"**The time limit is near:** it runs out {timestamp(s.table.time_limit.reaches())}.")


def _time_up(s: LoadedTable) -> None:
    s.table.time_called = True
    s.play(None, TimeUp(), Via.HOST)


def _dispute_lapses(s: LoadedTable) -> None:
    s.note("dispute-lapsed")
    pauses.release(s, Hold.DISPUTE)


def _proposal_lapses(s: LoadedTable, proposal: Proposal) -> None:
    s.table.proposals.remove(proposal)
    if proposal.confirmed:
        s.say(f"Too few players agreed in time, so this was dropped: {proposal.summary}")
        s.news_is_urgent = True


def _lobby_warning(s: LoadedTable) -> None:
    table = s.table
    table.lobby_warned = True
    if table.opener is not None:
        text = f"this lobby closes {timestamp(table.lobby_expires or 0)} unless it starts."
        buttons = [button("Start", "/start", Look.GO), button("Keep it open", "/keep")]
        announcer.call(s, table.opener, text, buttons)


def _lobby_closes(s: LoadedTable) -> None:
    s.table.status = Status.CLOSED
    text = f"The lobby closed after {duration(LOBBY_LIFE)} without a start. `/new` opens another."
    s.post(Message(Screen(text), silent=True))
