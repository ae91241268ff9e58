"""What the tests of faults share."""

import sqlite3
from contextlib import closing

import pytest

from bot.games import TITLES

both_games = pytest.mark.parametrize("game", TITLES)
TRUCK = "star-truck"


def sql(world, statement, *values):
    with closing(sqlite3.connect(world.database)) as db, db:
        return db.execute(statement, values).fetchall()


async def pair(world, game=TRUCK, at=None, **options):
    """Return Ann, who is the Minister, and Bob, at a table where one person is due."""
    players = world.members("Ann", "Bob")
    await world.under_way(game, *players, at=at, **options)
    return players


async def holds(world, at=None):
    return (await world.table(at)).table.pauses
