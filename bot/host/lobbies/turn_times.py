"""A lobby's pace: its turn time, whether play overlaps, and how long the game should take."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.host.clocks.clock import DAY, HOUR, MINUTE
from bot.host.tables.loaded_table import LoadedTable
from engine.game import AnyGame
from engine.match import encode
from engine.visits import typical_visits
from render.host.lobbies.pace import Pace

PACES = {"live": 2 * MINUTE, "week": 0, "long": 3 * DAY}
"""Turn times. That of `week` is worked out from the number of players."""
VISITS_A_TURN_TIME = 2
"""How often a player is expected to look in: twice a day, at the usual turn time."""
OVERLAP_FROM = HOUR

_simulator = ThreadPoolExecutor(2)


def set_overlap(t: LoadedTable, on: bool | None = None) -> None:
    """Switch overlap as somebody chose, or until anybody has, by the turn time."""
    table, terms, option = t.table, t.table.terms, t.game.overlap_option
    if option is None or (on is None and terms.overlap_chosen):
        return
    terms.overlap_chosen = on is not None
    if on is None:
        on = terms.about_a_week or not 0 < terms.turn_time < OVERLAP_FROM
    table.setup = replace(table.setup, options=table.setup.options | {option: on})


@lru_cache(maxsize=256)
def _visits(game: AnyGame, pack: Any, options: bytes, seats: int, people: int) -> Future[float]:
    """The future is what is cached, since a reply and the lobby's redrawing ask at once."""
    chosen = msgspec.json.decode(options, type=game.options_type)
    return _simulator.submit(typical_visits, game, pack, chosen, seats, people)


async def _typical_visits(t: LoadedTable) -> float:
    table = t.table
    computers = len(table.seats) - len(table.people)
    seats = max(table.terms.seats or 0, len(table.seats), t.game.seats(t.pack).start)
    people = max(1, seats - computers)
    visits = _visits(t.game, t.pack, encode(t.options), seats, people)
    return visits.result() if visits.done() else await asyncio.to_thread(visits.result)


async def turn_time(t: LoadedTable) -> int:
    if not t.table.terms.about_a_week:
        return t.table.terms.turn_time
    hours = round(7 * DAY / await _typical_visits(t) * VISITS_A_TURN_TIME / HOUR)
    return min(max(1, hours) * HOUR, 7 * DAY)


async def _between_visits(t: LoadedTable) -> int:
    return (await turn_time(t) or DAY) // VISITS_A_TURN_TIME


async def estimate(t: LoadedTable) -> float:
    seconds = await _typical_visits(t) * await _between_visits(t)
    return min(seconds, t.game.time_limit(t.options) or seconds)


async def pace(t: LoadedTable) -> Pace:
    return Pace(round(await estimate(t)), await _between_visits(t))
