"""200 tables pressing at the same instant, against the real process and a bare bot."""

import asyncio
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from bot.games import TITLES
from tests.bench.figure import Figure
from tests.process.rig import open_rig, query
from tests.support.loopback import Call

TABLES = 200
WAVES = 9


async def _wave(server, presses, answered):
    """Return the presses answered a second, and the slowest acknowledgement."""
    began = perf_counter()
    calls = [server.press(*press) for press in presses]
    await asyncio.gather(*map(answered, calls))
    return len(calls) / (perf_counter() - began), max(call.latency for call in calls)


async def measure(folder):
    async with open_rig(folder) as rig:
        await rig.start()
        games, server = list(TITLES), rig.discord
        tables = [await rig.open(games[n % len(games)], 3) for n in range(TABLES)]
        await rig.delivered(patience=120)

        async def panels():
            opened = [(table, *await rig.panel(table)) for table in tables]
            return [(user, panel, rig.button(table, panel)) for table, user, panel in opened]

        ours = [await _wave(server, await panels(), Call.reply) for _ in range(WAVES)]
        played = 'SELECT count(*) FROM log WHERE CAST(entry AS TEXT) LIKE \'%"via":"player"%\''
        assert query(rig.database, played) == [(TABLES * WAVES,)]
        last = await panels()
        await rig.kill()
        await rig.start(sys.executable, "-P", Path(__file__).with_name("bare.py"))
        await asyncio.sleep(3)  # until it has taken in the server
        bare = [await _wave(server, last, Call.acknowledged) for _ in range(WAVES)]
    rates = [median(rate for rate, _ in waves) for waves in (ours, bare)]
    yield Figure(f"{TABLES} tables at once: presses/s", *rates, least=1 / 3)
    slowest = max(latency for _, latency in ours)
    yield Figure(f"{TABLES} tables at once: slowest acknowledgement, s", slowest, most=3)
