"""What it costs to open the first release's database, full of finished games. Part of `size`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from time import perf_counter

from bot.host.people.person import Caller, Person
from tests.bench.durable import hosting
from tests.bench.figure import Figure
from tests.bench.stalls import LONGEST_STALL, longest_stall
from tests.support.limits import words_of

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.db"
GAMES = 100_000
PEOPLE = range(10**6, 10**6 + 2000)
COPIES = """
CREATE TEMP TABLE finished AS SELECT *,
    (SELECT user FROM results WHERE slot = 0) AS ann,
    (SELECT user FROM results WHERE slot = 1) AS bob
FROM tables WHERE status = 'over';
INSERT INTO tables SELECT k, game, guild, k, status, broken, opened_at, wake_at, pack, setup,
    CAST(json_set(
        replace(replace(CAST(doc AS TEXT), ann, one), bob, other), '$.id', k, '$.channel', k
    ) AS BLOB),
    snapshot
FROM copies CROSS JOIN finished;
INSERT INTO log SELECT k, n, at, by_user, by_name, entry
FROM copies CROSS JOIN finished CROSS JOIN log ON table_id = id;
INSERT INTO members SELECT k, iif(user = ann, one, other), name, seat, minister
FROM copies CROSS JOIN finished CROSS JOIN members ON table_id = id;
INSERT INTO results SELECT k, slot, r.guild, r.game, ended_at - k, iif(user = ann, one, other),
    place, rated
FROM copies CROSS JOIN finished CROSS JOIN results AS r ON table_id = id;
"""


def _fill(database):
    """Copy the fixture's finished game of two, among 2,000 people. Return its server."""
    shutil.copy(FORMAT_1, database)
    chance = Random(1)
    with closing(sqlite3.connect(database)) as db:
        db.execute("CREATE TEMP TABLE copies (k INTEGER PRIMARY KEY, one, other)")
        pairs = (chance.sample(PEOPLE, 2) for _ in range(GAMES - 1))
        db.executemany("INSERT INTO copies (one, other) VALUES (?, ?)", pairs)
        db.executescript(COPIES)
        guild, games = db.execute("SELECT guild, count(DISTINCT table_id) FROM results").fetchone()
    assert games == GAMES
    return guild


async def measure(folder):
    database, name = folder / "format-1.db", f"Upgrade of {GAMES:,} finished games"
    guild = _fill(database)
    began = perf_counter()
    async with hosting(database) as service:
        yield Figure(f"{name}: start, s", perf_counter() - began)

        async def stats():
            reply = await service.command(Caller(Person(1, "Ann"), 1, guild, 1), "stats", {})
            assert "Star Truck" in words_of(reply.screen), reply.screen

        began = perf_counter()
        stall = await longest_stall(stats())
        yield Figure(f"{name}: first /stats, s", perf_counter() - began)
        yield Figure(f"{name}: first /stats, stall, ms", stall, most=LONGEST_STALL)
