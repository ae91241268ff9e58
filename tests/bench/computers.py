"""How long the computers' thinking holds up everybody else."""

import asyncio
from time import perf_counter

from bot.games import TITLES
from tests.bench.durable import Players, hosting
from tests.bench.figure import Figure

PATIENCE = 300


async def _longest_stall(work):
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        began = perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, perf_counter() - began)
    await task
    return longest * 1000


async def _whole_game(service, game, options):
    """Computers play on after the command that opens their table has been answered."""
    table = await Players(service).open(game, 1, **options)
    async with asyncio.timeout(PATIENCE):
        while not await service.host.store.latest_table(table.channel, ["over"]):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def measure(folder, tables=4):
    async with hosting(folder / "computers.db") as service:
        for game, title in TITLES.items():
            await service.host.packs.choose(title, None, "standard")
            seats = title.game.seats(title.packs.load("standard"))[-1]
            for level in ("steady", "expert"):
                options = {"play": False, "computers": seats, "seats": seats, "level": level}
                games = (_whole_game(service, game, options) for _ in range(tables))
                stall = await _longest_stall(asyncio.gather(*games))
                name = f"Longest stall, {tables} all-{level} games, {game}: ms"
                yield Figure(name, stall, most=100)
