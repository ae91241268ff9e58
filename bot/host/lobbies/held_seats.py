"""A lobby's seats that wait for a yes: from a guest, or from somebody who joined days ago."""

import secrets

from bot.host.clocks.clock import DAY
from bot.host.notices.kinds.seats import LobbyChanged, SeatFreed, SeatHeld, StillPlaying
from bot.host.people.person import Person
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Invitation
from bot.host.tables.table import Table

INVITATION_LIFE = 2 * DAY
LONG_WAIT = 2 * DAY
TIME_TO_CONFIRM = DAY
NO_SEAT = -1


def held_for(table: Table, user: int) -> Invitation | None:
    return next((held for held in table.invitations if held.user == user), None)


def invited(table: Table) -> list[Invitation]:
    return [held for held in table.invitations if table.seat_of(held.user) is None]


def unconfirmed(table: Table) -> list[Invitation]:
    return [held for held in table.invitations if table.seat_of(held.user) is not None]


def release(table: Table, user: int) -> None:
    table.invitations = [held for held in table.invitations if held.user != user]


def _hold(t: LoadedTable, person: Person, by: Person, life: float) -> Invitation:
    quiet = t.prefs_of(person.user).quiet
    expires = (quiet.over(t.now) if quiet else t.now) + life
    entry = -1 - secrets.randbits(40)  # a lobby has no log, so any number that is unique will do
    held = Invitation(
        NO_SEAT, person.user, Person(by.user, by.name), "", expires, person.name, entry
    )
    t.table.invitations.append(held)
    return held


async def invite(t: LoadedTable, person: Person, by: Person) -> None:
    await t.involve(person.user)
    await t.involve(by.user)
    held = _hold(t, person, by, INVITATION_LIFE)
    t.tell(SeatHeld(held.entry, held.expires, by.name), person.user)


def is_here(t: LoadedTable, user: int) -> None:
    if (n := t.table.seat_of(user)) is not None:
        t.table.seats[n].here_at = t.now
        release(t.table, user)


def ask_the_long_waiting(t: LoadedTable) -> None:
    for seat in t.table.seats:
        waited_long = seat.here_at is not None and t.now - seat.here_at >= LONG_WAIT
        if seat.user is not None and waited_long and not held_for(t.table, seat.user):
            t.table.remember(seat.user)  # the notice is kept for them even if they leave
            person = Person(seat.user, seat.name)
            held = _hold(t, person, person, TIME_TO_CONFIRM)
            t.tell(StillPlaying(held.entry, held.expires), seat.user)


async def _free(t: LoadedTable, held: Invitation) -> None:
    if t.table.seat_of(held.user) is not None:
        await seats.depart(t, held.user)
    release(t.table, held.user)


async def decline(t: LoadedTable, held: Invitation) -> None:
    await _free(t, held)
    told = t.table.opener if held.by.user == held.user else held.by.user
    t.tell(SeatFreed(held.name, declined=True), told)


async def lapse(t: LoadedTable, held: Invitation) -> None:
    """`by` hears of it: whoever invited them, or they themselves if the seat was theirs."""
    await _free(t, held)
    t.tell(SeatFreed(held.name), held.by.user, t.table.opener)
    t.tell(LobbyChanged())
