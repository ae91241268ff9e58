"""Filling a lobby's seats, and starting its game."""

from msgspec.structs import replace

from bot.host.clocks.clock import Countdown
from bot.host.host import Host
from bot.host.lobbies import held_seats, turn_times, waiting
from bot.host.lobbies.lapses import LOBBY_LIFE
from bot.host.notices.kinds.seats import LobbyReady, RemovedFromLobby
from bot.host.people.person import Caller, Person
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import TimeLimit
from bot.host.tables.seat import Seat, StartNow
from bot.host.tables.table import Status, Table
from engine.game import LEVELS
from engine.match import Begin, Match
from render.escaping import plain
from render.host.lobbies import lobby as words
from render.host.tables.story import Logged
from render.verbs import Refused


def keep_open(t: LoadedTable) -> Table:
    if t.table.status is not Status.LOBBY:
        raise Refused(words.CLOSED)
    t.table.lobby.expires, t.table.lobby.warned = t.now + LOBBY_LIFE, False
    return t.table


async def require_opener(host: Host, table: Table, caller: Caller) -> None:
    if caller.user == table.opener or table.is_minister(caller.user):
        return
    if caller.guild != table.guild or not (await host.server(table.guild)).moderates(caller.person):
        name = table.known_names().get(table.opener or 0)
        raise Refused(words.OPENER_ONLY if name else words.MODERATOR_ONLY, name=plain(name or ""))


def can_come(host: Host, table: Table, person: Person) -> bool:
    """Say whether somebody can see a table. A ping adds them to a private thread."""
    return host.chat.can_see(table.guild or 0, table.thread.parent or table.channel or 0, person)


def is_ready(t: LoadedTable) -> bool:
    """Say whether a lobby that does not start by itself has everybody that it waits for."""
    terms = t.table.terms
    return not terms.seats and len(t.table.seats) >= (terms.expected or room(t))


def room(t: LoadedTable) -> int:
    return t.table.terms.seats or t.game.seats(t.pack)[-1]


def has_suggestions(table: Table) -> bool:
    """Until somebody chooses, they are for a person who plays alone."""
    settled = table.terms.suggestions
    return len(table.people) < 2 if settled is None else settled


def free_seats(t: LoadedTable) -> int:
    return room(t) - len(t.table.seats) - len(held_seats.invited(t.table))


def require_free_seat(t: LoadedTable) -> None:
    if free_seats(t) <= 0:
        raise Refused(words.HELD if held_seats.invited(t.table) else words.FULL)


async def seat_person(t: LoadedTable, person: Person) -> None:
    table = t.table
    if table.seat_of(person.user) is not None:
        raise Refused(words.SEATED)
    if person.user in table.lobby.barred:
        raise Refused(words.BARRED)
    held_seats.release(table, person.user)
    require_free_seat(t)
    table.seats.append(await seats.seat_for(t, person))
    table.seats[-1].here_at = t.now


async def join(t: LoadedTable, caller: Caller) -> None:
    """Seat somebody, or hear that they still want their seat, and start if that was all."""
    table = keep_open(t)
    if table.seat_of(caller.user) is None or not held_seats.held_for(table, caller.user):
        await seat_person(t, caller.person)
        waiting.tell_of(t, table.seats[-1])
    await start_if_full(t, caller)


async def invite(t: LoadedTable, person: Person, by: Person) -> None:
    table = t.table
    if table.seat_of(person.user) is not None or held_seats.held_for(table, person.user):
        raise Refused(words.HAS_A_SEAT, name=plain(person.name))
    require_free_seat(t)
    table.lobby.barred = [user for user in table.lobby.barred if user != person.user]
    await held_seats.invite(t, person, by)


async def remove_person(t: LoadedTable, user: int, by: Person) -> None:
    """Take back somebody's invitation, or remove them until they are invited."""
    table, name = t.table, t.table.known_names().get(user, "")
    if table.seat_of(user) is None:
        seats.withdraw(t, [held for held in table.invitations if held.user == user])
        return
    await t.involve(user)
    await seats.depart(t, user)
    table.lobby.barred.append(user)
    t.tell(RemovedFromLobby(name, by.name), user)


def change_computers(t: LoadedTable, level: str) -> None:
    """Seat one of a level, or with no level take the last away."""
    table = t.table
    if level in LEVELS:
        seat_computer(t, level)
        return
    if computers := [seat for seat in table.seats if seat.user is None]:
        table.seats.remove(computers[-1])


def seat_computer(t: LoadedTable, level: str = "steady") -> None:
    require_free_seat(t)
    t.table.seats.append(Seat(t.table.computer_name(), level=level))


def _stir(t: LoadedTable, caller: Caller) -> None:
    """Mix the caller's interaction, which the host could not choose, into the dice."""
    setup = t.table.setup
    t.table.setup = replace(setup, entropy=(*setup.entropy[-31:], str(caller.interaction)))


async def start_if_full(t: LoadedTable, caller: Caller) -> None:
    """Start a full table, once those who have waited for days have said that they still play."""
    held_seats.is_here(t, caller.user)
    full = len(t.table.seats) == t.table.terms.seats
    if full:
        held_seats.ask_the_long_waiting(t)
    if full and not t.table.invitations:
        await start(t, caller)
        return
    _stir(t, caller)
    if is_ready(t) and not t.table.lobby.ready_told and t.table.starter != caller.user:
        t.table.lobby.ready_told = True
        t.tell(LobbyReady(), t.table.starter)


def _require_enough(t: LoadedTable) -> None:
    if len(t.table.seats) < (least := t.game.seats(t.pack).start):
        raise Refused(words.TOO_FEW, least=least)


async def start_by_hand(t: LoadedTable, caller: Caller) -> None:
    """Start with those who are seated. Where strangers meet, the long waiting are asked first."""
    table = t.table
    _require_enough(t)
    held_seats.is_here(t, caller.user)
    if table.terms.seats:
        held_seats.ask_the_long_waiting(t)
    seats.withdraw(t, held_seats.invited(table))
    if table.invitations and table.terms.seats:
        table.terms.seats = len(table.seats)  # so the last answer starts it
    else:
        await start(t, caller)


async def start_with_computers(t: LoadedTable, caller: Caller, level: str) -> None:
    seats.withdraw(t, t.table.invitations)
    for _ in range(free_seats(t)):
        seat_computer(t, level)
    await start(t, caller)


async def start(t: LoadedTable, caller: Caller) -> None:
    table = t.table
    _require_enough(t)
    _stir(t, caller)
    seats.withdraw(t, table.invitations)
    table.lobby.barred = []
    for seat in table.seats:
        seat.here_at, seat.start_now = None, StartNow.UNASKED
    table.terms.turn_time, table.terms.about_a_week = await turn_times.turn_time(t), False
    table.terms.suggestions = has_suggestions(table)
    table.terms.computers = [seat.level for seat in table.seats if seat.user is None]
    table.setup = replace(table.setup, seats=len(table.seats), rules_version=t.game.rules_version)
    table.status, table.lobby.expires = Status.PLAYING, None
    if limit := t.game.time_limit(t.options):
        table.time_limit = TimeLimit(Countdown(limit, t.now))
    t.match, first = Match.begin(t.game, t.pack, table.setup)
    t.record(Logged(first, t.now, None, Begin()))
    table.told.race = t.game.race(t.match.state)
