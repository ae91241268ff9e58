"""How long one command can keep every other table waiting, in the longest game and record."""

import gc
import sqlite3
from contextlib import closing
from itertools import count
from random import Random
from time import process_time, thread_time

from bot.host.people.person import Caller, Person
from bot.host.tables.transaction import edit_table, read_table
from engine.match import Via
from engine.star_truck.state import MOST_ROUNDS
from render.host import refusals
from tests.bench import upgrade
from tests.bench.durable import Players, hosting
from tests.bench.figure import Figure
from tests.bench.stalls import LONGEST_STALL, longest_stall

SEATS = 8
RESULTS = 100_000
TRIES = 3
_interactions = count(10**9)


async def _play_to_the_last_round(host, table_id):
    for round_number in range(MOST_ROUNDS):
        async with edit_table(host, table_id) as t:
            while t.round_of(None) <= round_number:
                n = t.match.due[0]
                t.play(n, t.game.captains["steady"](t.view(n), host.whim), Via.PLAYER)
    await host.tasks.idle()


def _store_results(database, guild):
    """Games of four among 2,000 people, none of them counted yet, as after an upgrade."""
    chance = Random(1)
    rows = [
        (-table, slot, guild, "star-truck", table, user, slot + 1, True)
        for table in range(1, RESULTS // 4 + 1)
        for slot, user in enumerate(chance.sample(range(10**6, 10**6 + 2000), 4))
    ]
    with closing(sqlite3.connect(database)) as db, db:
        columns = "table_id, slot, guild, game, ended_at, user, place, rated"
        db.executemany(f"INSERT INTO results ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def measure(folder):
    async with hosting(folder / "size.db") as service:
        host = service.host
        options = {"rounds": MOST_ROUNDS, "overlap": False}
        players = await Players(service).open("star-truck", SEATS, **options)
        table_id = players.table
        await _play_to_the_last_round(host, table_id)
        t = await read_table(host, table_id)
        seat = t.table.seats[t.match.due[0]]
        person = Person(seat.user, seat.name, manages=True)

        def caller():
            return Caller(person, next(_interactions), t.table.guild, players.channel)

        async def command(name, **given):
            screen = (await service.command(caller(), name, given)).screen
            assert screen.rows or screen.notes or screen.attachment, screen.text
            assert not any(bad in screen.text for bad in ("⛔", refusals.FAULT())), screen.text

        async def suggest(name, option):
            assert await service.suggest(caller(), name, option, "")

        async def undo():
            pays = (await read_table(host, table_id)).view(t.match.due[0]).pays_dues
            await command("truck dues", pay=not pays)
            await command("undo")

        for name, work in {
            "/log": lambda: command("log"),
            "/log, first page": lambda: command("log", page=1),
            "ledger": lambda: command("minister ledger"),
            "ledger as CSV": lambda: command("minister ledger", csv=True),
            "/export": lambda: command("export"),
            "/call-minister suggestions": lambda: suggest("call-minister", "entry"),
            "/minister rewind suggestions": lambda: suggest("minister rewind", "turn"),
            "/undo": undo,
        }.items():
            stall = max([await longest_stall(work()) for _ in range(TRIES)])
            yield Figure(
                f"{t.match.length:,} entries, {name}: stall, ms", stall, most=LONGEST_STALL
            )

        _store_results(folder / "size.db", t.table.guild)
        gc.collect()
        began = thread_time()
        gc.collect()  # one can fall in any command, and is then most of its stall
        yield Figure("A full garbage collection: CPU ms", (thread_time() - began) * 1000)
        for when in ("none yet counted", "all counted"):
            began = process_time()
            stall = await longest_stall(command("stats"))
            name = f"{RESULTS:,} results, {when}, /stats"
            yield Figure(f"{name}: stall, ms", stall, most=LONGEST_STALL)
            yield Figure(f"{name}: CPU ms", (process_time() - began) * 1000)

    async for figure in upgrade.measure(folder):
        yield figure
