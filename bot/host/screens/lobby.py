"""A lobby as it stands."""

from bot.host.lobbies import held_seats, seating, turn_times
from bot.host.messages import Placing, Reply
from bot.host.notices.kinds.seats import LOBBY
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from engine.dice import commitment
from render.host.lobbies import lobby
from render.language import speaking
from render.screen import Screen


async def facts_of(t: LoadedTable) -> lobby.Lobby:
    table = t.table
    waiting = table.status is Status.LOBBY
    asked = {held.user for held in held_seats.unconfirmed(table)} if waiting else set()
    return lobby.Lobby(
        options=t.options,
        levels=[seat.level if seat.user is None else None for seat in table.seats],
        unconfirmed=[n for n, seat in enumerate(table.seats) if seat.user in asked],
        invited=[held.name for held in held_seats.invited(table) if waiting],
        least=t.game.seats(t.pack).start,
        room=seating.room(t),
        starts_when_full=bool(table.terms.seats),
        turn_time=await turn_times.turn_time(t),
        suggestions=seating.has_suggestions(table) and table.terms.suggestions,
        estimate=await turn_times.estimate(t),
        minister=table.minister.name if table.minister else None,
        commitment=commitment(bytes.fromhex(table.setup.seed)),
        waiting=waiting,
    )


async def lobby_screen(t: LoadedTable) -> Screen:
    if t.table.status is Status.CLOSED:
        return lobby.closed(scene_of(t))
    return lobby.lobby_screen(scene_of(t), await facts_of(t))


async def lobby_for_all(t: LoadedTable) -> Reply:
    with speaking(t.table.language):
        screen = await lobby_screen(t)
    return Reply(screen, t.address, Placing.PUBLIC, LOBBY if screen.rows else "")


async def lobby_for_one(t: LoadedTable) -> Reply:
    return Reply(lobby.for_one(await lobby_screen(t)), t.address, Placing.ASIDE)
