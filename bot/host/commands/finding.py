"""Taking a seat from afar: from the standing notice, a list of lobbies or an invitation."""

from contextlib import suppress

from bot.host.commands.base import Press, on, read_label
from bot.host.host import Host
from bot.host.lobbies import finding, held_seats, seating, turn_times
from bot.host.messages import Placing, Reply, aside
from bot.host.notices.kinds.seats import LobbyChanged
from bot.host.people.person import Caller
from bot.host.people.presence import as_member
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.tables.transaction import edit_table
from render.host.lobbies import finding as words
from render.host.lobbies.lobby import NOT_OFFERED
from render.host.lobbies.lobby_controls import FindGame, Sit
from render.verbs import Refused


async def seated(t: LoadedTable, user: int, already: bool = False) -> Reply:
    """Say where somebody sits, at what pace, and what the game waits for."""
    table, where = t.table, scene_of(t).whereabouts
    if t.started:
        return aside(words.STARTED(table=where))
    starter = table.starter
    waiting = words.Waiting(
        missing=table.terms.seats - len(table.seats) if table.terms.seats else None,
        starter=table.known_names().get(starter or 0, ""),
        starts_it=starter == user,
        turn_time=await turn_times.turn_time(t),
    )
    return Reply(words.seated(where, waiting, already), t.address, Placing.ASIDE)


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
                with suppress(Refused):
                    finding.call_players(host, t, await host.server(table.guild))
    return await seated(t, user, already)
