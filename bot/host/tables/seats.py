"""People taking, leaving and being relieved of seats and of the office."""

from collections.abc import Iterator
from functools import partial

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import Timer
from bot.host.notices.kinds.office import OfficeGiven, OfficeVacant
from bot.host.notices.kinds.seats import (
    InvitationWithdrawn,
    LobbyIsYours,
    NeedNotWait,
    SeatOfferLapsed,
    offer_at,
)
from bot.host.notices.kinds.votes import Fate
from bot.host.people.person import Person
from bot.host.people.settings import prefs_of, settings_of
from bot.host.tables import pauses, stakes
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Invitation, Pause
from bot.host.tables.proposals import drop_votes
from bot.host.tables.seat import Holder, Seat, StartNow
from bot.host.tables.table import OPEN, Status
from engine.notes import Noted
from render.escaping import plain
from render.host.lobbies.lobby import PERSON_FULL
from render.verbs import Refused

TABLES_A_PERSON = 100


async def seat_for(t: LoadedTable, person: Person) -> Seat:
    """Return a seat for a person, if they have room for another game."""
    store, user = t.store, person.user
    if len(await store.open_tables_of(user)) >= TABLES_A_PERSON:
        raise Refused(PERSON_FULL, name=plain(person.name), most=TABLES_A_PERSON)
    t.prefs[user] = await prefs_of(store, user)
    newcomer = not t.table.terms.guided and not await store.has_finished(user, t.game.name)
    return Seat(t.table.unique_name(person.name), user, tips_left=turn_clocks.TIPS * newcomer)


def follow_name(t: LoadedTable, person: Person) -> None:
    """Show somebody under the nickname that they have now. A league's names last the round."""
    table = t.table
    if table.status not in OPEN:
        return
    if not table.league and (n := table.seat_of(person.user)) is not None:
        table.seats[n].name = table.unique_name(person.name, but=table.seats[n])
    if table.is_minister(person.user):
        table.minister = Person(person.user, person.name)


def withdraw(t: LoadedTable, invitations: list[Invitation]) -> None:
    """Take back invitations, and tell the guests who have heard of them."""
    for invitation in list(invitations):
        t.table.invitations.remove(invitation)
        unsent = any(d.notice.matter == offer_at(invitation.entry) for d in t.table.told.deferred)
        if t.table.seat_of(invitation.user) is None and not unsent:
            t.tell(InvitationWithdrawn(), invitation.user)


def timers(t: LoadedTable) -> Iterator[Timer]:
    offers = t.table.invitations if t.table.status is Status.PLAYING else ()
    return (Timer(offer.expires, partial(_lapse, t, offer)) for offer in offers)


def _lapse(t: LoadedTable, offer: Invitation) -> None:
    t.table.invitations.remove(offer)
    t.tell(SeatOfferLapsed(t.table.seats[offer.seat].name), offer.by.user)


def close_lobby(t: LoadedTable) -> None:
    withdraw(t, t.table.invitations)
    t.table.status, t.table.ministry.proposals = Status.CLOSED, []


async def hand_over(t: LoadedTable, n: int, successor: Seat) -> None:
    """Hand over a seat and its cards. Its orders, clock and old buttons end here."""
    table, old = t.table, t.table.seats[n]
    successor.earlier = [*old.earlier, Holder(old.name, old.user or old.named_for, t.match.length)]
    successor.prompt, successor.seen = old.prompt + 1, t.match.length
    table.seats[n] = successor
    withdraw(t, [invitation for invitation in table.invitations if invitation.seat == n])
    if successor.user is not None:
        table.stakes.quitters = [user for user in table.stakes.quitters if user != successor.user]
        if record := stakes.erased_record(table, successor.user):
            record.quit = False
    drop_votes(t, Fate.SEAT_CHANGED)
    table.undo = None
    if old.user is not None and table.is_minister(old.user):
        await _pass_office(t)


async def to_computer(t: LoadedTable, n: int, level: str = "steady") -> None:
    await hand_over(t, n, Seat(t.table.computer_name(), level=level))


async def depart(t: LoadedTable, user: int) -> None:
    """Give up somebody's seat to a computer, and their office to the next player."""
    table, n = t.table, t.table.seat_of(user)
    if n is not None and table.status is Status.LOBBY:
        if {s.user for s in table.seats if s.start_now is not StartNow.YES} - {None} == {user}:
            _tell_the_keen(t, but=user)
        del table.seats[n]
        table.lobby.ready_told = False
        table.invitations = [held for held in table.invitations if held.user != user]
        drop_votes(t, Fate.LOBBY_CHANGED)
    elif n is not None and table.status is Status.PLAYING:
        leaver = Person(user, table.seats[n].name)
        table.stakes.quitters.append(user)
        await to_computer(t, n)
        t.note(Noted.LEFT, n, by=leaver)
    if table.is_minister(user):
        await _pass_office(t)
    if table.opener == user:
        table.opener = next(iter(table.people), None)
        if table.status is Status.LOBBY and table.opener is not None:
            t.tell(LobbyIsYours(), table.opener)
    if table.people or table.minister:
        return
    if table.status is Status.LOBBY:
        close_lobby(t)
    else:
        pauses.lift(t, Pause.MINISTER, Pause.DISPUTE)  # nobody is left to lift them


def _tell_the_keen(t: LoadedTable, but: int) -> None:
    """The last person whose consent they waited for is leaving, and only a press starts a game."""
    if keen := [user for user in t.table.people if user != but]:
        t.tell(NeedNotWait(), *keen)


async def _pass_office(t: LoadedTable) -> None:
    table = t.table
    assert table.minister is not None
    if t.started:
        table.remember(table.minister.user)
    heirs = [Person(seat.user, seat.name) for seat in table.seats if seat.user is not None]
    table.minister = None
    if heirs and not (await settings_of(t.store, table.guild)).moderators_only:
        table.minister = heirs[0]
    if table.status is Status.PLAYING:
        heir = table.minister
        t.tell(OfficeGiven(heir.name) if heir else OfficeVacant(), heir.user if heir else None)
