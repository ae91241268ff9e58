"""Starting and idling with many unfinished games stored."""

import asyncio
import sqlite3
import subprocess
from collections import defaultdict
from contextlib import closing
from statistics import median
from time import perf_counter

from bot.games import TITLES
from bot.host.clocks.clock import HOUR
from tests.bench.durable import Players, hosting
from tests.bench.figure import Figure
from tests.bot.store.hand_clock import HandClock, statements_of
from tests.process.rig import open_rig

SIZES = (0, 10_000, 100_000)
SERVERS = 200
STARTS = 3
COPIES = """
CREATE TEMP TABLE copies AS
WITH RECURSIVE numbers (k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM numbers WHERE k < {size})
SELECT k, original FROM numbers JOIN (
    SELECT id AS original, row_number() OVER () - 1 AS turn FROM tables
) ON k % {games} = turn ORDER BY k;
INSERT INTO tables
    (id, game, guild, channel, status, opened_at, wake_at, pack, setup, doc, snapshot)
SELECT k, game, (SELECT guild FROM homes WHERE n = k % {servers}), -k, status, opened_at, wake_at,
    pack, setup, CAST(json_set(CAST(doc AS TEXT), '$.id', k, '$.channel', -k) AS BLOB), snapshot
FROM copies CROSS JOIN tables ON id = original;
INSERT INTO log SELECT k, n, at, by_user, by_name, entry
FROM copies CROSS JOIN log ON table_id = original;
INSERT INTO members SELECT k, -8 * k - seat, name, seat, minister
FROM copies CROSS JOIN members ON table_id = original;
DELETE FROM tables WHERE channel > 0;
DELETE FROM servers;
INSERT INTO servers (guild) SELECT DISTINCT guild FROM tables;
"""


async def _fill(database, size, guilds):
    """Store copies of real games, a few moves in, each with a deadline a day away."""
    clock = HandClock()
    clock.time -= HOUR
    async with hosting(database, clock) as service:
        for game in TITLES if size else ():
            await (await Players(service).open(game, 3)).move(5)
        await clock.run(HOUR, service.host.tasks)  # past the nudges about unfinished turns
    with closing(sqlite3.connect(database)) as db:
        db.execute("CREATE TEMP TABLE homes (n INTEGER PRIMARY KEY, guild)")
        db.executemany("INSERT INTO homes VALUES (?, ?)", enumerate(guilds))
        db.executescript(COPIES.format(size=size, games=len(TITLES), servers=len(guilds)))
        waiting = "SELECT count(*) FROM tables WHERE status = 'playing' AND wake_at"
        assert db.execute(waiting).fetchone() == (size,)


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
            await _fill(folder / f"{size}.db", size, guilds)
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
