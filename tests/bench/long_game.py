"""What a move costs late in a game, against early in one."""

import asyncio
from collections import defaultdict
from time import process_time

from tests.bench.durable import Players, hosting
from tests.bench.figure import Figure

WINDOW = 50


async def measure(folder, games=8):
    async with hosting(folder / "long.db") as service:
        tables, spent = {}, defaultdict(float)
        for nth in (50, 1000):
            tables[nth] = [
                await Players(service).open("star-truck", 8, rounds=100) for _ in range(games)
            ]
            await asyncio.gather(*(table.move(nth - WINDOW // 2) for table in tables[nth]))
        for _ in range(WINDOW):
            for nth, group in tables.items():
                began = process_time()
                for table in group:
                    assert await table.move(1)
                await service.host.tasks.idle()
                spent[nth] += (process_time() - began) * 1000 / games / WINDOW
    yield Figure("Move 1,000 against move 50: CPU ms", spent[1000], spent[50], most=1.5)
