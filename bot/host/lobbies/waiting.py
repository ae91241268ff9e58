"""Those who wait for strangers: telling them who has come, and their consent to start at once."""

from bot.host.clocks.clock import HOUR
from bot.host.lobbies import held_seats
from bot.host.notices.kinds.seats import Joined, RatherWait, StartNowAsked
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.seat import Seat, StartNow
from bot.host.tables.table import Status

BETWEEN_JOIN_PINGS = HOUR


def _waits_for_strangers(t: LoadedTable) -> bool:
    table = t.table
    short = len(table.seats) < (table.terms.seats or 0)
    return table.status is Status.LOBBY and short and table.lobby.rematch_of is None


def can_start_now(t: LoadedTable) -> bool:
    """A moderator who opened a table without playing keeps the say over its start."""
    return _waits_for_strangers(t) and t.table.opener in (None, *t.table.people)


def tell_of(t: LoadedTable, newcomer: Seat) -> None:
    told = t.table.told
    heard = {ping.user for ping in told.deferred if isinstance(ping.notice, Joined)} | {
        kept.user
        for kept in told.kept
        if isinstance(kept.notice, Joined) and t.now - kept.at < BETWEEN_JOIN_PINGS
    }
    others = [user for user in t.table.people if user != newcomer.user and user not in heard]
    if others and _waits_for_strangers(t):
        t.tell(Joined(newcomer.name, can_start_now(t)), *others)


def keen(t: LoadedTable) -> list[Seat]:
    """Return those who want to start now, but for any who must first say that they still play."""
    return [
        seat
        for seat in t.table.seats
        if seat.start_now is StartNow.YES and not held_seats.held_for(t.table, seat.user or 0)
    ]


def not_keen(t: LoadedTable) -> list[Seat]:
    agreed = keen(t)
    return [seat for seat in t.table.seats if seat.user is not None and seat not in agreed]


def _answer(t: LoadedTable, own: Seat, answer: StartNow) -> None:
    """Somebody who answers in their quiet hours is not asked again when those end."""
    own.start_now, told = answer, t.table.told
    told.deferred = [
        ping
        for ping in told.deferred
        if not (ping.user == own.user and isinstance(ping.notice, StartNowAsked))
    ]


def agree(t: LoadedTable, own: Seat) -> None:
    """Each of the others is asked once. No seat is held meanwhile, so the table can still fill."""
    _answer(t, own, StartNow.YES)
    held_seats.ask_the_long_waiting(t)
    unasked = [
        seat
        for seat in not_keen(t)
        if seat.start_now is StartNow.UNASKED and not held_seats.held_for(t.table, seat.user or 0)
    ]
    for seat in unasked:
        seat.start_now = StartNow.ASKED
    if unasked:
        t.tell(StartNowAsked(own.name), *(seat.user for seat in unasked))


def decline(t: LoadedTable, own: Seat) -> None:
    was_asked = own.start_now is StartNow.ASKED
    _answer(t, own, StartNow.NO)
    if was_asked and (agreed := keen(t)):
        t.tell(RatherWait(own.name), *(seat.user for seat in agreed))
