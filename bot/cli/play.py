"""starhost play: a saved game in the terminal, on the same host as the bot."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any
from zlib import crc32

import typer
from rich.console import Console

from bot.cli.arguments import GAME_HELP, fail, one_of, settings, title_named
from bot.cli.terminal import Control, Terminal
from bot.games import TITLES
from bot.host.clocks.clock import Clock
from bot.host.commands.base import Command
from bot.host.messages import Address, Placing, Reply
from bot.host.people.person import Caller, Person, display_name
from bot.host.service import Service
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import OPEN, Status
from bot.host.tables.transaction import read_table, save
from bot.host.title import Title
from bot.store.change import Change
from bot.store.database import StoreError
from engine.game import LEVELS
from render.escaping import unformatted
from render.host import terminal as says
from render.language import ENGLISH, languages, speaking, spoken
from render.screen import BoardStyle, Menu
from render.verbs import Kind, Refused

GUILD = 1
FLAGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def play(
    game: Annotated[
        str | None, typer.Argument(help=f"{GAME_HELP} The latest, if left out.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(help="A person's name. Repeat it to share the keyboard.")
    ] = None,
    computers: Annotated[int | None, typer.Option(help="1, for somebody playing alone.")] = None,
    level: Annotated[str, typer.Option(help=f"One of {', '.join(LEVELS)}.")] = "steady",
    style: Annotated[BoardStyle, typer.Option(help="How the board is drawn.")] = BoardStyle.TEXT,
    options: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="An option of /new.")
    ] = None,
    language: Annotated[str, typer.Option(help=f"One of {', '.join(languages())}.")] = ENGLISH,
    new: Annotated[bool, typer.Option("--new", help="Abandon the saved game.")] = False,
) -> None:
    """Play in the terminal, with no token. The game is saved, and resumes."""
    title = title_named(game) if game else None
    people = [display_name(name) for name in player or ["Captain"]]
    values: dict[str, Any] = {"level": one_of(level, list(LEVELS), "level")}
    values["computers"] = int(len(people) == 1) if computers is None else computers
    database = settings().database
    # A file of its own, so that it can run beside the bot.
    file = database.with_name(f"{database.stem}-play{database.suffix}")
    language = one_of(language, list(languages()), "language")
    with speaking(language), asyncio.Runner() as runner, suppress(KeyboardInterrupt, EOFError):
        try:
            game_loop = _GameLoop(runner, file, style)
            try:
                game_loop.open(title, people, values, options or [], new)
                game_loop.run()
            finally:
                runner.run(game_loop.service.stop())
        except (StoreError, Refused) as error:
            fail(unformatted(str(error)), 1)


def _channel(title: Title) -> int:
    return crc32(title.name.encode())


def _typed_values(command: Command, words: Sequence[str]) -> dict[str, Any]:
    """Read `name=value` words, and give the others to the command's options in order."""
    params = {param.name: param for param in command.params}
    named = dict(word.split("=", 1) for word in words if "=" in word)
    loose = [word for word in words if "=" not in word]
    free = [name for name in params if name not in named]
    if loose and free:
        keep = len(free) - 1
        named |= dict(
            zip(free, [*loose[:keep], *filter(None, [" ".join(loose[keep:])])], strict=False)
        )
    values: dict[str, Any] = {}
    for typed_name, text in named.items():
        param = params.get(name := typed_name.lower().replace("-", "_"))
        if param is None or param.kind in (Kind.PERSON, Kind.ROLE, Kind.CHANNEL, Kind.FILE):
            raise Refused(f"There is no option `{name}` here. Try {', '.join(params)}.")
        try:
            flag, number = param.kind is Kind.FLAG, param.kind is Kind.NUMBER
            values[name] = FLAGS[text.lower()] if flag else int(text) if number else text
        except (KeyError, ValueError):
            raise Refused(f"`{name}` takes {'yes or no' if flag else 'a whole number'}.") from None
    return values


