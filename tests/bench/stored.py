"""Databases full of games under way, made faster than Discord's limits would let them be."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random
from typing import NamedTuple

from bot.games import TITLES
from tests.bench.durable import Players, hosting

PLAYERS = 3
COPIES = """
CREATE TEMP TABLE originals (n INTEGER PRIMARY KEY, original);
INSERT INTO originals SELECT row_number() OVER () - 1, id FROM tables;
CREATE TEMP TABLE copies AS SELECT k, home, room, original
FROM places JOIN originals ON n = k % (SELECT count(*) FROM originals) ORDER BY k;
INSERT INTO tables
    (id, game, guild, channel, status, opened_at, wake_at, pack, setup, doc, snapshot)
SELECT k, game, home, room, status, opened_at, wake_at, pack, setup,
    CAST(json_set(CAST(doc AS TEXT), '$.id', k, '$.guild', home, '$.channel', room) AS BLOB),
    snapshot
FROM copies CROSS JOIN tables ON id = original;
INSERT INTO log (table_id, n, at, by_user, by_name, entry) SELECT k, n, at, by_user, by_name, entry
FROM copies CROSS JOIN log ON table_id = original;
INSERT INTO members (table_id, user, name, seat, minister)
SELECT k, -8 * k - seat, name, seat, minister FROM copies CROSS JOIN members ON table_id = original;
INSERT OR IGNORE INTO servers (guild) SELECT DISTINCT guild FROM tables;
"""


class Waiting(NamedTuple):
    """A table, and somebody whose turn it is there."""

    channel: int
    user: int


async def play_into(database, server, guilds, tables, **options):
    """Store games of each kind between the server's people, a few turns past their set-up."""
    games, chance = list(TITLES), Random(1)

    async def begin(service, n):
        guild = guilds[n % len(guilds)]
        users = [server.user(f"Player {seat}", guild) for seat in range(PLAYERS)]
        players = Players(service, guild, server.channel(guild))
        await players.open(games[n % len(games)], users, **options)
        await players.take_turns(chance.randrange(PLAYERS, 2 * PLAYERS))
        return Waiting(players.channel, await players.due())

    async with hosting(database) as service:
        return await asyncio.gather(*(begin(service, n) for n in range(tables)))


def copy_into(database, places):
    """Add a copy of one of the stored games, with its clock running, at each (guild, channel)."""
    with closing(sqlite3.connect(database)) as db:
        waiting = "SELECT count(*) FROM tables WHERE status = 'playing' AND wake_at"
        (before,) = db.execute(waiting).fetchone()
        db.execute("CREATE TEMP TABLE places (k INTEGER PRIMARY KEY, home, room)")
        db.executemany("INSERT INTO places (home, room) VALUES (?, ?)", places)
        db.executescript(COPIES)
        assert db.execute(waiting).fetchone() == (before + len(places),)
