"""What must hold after anything that anybody does."""

import dataclasses
import json
import logging
import re
import sqlite3
from collections import Counter, deque
from contextlib import closing
from random import Random
from typing import NamedTuple

from bot.games import TITLES
from bot.host import service
from bot.host.commands import forms
from bot.host.messages import Address, Placing
from bot.host.tables import history
from bot.host.tables.table import Status
from bot.host.tables.transaction import read_table
from render.host import controls, refusals
from render.screen import Picks
from tests.bot.host.monkey.hands import Hands
from tests.bot.host.monkey.server import CHANNELS, GUILD, ROLE, Server
from tests.bot.host.monkey.typing_in import answers_for
from tests.bot.store.hand_clock import HandClock
from tests.support import limits

START = 1_800_000_000.0
INDEXES = ("rules", "panel orders-crew")
"""Pages that name every card, whoever holds it. Twin games check the second for secrets."""


class Shown(NamedTuple):
    """A control, and where: `reader` is None for the channel, and `channel` for a DM."""

    address: Address
    command: str
    reader: int | None
    channel: int | None


def kind_of(command):
    return command.split()[0] if command.startswith("/") else f"move {command.split()[0]}"


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


class Watcher:
    """Passes commands and presses to the host, and checks all that comes of each."""

    def __init__(self, folder, seed, game, overlap):
        self.database, self.backup = folder / "monkey.db", folder / "backup.db"
        self.chance, self.game, self.overlap = Random(seed), game, overlap
        self.server, self.clock, self.errors = Server(), HandClock(), Errors()
        self.clock.time = START
        self.shown, self.tables, self.hands = [], {}, {}
        self.tally, self.diary = Counter(), deque(maxlen=25)
        self._unchecked = []

    @property
    def host(self):
        return self.service.host

    async def start(self):
        self.service = await service.Service.start(TITLES, self.database, self.server, self.clock)
        self.host.whim.seed(self.chance.random())
        await self.host.sleeper.online()

    def members(self):
        return [p for p in self.server.people.values() if p.user not in self.server.left]

    def _anyone(self):
        return self.chance.choice(list(self.server.people.values()))

    def _pick_from(self, picker):
        if picker.picks is Picks.PEOPLE:
            return f"{picker.command} {self._anyone().user}"
        listed = CHANNELS if picker.picks is Picks.CHANNEL else (ROLE, GUILD)
        return f"{picker.command} {self.chance.choice([*listed, ''])}".rstrip()

    def _playing(self):
        return [t for t in self.tables.values() if t.table.status is Status.PLAYING]

    async def command(self, caller, name, given):
        self.diary.append(f"{caller.person.name} in {caller.channel % 100}: /{name} {given}")
        self.tally[name] += 1
        reply = await self.service.command(caller, name, given)
        return await self._answered(caller, reply, 0, name)

    async def press(self, caller, address, command):
        self.diary.append(f"{caller.person.name} in {caller.channel % 100}: {address} {command}")
        self.tally[kind_of(command)] += 1
        reply = await self.service.press(caller, address, command)
        await self._answered(caller, reply, address.table, command)
        if command == str(controls.Forget()):
            self._check_forgotten(caller.user)
        if reply.form:
            await self._fill_in(caller, reply.address, reply.form)
        return reply

    async def _fill_in(self, caller, address, form):
        self._unchecked.append((address.table, caller.user, repr(form)))
        command, _ = forms.read_target(self.service.commands, form.command)
        answers = await answers_for(self, caller, command, form)
        self.diary.append(f"  and fills in {answers}")
        self.tally["forms"] += 1
        caller = dataclasses.replace(caller, interaction=self.server.new_id())
        reply = await self.service.submit(caller, address, form.command, answers)
        await self._answered(caller, reply, address.table, command.name)

    async def suggest(self, caller, name, option):
        offered = await self.service.suggest(caller, name, option, "")
        assert len(offered) <= 25
        assert all(0 < len(label) <= 100 and len(value) <= 100 for label, value in offered)
        self._unchecked.append((0, caller.user, repr(offered)))
        return offered

    async def _answered(self, caller, reply, table_id, asked):
        screen, public = reply.screen, reply.placing is Placing.PUBLIC
        assert screen.text or screen.notes, "no answer"
        assert refusals.FAULT() not in screen.text, self.errors.logged
        channel = caller.channel if caller.guild else None
        if public and reply.keep_as:
            await self.service.posted(reply, self.server.post(caller.channel))
        said = self._see(screen, reply.address, None if public else caller.user, channel, ())
        table_id = reply.address.table or table_id
        if asked == "minister seat inspect" and "hand of" in said:
            here = await self.host.store.latest_table(caller.channel, [Status.PLAYING])
            assert caller.user not in self.hands[table_id or here].former_holders
        elif not asked.lstrip("/").startswith(INDEXES):
            self._unchecked.append((table_id, None if public else caller.user, said))
        await self.settle()
        return reply

    def _see(self, screen, address, reader, channel, pings):
        limits.assert_fits_discord(screen, command=100 - len(f"{address}:00:"))
        assert not limits.suggested(screen) or address.seat is not None
        found, said = limits.controls(screen), limits.words_of(screen)
        mentioned = set(map(int, re.findall(r"<@(\d{18})>", screen.text)))
        assert mentioned == set(pings) or (channel is None and not mentioned), said
        pickers = [row.picker for row in screen.rows if getattr(row, "picker", None)]
        commands = [*(c.command for c in found), *map(self._pick_from, pickers)]
        if commands:
            self.shown.append([Shown(address, command, reader, channel) for command in commands])
        attached = screen.attachment.data.decode() if screen.attachment else ""
        if attached.startswith("{"):  # an export, whose pack lists every card
            attached = json.dumps(json.loads(attached) | {"pack": None}, ensure_ascii=False)
        elif attached and screen.attachment.name.endswith(".toml"):
            attached = ""
        return "\n".join([said, attached, *(c.label + getattr(c, "detail", "") for c in found)])

    async def settle(self):
        """Let the host finish, and check everything that it has said and saved."""
        await self.clock.run(0, self.host.tasks)
        for job, _ in [*self.host.reviews._jobs.values()]:
            await job.ended.wait()
        assert not self.errors.logged, self.errors.logged[0]
        await self._follow_tables()
        for letter in self.server.letters:
            message = letter.message
            said = self._see(
                message.screen, message.address, letter.user, letter.channel, message.pings
            )
            self._unchecked.append((letter.table, letter.user, said))
        self.server.letters.clear()
        for table_id, reader, said in self._unchecked:
            games = [self.hands[table_id]] if table_id in self.hands else self.hands.values()
            hidden = set().union(*(hands.hidden_from(reader) for hands in games))
            hidden.difference_update(*(hands.known_to(reader) for hands in games))
            self.tally["secrets looked for"] += len(hidden)
            for hands in games:
                said = hands.without_the_index(said)
            leaked = [name for name in hidden if name in said]
            assert not leaked, f"{leaked} leaked to {reader or 'the channel'}: {said[:3000]}"
        self._unchecked.clear()

    def _sql(self, statement):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(statement).fetchall()

    async def _follow_tables(self):
        for table_id, status, broken in self._sql("SELECT id, status, broken FROM tables"):
            assert not broken
            known = self.tables.get(table_id)
            if known and known.table.status == status and status in (Status.OVER, Status.CLOSED):
                continue
            t = self.tables[table_id] = await read_table(self.host, table_id)
            if not t.started:
                continue
            hands = self.hands[table_id] = self.hands.get(table_id) or Hands(t)
            hands.follow(t, [logged.entry for logged in await history.read(t, hands.length)])
            if not t.table.pauses:
                waits = {n for n, seat in enumerate(t.table.seats) if seat.wait}
                assert waits == set(t.match.due), "somebody is due with no clock, or the reverse"
            assert not set(t.table.stakes.inspectors) & set(t.table.people)

    def _check_forgotten(self, user):
        for (name,) in self._sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
            assert str(user) not in repr(self._sql(f"SELECT * FROM {name}")), f"still in {name}"
