"""Starting and idling with many unfinished games stored."""

import asyncio
import subprocess
from collections import defaultdict
from statistics import median
from time import perf_counter

from bot.games import TITLES
from bot.host.clocks.clock import HOUR
from tests.bench.durable import hosting
from tests.bench.figure import Figure
from tests.bench.stored import copy_into, play_into
from tests.bot.store.hand_clock import HandClock, statements_of
from tests.process.rig import open_rig

SIZES = (0, 10_000, 100_000)
SERVERS = 200
STARTS = 3


async def _fill(database, size, server, guilds):
    """Store copies of real games, a few turns in, each with a deadline a day away."""
    originals = len(TITLES) if size else 0
    await play_into(database, server, guilds, originals)
    copy_into(database, [(guilds[n % SERVERS], -n) for n in range(originals, size)])


def _resident_megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


async def _other_work_in_an_hour(database):
    clock = HandClock()
    async with hosting(database, clock) as service:
        statements = await statements_of(service.host.store)
        await clock.run(HOUR, service.host.tasks)
        assert statements, "the heartbeat did not run"
        return sum(not s.startswith(("BEGIN", "COMMIT")) and " meta " not in s for s in statements)


async def measure(folder):
    seconds, megabytes = defaultdict(list), defaultdict(list)
    async with open_rig(folder) as rig:
        server = rig.discord
        guilds = [rig.guild, *(server.guild() for _ in range(SERVERS - 1))]
        user, channel = server.user("Ann", rig.guild), server.channel(rig.guild)
        for size in SIZES:
            await _fill(folder / f"{size}.db", size, server, guilds)
        for size in SIZES * STARTS:
            rig.database, began = folder / f"{size}.db", perf_counter()
            await rig.start()
            await server.slash(user, channel, "games").reply()
            seconds[size].append(perf_counter() - began)
            await asyncio.sleep(3)  # discord.py waits two seconds for more servers
            megabytes[size].append(_resident_megabytes(rig.bot))
            assert "Connected to" in (await rig.stop()).err
    for size in SIZES[1:]:
        for name, found in (("start to first answer, s", seconds), ("idle memory, MB", megabytes)):
            yield Figure(f"{size:,} games: {name}", median(found[size]), median(found[0]), most=1.5)
        work = await _other_work_in_an_hour(folder / f"{size}.db")
        yield Figure(f"{size:,} games: queries in an idle hour, heartbeat aside", work, most=0)