class _GameLoop:
    """Blocks on the keyboard between calls to the host, which has no clock running here."""

    def __init__(self, runner: asyncio.Runner, file: Path, style: BoardStyle) -> None:
        self._wait = runner.run
        self._style = style
        self.terminal = Terminal(Console(highlight=False))
        self.service = self._wait(Service.start(TITLES, file, self.terminal, Clock()))
        self._title = next(iter(TITLES.values()))
        self._table = 0

    def _caller(self, user: int) -> Caller:
        person = Person(user, self.terminal.names[user])
        return Caller(
            person,
            secrets.randbits(62),
            GUILD,
            _channel(self._title),
            locale=spoken(),
            server_locale=spoken(),
        )

    def _command(self, user: int, name: str, **values: Any) -> Reply:
        return self._wait(self.service.command(self._caller(user), name, values))

    def _press(self, user: int, address: Address, command: str) -> Reply:
        reply = self._wait(self.service.press(self._caller(user), address, command))
        if reply.form is None:
            return reply
        answers = self.terminal.ask(reply.form)
        return self._wait(
            self.service.submit(self._caller(user), address, reply.form.command, answers)
        )

    def _look(self) -> LoadedTable:
        return self._wait(read_table(self.service.host, self._table))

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
        self._title = title or (saved[-1].title if saved else self._title)
        old = next((s for s in saved if s.title is self._title), None)
        if old and old.started and not new:
            self._table = old.table.id
            self.terminal.names = {seat.user: seat.name for seat in old.table.seats if seat.user}
            self.terminal.console.print(says.RESUMING())
            return
        command = self.service.commands[f"new {self._title.name}"]
        if bare := [option for option in options if "=" not in option]:
            raise Refused(f"--set takes OPTION=VALUE, not {bare[0]}.")
        values |= _typed_values(command, options)
        values |= {"turn_time": "off", "seats": len(people) + values["computers"]}
        if old:
            self._wait(self._mark(old, Status.CLOSED))
        self.terminal.names = dict(enumerate(people, 1))
        opened = self._command(1, command.name, **values)
        table = self._wait(host.store.latest_table(_channel(self._title), OPEN))
        if table is None:
            if old:
                self._wait(self._mark(old, Status.PLAYING if old.started else Status.LOBBY))
            raise Refused(opened.screen.text.replace("`seats`", "The number of players"))
        self._table = table
        for user in range(2, len(people) + 1):
            self._press(user, Address(table), "/join")

    async def _mark(self, old: LoadedTable, status: Status) -> None:
        old.table.status, old.change = status, Change()
        await save(self.service.host, old)

    def run(self) -> None:
        for user in self.terminal.names:
            self._command(user, "prefs", board_style=self._style.value)
        self.terminal.console.print(says.HOW())
        user, reply = 0, None
        while (s := self._look()).table.status is Status.PLAYING:
            seat = s.table.seats[s.match.due[0]]
            assert seat.user is not None
            if seat.user != user:
                self._hand_over(reply, seat.name)
                user, reply = seat.user, None
            panel = reply or self._press(user, s.address, "/hand")
            if (reply := self._take_turn(user, s.match.turn, panel)) is None:
                self.terminal.console.print(says.SAVED())
                return
        self._show_only(reply or self._command(1, "board"))

    def _show_only(self, reply: Reply) -> None:
        self.terminal.show(reply.screen, reply.address, with_controls=False)

    def _hand_over(self, last_panel: Reply | None, name: str) -> None:
        if last_panel:
            self._show_only(last_panel)
        if len(self.terminal.names) > 1:
            input(f"\n{says.PASS_ON(name=name)} ")
            self.terminal.console.clear()

    def _take_turn(self, user: int, turn: int, panel: Reply) -> Reply | None:
        """Run a person's panel, and return it as it is after their turn, or None if they quit."""
        controls = self.terminal.show(panel.screen, panel.address)
        while (typed := input("> ").strip()).lower() not in ("q", "quit", "exit"):
            try:
                chosen = self._choose(user, typed, controls)
            except Refused as why:
                self.terminal.console.print(unformatted(str(why)), markup=False)
                continue
            if isinstance(chosen, list):
                controls = chosen
                continue
            s = self._look()
            if s.match.turn != turn or s.table.seat_of(user) not in s.match.due:
                return chosen
            if attached := chosen.screen.attachment:
                Path(attached.name).write_bytes(attached.data)
                chosen.screen.text += f"\n{says.SAVED_AS(file=attached.name)}"
            if chosen.placing is Placing.ASIDE or not chosen.screen.rows:
                self._show_only(chosen)
            else:
                controls = self.terminal.show(chosen.screen, chosen.address)
        return None

    def _choose(self, user: int, typed: str, controls: list[Control]) -> Reply | list[Control]:
        if not typed or typed.isdecimal():
            wanted = (
                c for n, c in enumerate(controls, 1) if (str(n) == typed if typed else c.suggested)
            )
            control = next(wanted, None)
            if control is None and not typed:
                return self._press(user, Address(self._table), "/panel")
            if control is None:
                raise Refused(says.PICK_A_NUMBER(most=len(controls)))
            if isinstance(control.does, Menu):
                return self.terminal.show_menu(control.does, control.address)
            return self._press(user, control.address, control.does)
        words = typed.removeprefix("/").split()
        for prefix in ([self._title.presenter.command], []):
            for size in (3, 2, 1):
                name = " ".join([*prefix, *words[:size]]).lower()
                if name in self.service.commands and name.split()[0] not in (
                    "new",
                    "leave",
                    "away",
                ):
                    values = _typed_values(self.service.commands[name], words[size:])
                    return self._command(user, name, **values)
        raise Refused(f"There is no such command. {says.HOW()}")
