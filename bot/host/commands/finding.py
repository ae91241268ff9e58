"""Taking a seat from afar: from the standing notice, a list of lobbies or an invitation."""

from contextlib import suppress

from bot.host.commands.base import Press, on, read_label
from bot.host.commands.playing import open_panel
from bot.host.host import Host
from bot.host.lobbies import finding, held_seats, seating, turn_times, waiting
from bot.host.messages import Placing, Reply
from bot.host.notices.kinds.seats import LobbyChanged
from bot.host.people.person import Caller
from bot.host.people.presence import as_member
from bot.host.screens.directions import has_started, way_to
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.seat import Seat
from bot.host.tables.table import Status
from bot.host.tables.transaction import edit_table
from bot.host.title import Title
from render.host.lobbies import finding as words
from render.host.lobbies.lobby import NOT_OFFERED
from render.host.lobbies.lobby_controls import FindGame, Sit
from render.verbs import Refused


async def seated(t: LoadedTable, user: int, already: bool = False) -> Reply:
    """Say where somebody sits, at what pace, and what the game waits for."""
    table, where = t.table, scene_of(t).whereabouts
    if t.started:
        return Reply(words.started(where, way_to(t)), t.address, Placing.ASIDE)
    starter, can_start_now = table.starter, waiting.can_start_now(t)
    facts = words.Waiting(
        missing=table.terms.seats - len(table.seats) if table.terms.seats else None,
        starter=table.known_names().get(starter or 0, ""),
        starts_it=starter == user,
        turn_time=await turn_times.turn_time(t),
        pace=await turn_times.pace(t),
        can_start_now=can_start_now,
        keen=[seat.name for seat in waiting.keen(t) if can_start_now and seat.user != user],
    )
    return Reply(words.seated(where, facts, already, way_to(t)), t.address, Placing.ASIDE)


def _waiting_seat(t: LoadedTable, user: int) -> Seat:
    if (n := seating.keep_open(t).seat_of(user)) is None:
        raise Refused(words.NOT_WAITING)
    if not waiting.can_start_now(t):
        raise Refused(words.NOT_NOW)
    held_seats.is_here(t, user)
    return t.table.seats[n]


@on(words.StartWithComputers)
async def start_now(host: Host, caller: Caller, press: Press[words.StartWithComputers]) -> Reply:
    """It opens the panel once the game has started, whoever started it."""
    async with edit_table(host, press.address.table, caller) as t:
        if not t.started:
            waiting.agree(t, _waiting_seat(t, caller.user))
            if not waiting.not_keen(t):
                defaults = (await host.server(t.table.guild)).defaults.get(t.title.name, {})
                await seating.start_with_computers(t, caller, str(defaults.get("level", "steady")))
            t.tell(LobbyChanged())
    if t.started:
        return await open_panel(host, caller, press)
    names = [seat.name for seat in waiting.not_keen(t)]
    return Reply(words.awaiting_consent(names, way_to(t)), t.address)


@on(words.KeepWaiting)
async def keep_waiting(host: Host, caller: Caller, press: Press[words.KeepWaiting]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        if not t.started:
            waiting.decline(t, _waiting_seat(t, caller.user))
            t.tell(LobbyChanged())
    if t.started:
        return has_started(t, caller, Placing.PRIVATE)
    return (await seated(t, caller.user))._replace(placing=Placing.PRIVATE)


@on(Sit)
async def sit(host: Host, caller: Caller, press: Press[Sit]) -> Reply:
    table_id, listed = press.address.table, press.control.table
    if listed:
        table_id = read_label(listed)
        caller = await as_member(host, caller, table_id)
    async with edit_table(host, table_id, caller) as t:
        table = seating.keep_open(t)
        asked = held_seats.held_for(table, caller.user)
        if listed and not (asked or finding.is_visible(host, table, caller)):
            raise Refused(words.OUT_OF_SIGHT)
        await seating.join(t, caller)
        t.tell(LobbyChanged())
    return await seated(t, caller.user)


@on(FindGame)
async def find_game(host: Host, caller: Caller, press: Press[FindGame]) -> Reply:
    if (title := host.titles.get(press.control.game)) is None:
        raise Refused(NOT_OFFERED)
    return await find_a_seat(host, caller, title)


async def find_a_seat(host: Host, caller: Caller, title: Title) -> Reply:
    user, server = caller.user, await host.server(caller.guild)
    # Two presses at once open one table. A thread can take minutes, so the lock is its own.
    async with host.lock((caller.guild, title.name)):
        found = [
            t.table
            for t in await finding.open_lobbies(host, caller)
            if t.title is title and t.table.lobby.rematch_of is None
            if user in t.table.people
            or (finding.takes_strangers(t, server) and finding.has_room_for(t, user))
        ]
        for table in sorted(found, key=lambda table: user not in table.people):
            if reply := await _try_lobby(host, caller, table.id):
                return reply
        return await seated(await finding.open_for(host, caller, title), user)


async def _try_lobby(host: Host, caller: Caller, table_id: int) -> Reply | None:
    """Return None if its own buttons have filled or started it since it was listed."""
    async with host.lock(caller.guild or 0), edit_table(host, table_id, caller) as t:
        table, user = t.table, caller.user
        if table.status is not Status.LOBBY:
            return None
        if user not in table.people and not finding.has_room_for(t, user):
            return None
        if already := user in table.people and not held_seats.held_for(table, user):
            held_seats.is_here(t, user)
            seating.keep_open(t)
        else:
            await seating.join(t, caller)
            t.tell(LobbyChanged())
            if table.terms.seats and not t.started:
                server, pace = await host.server(table.guild), await turn_times.pace(t)
                with suppress(Refused):
                    finding.call_players(host, t, server, pace)
    return await seated(t, user, already)
