"""A lobby as it stands."""

from bot.host.community import pace
from bot.host.messages import Placing, Reply
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from engine.dice import commitment
from render.host import lobby
from render.host.notices.seats import LOBBY
from render.language import speaking
from render.screen import Screen


async def lobby_screen(t: LoadedTable) -> Screen:
    table, seats = t.table, t.game.seats(t.pack)
    if table.status is Status.CLOSED:
        return lobby.closed(scene_of(t))
    facts = lobby.Lobby(
        options=t.options,
        levels=[seat.level if seat.user is None else None for seat in table.seats],
        least=seats.start,
        room=table.terms.seats or seats[-1],
        starts_when_full=bool(table.terms.seats),
        turn_time=await pace.turn_time(t),
        estimate=await pace.estimate(t),
        overlap=table.overlap if pace.offers_overlap(t.title) else None,
        minister=table.minister.name if table.minister else None,
        commitment=commitment(bytes.fromhex(table.setup.seed)),
        waiting=table.status is Status.LOBBY,
    )
    return lobby.lobby_screen(scene_of(t), facts)


async def lobby_for_all(t: LoadedTable) -> Reply:
    with speaking(t.table.language):
        screen = await lobby_screen(t)
    return Reply(screen, t.address, Placing.PUBLIC, LOBBY if screen.rows else "")


async def lobby_for_one(t: LoadedTable) -> Reply:
    return Reply(lobby.for_one(await lobby_screen(t)), t.address, Placing.ASIDE)
