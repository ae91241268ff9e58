"""The installed starhost command as a process of its own, aimed at a loopback Discord."""

import asyncio
import gc
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.games import TITLES
from bot.host.messages import Address
from bot.host.tables.table import Table
from engine.match import Match, entry_decoder
from engine.notation import write
from tests.every_game.playing import replay
from tests.support.loopback import Loopback, suggested

STARHOST = Path(sys.executable).with_name("starhost")
CONFIRMED = "!"
"""Before a move on a button: its warning has been read."""
STALE = "out of date, so nothing happened"
SHORT = {"star-truck": {"rounds": 3}, "orion-trail": {}}


class Ended(NamedTuple):
    code: int
    out: str
    err: str


class Seated(NamedTuple):
    channel: int
    users: list[int]


def query(database, sql, *values):
    with closing(sqlite3.connect(database, timeout=30)) as db, db:
        return db.execute(sql, values).fetchall()


class Saved:
    """A table as the disk has it."""

    def __init__(self, database, channel):
        with closing(sqlite3.connect(database, timeout=30)) as db:
            db.execute("BEGIN")
            doc, self.snapshot, pack, self.broken = db.execute(
                "SELECT doc, snapshot, body, broken FROM tables JOIN packs ON digest = pack "
                "WHERE channel = ? ORDER BY opened_at DESC",
                (channel,),
            ).fetchone()
            self.table = table = msgspec.json.decode(doc, type=Table)
            rows = db.execute("SELECT entry FROM log WHERE table_id = ? ORDER BY n", (table.id,))
            self.game = game = TITLES[table.setup.game].game
            self.log = [entry_decoder(game).decode(entry) for (entry,) in rows]
        self.pack = msgspec.json.decode(pack, type=game.pack_type)
        self.match = Match.load(game, self.pack, self.snapshot)
        self.due = [table.seats[n].user for n in self.match.due]

    def check(self):
        """The log, played again, gives this very save: so every credit and card is in place."""
        assert not self.broken
        assert replay(self.game, self.pack, self.table.setup, self.log).save() == self.snapshot


class Rig:
    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self.database = folder / "starhost.db"
        self.guild = discord.guild()
        self.bot = None
        self._processes = []

    async def spawn(self, *command, **settings):
        """Start a process that knows no Discord but the loopback one, and no other database."""
        environment = os.environ | self.discord.environment | settings
        environment["STARHOST_DB"] = str(self.database)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start compiles discord.py anew
        stem = self.folder / f"process-{len(self._processes)}"
        files = stem.with_suffix(".out"), stem.with_suffix(".err")
        with files[0].open("wb") as out, files[1].open("wb") as err:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                cwd=self.folder,
                env=environment,
            )
        process.files = files
        self._processes.append(process)
        return process

    @staticmethod
    async def ended(process):
        code = await asyncio.wait_for(process.wait(), 60)
        return Ended(code, *(file.read_text("utf-8") for file in process.files))

    async def starhost(self, *arguments, **settings):
        return await self.ended(await self.spawn(STARHOST, *arguments, **settings))

    async def start(self, *command):
        logins = self.discord.gateway.logins
        self.bot = await self.spawn(*command or (STARHOST, "run"))
        gateway = self.discord.gateway
        await self.discord.until(lambda: gateway.logins > logins or self.bot.returncode is not None)
        assert self.bot.returncode is None, self.log
        await self.discord.ready(logins + 1)

    async def start_and_settle(self, *command):
        """Start, and wait until start-up disturbs no measurement, on either side."""
        await self.start(*command)
        gc.collect()
        gc.disable()  # the server's own collections would count as the bot's delays
        await asyncio.sleep(4)  # discord.py waits two seconds for more servers

    async def stop(self):
        self.bot.terminate()
        return await self.ended(self.bot)

    async def kill(self):
        self.bot.kill()
        return await self.ended(self.bot)

    async def close(self):
        for process in self._processes:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
            await process.wait()

    @property
    def log(self):
        return "".join(process.files[1].read_text("utf-8") for process in self._processes)

    def saved(self, table):
        return Saved(self.database, table.channel)

    async def open(self, game="star-truck", players=2, guild=None, **options):
        discord, guild = self.discord, guild or self.guild
        users = [discord.user(f"Player {n}", guild) for n in range(players)]
        # As people who have played before, or the gentle pace of new DMs would drop their hands.
        known = [(user, f'{{"dm_channel":{discord.dm_channel(user)}}}') for user in users]
        with closing(sqlite3.connect(self.database, timeout=30)) as db, db:
            db.executemany("INSERT INTO people VALUES (?, ?)", known)
        channel, options = discord.channel(guild), {"overlap": False} | options
        lobby = await discord.slash(users[0], channel, f"new {game}", **options).reply()
        for user in users[1:]:
            await discord.press(user, lobby, "Join").reply()
        await discord.press(users[0], lobby, "Start").reply()
        return Seated(channel, users)

    async def panel(self, table):
        """Return somebody who is due, and their panel."""
        user = self.saved(table).due[0]
        return user, await self.discord.slash(user, table.channel, "hand").reply()

    def button(self, table, panel):
        """Return a control for exactly one move. The suggested one may set a course instead."""
        button, saved = suggested(panel), self.saved(table)
        address, place, _ = button["custom_id"].split(":", 2)
        move = saved.game.captains["steady"](saved.match.view(Address.read(address).seat), None)
        return button | {"custom_id": f"{address}:{place}:{CONFIRMED}{write(move)}"}

    async def move(self, table):
        user, panel = await self.panel(table)
        return await self.discord.press(user, panel, self.button(table, panel)).reply()

    async def turns(self, table, count):
        last = self.saved(table).match.turn + count
        while (saved := self.saved(table)).due and saved.match.turn < last:
            await self.move(table)

    async def finish(self, table):
        while due := self.saved(table).due:
            panel = await self.discord.slash(due[0], table.channel, "hand").reply()
            while button := suggested(panel):
                panel = await self.discord.press(due[0], panel, button).reply()

    async def delivered(self, patience=30):
        await self.discord.until(lambda: not query(self.database, "SELECT 1 FROM outbox"), patience)

    def audit_outbox(self):
        """From now on, note the nonce of every message that the bot commits itself to sending."""
        query(self.database, "CREATE TABLE owed (id INTEGER PRIMARY KEY, nonce TEXT, kind TEXT)")
        query(
            self.database,
            "CREATE TRIGGER audit AFTER INSERT ON outbox "
            "WHEN json_extract(CAST(new.body AS TEXT), '$.type') = 'message' "
            "BEGIN INSERT INTO owed (nonce, kind) "
            "VALUES (new.nonce, json_extract(CAST(new.body AS TEXT), '$.notice.type')); END",
        )

    def check_delivery(self):
        """Each channel and DM got what it was owed, once and in order. Returns how many."""
        owed, arrived = dict(query(self.database, "SELECT nonce, id FROM owed")), {}
        posted = [nonce for _, nonce in self.discord.posted]
        # A hand is dropped if its turn has been played by the time that it would go.
        hands = query(self.database, "SELECT nonce FROM owed WHERE kind = 'hand'")
        assert sorted([*posted, *{nonce for (nonce,) in hands}.difference(posted)]) == sorted(owed)
        for channel, nonce in self.discord.posted:
            arrived.setdefault(channel, []).append(owed[nonce])
        assert all(order == sorted(order) for order in arrived.values())
        return len(self.discord.posted)


@asynccontextmanager
async def open_rig(folder):
    async with Loopback() as discord:
        rig = Rig(discord, Path(folder))
        try:
            yield rig
        finally:
            await rig.close()
