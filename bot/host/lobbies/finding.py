"""Finding somebody a game: the lobbies that they can see, and the call for more players."""

from contextlib import suppress

from msgspec.structs import replace

from bot.host.clocks.clock import DAY, HOUR
from bot.host.host import Host
from bot.host.lobbies import held_seats, opening, seating, turn_times, waiting
from bot.host.notices.kinds.seats import Lobby, NeedNotWait, PlayersWanted
from bot.host.people.person import Caller
from bot.host.people.settings import ServerSettings
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Terms
from bot.host.tables.table import Status, Table
from bot.host.tables.transaction import read_table
from bot.host.title import Title
from engine.match import encode
from render.host.lobbies import settings as words
from render.host.lobbies.pace import Pace
from render.verbs import Refused
from render.wording import timestamp

UNHURRIED = 12 * HOUR
BETWEEN_CALLS = 6 * HOUR


def is_visible(host: Host, table: Table, caller: Caller) -> bool:
    place = table.seen_from  # since the chat cannot judge an archived thread
    if table.guild is None or place is None or table.guild != caller.guild:
        return False
    return table.channel == caller.channel or host.chat.can_see(table.guild, place, caller.person)


def has_room_for(t: LoadedTable, user: int) -> bool:
    table = t.table
    if table.seat_of(user) is not None or user in table.lobby.barred:
        return False
    return seating.free_seats(t) > 0 or held_seats.held_for(table, user) is not None


async def open_lobbies(host: Host, caller: Caller) -> list[LoadedTable]:
    """Return the server's lobbies that the caller can see, the fullest first."""
    found = []
    for table_id in await host.store.lobbies_in(caller.guild) if caller.guild else ():
        with suppress(Refused):  # it has stopped
            t = await read_table(host, table_id)
            if t.table.status is Status.LOBBY and is_visible(host, t.table, caller):
                found.append(t)
    return sorted(
        found, key=lambda t: (-len(t.table.people), seating.free_seats(t), t.table.opened_at)
    )


def takes_strangers(t: LoadedTable, server: ServerSettings) -> bool:
    """Say whether a lobby starts by itself, at a pace that a stranger would expect."""
    terms = t.table.terms
    usual = opening.set_pace(Terms(), server.defaults.get(t.title.name, {})).turn_time or DAY
    unhurried = not 0 < terms.turn_time < min(usual, UNHURRIED)
    return bool(terms.seats) and t.table.lobby.rematch_of is None and unhurried


async def _usual_lobby(host: Host, caller: Caller, title: Title) -> LoadedTable:
    """Return a lobby on the server's defaults, in which nobody sits yet."""
    defaults = (await host.server(caller.guild)).defaults.get(title.name, {})
    t = await opening.draft(host, caller, title, defaults, play=False)
    usual = max(t.game.best_seats(t.pack), len(t.table.seats) + 2)
    t.table.terms.seats = t.table.terms.seats or min(usual, t.game.seats(t.pack)[-1])
    return t


async def usual_pace(host: Host, caller: Caller, title: Title) -> Pace:
    return await turn_times.pace(await _usual_lobby(host, caller, title))


async def open_for(host: Host, caller: Caller, title: Title) -> LoadedTable:
    """Open a lobby in a thread, on the server's defaults."""
    await opening.check_room(host, caller, await host.server(caller.guild), thread=True)
    t = await _usual_lobby(host, caller, title)
    await seating.seat_person(t, caller.person)
    t.table.seats.insert(0, t.table.seats.pop())  # the opener sits ahead of the computers
    pace = await turn_times.pace(t)
    await opening.move_to_thread(host, t, caller)
    t.tell(Lobby())
    if waiting.can_start_now(t):
        t.tell(NeedNotWait())
    async with host.lock(caller.guild or 0):
        with suppress(Refused):
            call_players(host, t, await host.server(caller.guild), pace)
        await opening.open_table(host, t, caller)
    return t


def call_players(host: Host, t: LoadedTable, server: ServerSettings, pace: Pace) -> None:
    """Ping the server's role for players. Its settings must have been read under its lock."""
    table, guild = t.table, t.table.guild or 0
    seating.require_free_seat(t)
    if (role := host.chat.moderators(guild, server.players_role).role) is None:
        raise Refused(words.NO_ROLE)
    if table.lobby.players_called:
        raise Refused(words.CALLED_ALREADY)
    if t.now < (again := server.players_called_at + BETWEEN_CALLS):
        raise Refused(words.CALLED_LATELY, when=timestamp(again))
    table.lobby.players_called = True
    t.change.set_server(guild, encode(replace(server, players_called_at=t.now)))
    t.tell(PlayersWanted(*pace), role=role)
