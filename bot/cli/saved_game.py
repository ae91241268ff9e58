"""The terminal's one table of each game, and the host that keeps it."""

import asyncio
from pathlib import Path
from typing import Any
from zlib import crc32

from rich.console import Console
from rich.live import Live

from bot.cli.offline_chat import GUILD, caller
from bot.cli.terminal import Terminal
from bot.cli.typed_options import typed_options
from bot.games import TITLES
from bot.host.clocks.clock import Clock
from bot.host.messages import Address, Reply
from bot.host.people.person import Caller, Person
from bot.host.service import Service
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import OPEN, Status
from bot.host.tables.transaction import read_table, save
from bot.host.title import Title
from bot.store.change import Change
from render.host import terminal as says
from render.verbs import Refused


class SavedGame:
    """Each call waits for the host, which has no clock running here."""

    def __init__(self, runner: asyncio.Runner, file: Path) -> None:
        self._wait = runner.run
        self.terminal = Terminal(Console(highlight=False))
        self.service = self._wait(Service.start(TITLES, file, self.terminal, Clock()))
        self.title = next(iter(TITLES.values()))
        self.table = 0

    def close(self) -> None:
        self._wait(self.service.stop())

    @property
    def _channel(self) -> int:
        return crc32(self.title.name.encode())

    def _caller(self, user: int) -> Caller:
        return caller(Person(user, self.terminal.names[user]), self._channel)

    def command(self, user: int, name: str, **values: Any) -> Reply:
        return self._wait(self.service.command(self._caller(user), name, values))

    def press(self, user: int, address: Address, command: str) -> Reply:
        reply = self._wait(self.service.press(self._caller(user), address, command))
        if reply.then:
            with Live(console=self.terminal.console, transient=True) as live:
                while reply.then is not None:
                    live.update(self.terminal.styled(reply.screen.text), refresh=True)
                    reply = self._wait(reply.then())
        if reply.form is None:
            return reply
        answers = self.terminal.ask(reply.form)
        return self._wait(
            self.service.submit(self._caller(user), address, reply.form.command, answers)
        )

    def look(self) -> LoadedTable:
        return self._wait(read_table(self.service.host, self.table))

    def open(
        self,
        title: Title | None,
        people: list[str],
        values: dict[str, Any],
        options: list[str],
        new: bool,
    ) -> None:
        host = self.service.host
        saved = [
            self._wait(read_table(host, t)) for t in self._wait(host.store.open_tables_in(GUILD))
        ]
        saved.sort(key=lambda s: s.table.opened_at)
        self.title = title or (saved[-1].title if saved else self.title)
        old = next((s for s in saved if s.title is self.title), None)
        if old and old.started and not new:
            self.table = old.table.id
            self.terminal.names = {seat.user: seat.name for seat in old.table.seats if seat.user}
            self.terminal.console.print(says.RESUMING())
            return
        command = self.service.commands[f"new {self.title.name}"]
        if bare := [option for option in options if "=" not in option]:
            raise Refused(f"--set takes OPTION=VALUE, not {bare[0]}.")
        values |= typed_options(command, options)
        values |= {"turn_time": "off", "seats": len(people) + values["computers"]}
        if old:
            self._wait(self._mark(old, Status.CLOSED))
        self.terminal.names = dict(enumerate(people, 1))
        opened = self.command(1, command.name, **values)
        table = self._wait(host.store.latest_table(self._channel, OPEN))
        if table is None:
            if old:
                self._wait(self._mark(old, Status.PLAYING if old.started else Status.LOBBY))
            raise Refused(opened.screen.text.replace("`seats`", "The number of players"))
        self.table = table
        for user in range(2, len(people) + 1):
            self.press(user, Address(table), "/join")

    async def _mark(self, old: LoadedTable, status: Status) -> None:
        old.table.status, old.change = status, Change()
        await save(self.service.host, old)
