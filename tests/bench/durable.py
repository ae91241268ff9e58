"""The host without Discord: real rules, rendering and commits, and letters that always arrive."""

import asyncio
import os
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import count
from statistics import median
from time import perf_counter, process_time

import aiosqlite

from bot.games import TITLES
from bot.host.clocks.clock import Clock
from bot.host.messages import Address
from bot.host.people import Caller, Person
from bot.host.service import Service
from render.screen import Look
from tests.bench.figure import Figure

TABLES = 100
MOVES = 30
RUNS = 3
WINDOW = 50
_ids = count(1)


class Pings:
    """A chat that only notes who has been called to each channel."""

    def __init__(self):
        self.called = defaultdict(asyncio.Queue)

    async def send(self, letter):
        for user in letter.message.pings:
            self.called[letter.channel].put_nowait(user)

    async def has_left(self, guild, user):
        return False


class Players:
    """They open their panel when pinged, and press its suggested move until there is none."""

    def __init__(self, service):
        self._service = service
        self.channel = next(_ids)
        self._table = self._user = self._panel = None

    def _caller(self, user):
        return Caller(Person(user, f"Player {user}", manages=True), next(_ids), 1, self.channel)

    async def open(self, game, people, **options):
        first, *others = [next(_ids) for _ in range(people)]
        options.setdefault("seats", people)
        lobby = await self._service.command(self._caller(first), f"new {game}", options)
        self._table = Address(lobby.address.table)
        for user in others:
            await self._service.press(self._caller(user), self._table, "/join")
        return self

    def _suggested(self):
        rows = self._panel.screen.rows if self._panel else ()
        buttons = (b for row in rows if isinstance(row, list) for b in row)
        return next((b.command for b in buttons if b.look is Look.SUGGESTED), None)

    async def move(self, times):
        press, called = self._service.press, self._service.host.chat.called[self.channel]
        for _ in range(times):
            while not (command := self._suggested()):
                self._user = await called.get()
                self._panel = await press(self._caller(self._user), self._table, "/hand")
            self._panel = await press(self._caller(self._user), self._panel.address, command)


@asynccontextmanager
async def hosting(database, clock=None):
    service = await Service.start(TITLES, database, Pings(), clock or Clock())
    try:
        await service.host.sleeper.online()
        yield service
    finally:
        await service.stop()


async def _bare_commits(database, commits=2000):
    async with aiosqlite.connect(database) as db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE log (entry); CREATE TABLE saves (id INTEGER PRIMARY KEY, save)"
        )
        await db.executemany("INSERT INTO saves VALUES (?, '')", [(n,) for n in range(TABLES)])
        await db.commit()
        began = perf_counter()
        for n in range(commits):
            await db.execute("INSERT INTO log VALUES (?)", (os.urandom(200),))
            await db.execute(
                "UPDATE saves SET save = ? WHERE id = ?", (os.urandom(3000), n % TABLES)
            )
            await db.commit()
        return commits / (perf_counter() - began)


async def _hosted_moves(database, game):
    async with hosting(database) as service:
        tables = [await Players(service).open(game, 3) for _ in range(TABLES)]
        store = service.host.store
        began = perf_counter()
        await asyncio.gather(*(table.move(MOVES) for table in tables))
        await service.host.tasks.idle()
        seconds = perf_counter() - began
        logged = [row for table in await store.all_tables_in(1) for row in await store.log(table)]
        assert len(logged) > TABLES * MOVES  # courses add moves that are not counted
        return TABLES * MOVES / seconds


async def rate(folder):
    rates = defaultdict(list)
    for run in range(RUNS):
        rates["bare"].append(await _bare_commits(folder / f"bare-{run}.db"))
        for game in TITLES:
            rates[game].append(await _hosted_moves(folder / f"{game}-{run}.db", game))
    for game in TITLES:
        name = f"Durable moves at {TABLES} tables, {game}: moves/s"
        yield Figure(name, median(rates[game]), median(rates["bare"]), least=0.5)


async def long_game(folder, games=16):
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
                    await table.move(1)
                await service.host.tasks.idle()
                spent[nth] += (process_time() - began) * 1000 / games / WINDOW
    yield Figure("Move 1,000 against move 50: CPU ms", spent[1000], spent[50], most=1.2)


async def _longest_stall(work):
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        began = perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, perf_counter() - began)
    await task
    return longest * 1000


async def computers(folder, tables=4):
    async with hosting(folder / "computers.db") as service:
        for game, title in TITLES.items():
            await service.host.packs.choose(title, None, "standard")
            seats = title.game.seats(title.packs.load("standard"))[-1]
            for level in ("steady", "expert"):
                options = {"play": False, "computers": seats, "seats": seats, "level": level}
                whole = [Players(service) for _ in range(tables)]
                stall = await _longest_stall(
                    asyncio.gather(*(table.open(game, 1, **options) for table in whole))
                )
                for table in whole:
                    assert await service.host.store.latest_table(table.channel, ["over"])
                name = f"Longest stall, {tables} all-{level} games, {game}: ms"
                yield Figure(name, stall, most=100)
