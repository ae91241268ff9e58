"""Shows each person their panel in turn, and does what they type."""

from itertools import product
from pathlib import Path

from bot.cli.saved_game import SavedGame
from bot.cli.terminal import Control
from bot.cli.typed_options import typed_options
from bot.host.messages import Address, Placing, Reply
from bot.host.tables.table import Status
from render.escaping import unformatted
from render.host import terminal as says
from render.host.tables.review import Reviewing
from render.screen import BoardStyle, Menu
from render.verbs import Refused

QUIT = ("q", "quit", "exit")
NOT_HERE = ("new", "leave", "away")


class GameLoop:
    def __init__(self, game: SavedGame) -> None:
        self._game = game
        self._terminal = game.terminal

    def run(self, style: BoardStyle) -> None:
        for user in self._terminal.names:
            self._game.command(user, "prefs", board_style=style.value)
        self._terminal.console.print(says.HOW())
        user, reply = 0, None
        while (s := self._game.look()).table.status is Status.PLAYING:
            seat = s.table.seats[s.match.due[0]]
            assert seat.user is not None
            if seat.user != user:
                self._hand_over(reply, seat.name)
                user, reply = seat.user, None
            panel = reply or self._game.press(user, s.address, "/hand")
            if (reply := self._take_turn(user, s.match.turn, panel)) is None:
                self._terminal.console.print(says.SAVED())
                return
        self._show_only(reply or self._game.command(1, "board"))
        if input(f"\n{says.REVIEW()} ").strip().lower() not in QUIT:
            self._review()

    def _review(self) -> None:
        """Show the first person's review, and then whichever page is picked."""
        reply = self._game.press(1, Address(self._game.table), str(Reviewing()))
        controls = self._terminal.show(reply.screen, reply.address)
        while (typed := input("> ").strip()).lower() not in ("", *QUIT):
            try:
                chosen = self._choose(1, typed, controls)
            except Refused as why:
                self._terminal.console.print(unformatted(str(why)), markup=False)
                continue
            if not isinstance(chosen, list):
                chosen = self._terminal.show(chosen.screen, chosen.address)
            controls = chosen

    def _show_only(self, reply: Reply) -> None:
        self._terminal.show(reply.screen, reply.address, with_controls=False)

    def _hand_over(self, last_panel: Reply | None, name: str) -> None:
        if last_panel:
            self._show_only(last_panel)
        if len(self._terminal.names) > 1:
            input(f"\n{says.PASS_ON(name=name)} ")
            self._terminal.console.clear()

    def _take_turn(self, user: int, turn: int, panel: Reply) -> Reply | None:
        """Run a person's panel, and return it as it is after their turn, or None if they quit."""
        controls = self._terminal.show(panel.screen, panel.address)
        while (typed := input("> ").strip()).lower() not in QUIT:
            try:
                chosen = self._choose(user, typed, controls)
            except Refused as why:
                self._terminal.console.print(unformatted(str(why)), markup=False)
                continue
            if isinstance(chosen, list):
                controls = chosen
                continue
            s = self._game.look()
            if s.match.turn != turn or s.table.seat_of(user) not in s.match.due:
                return chosen
            if attached := chosen.screen.attachment:
                Path(attached.name).write_bytes(attached.data)
                chosen.screen.text += f"\n{says.SAVED_AS(file=attached.name)}"
            if chosen.placing is Placing.ASIDE or not chosen.screen.rows:
                self._show_only(chosen)
            else:
                controls = self._terminal.show(chosen.screen, chosen.address)
        return None

    def _choose(self, user: int, typed: str, controls: list[Control]) -> Reply | list[Control]:
        if not typed or typed.isdecimal():
            wanted = (
                c for n, c in enumerate(controls, 1) if (str(n) == typed if typed else c.suggested)
            )
            control = next(wanted, None)
            if control is None and not typed:
                return self._game.press(user, Address(self._game.table), "/panel")
            if control is None:
                raise Refused(says.PICK_A_NUMBER(most=len(controls)))
            if isinstance(control.does, Menu):
                return self._terminal.show_menu(control.does, control.address)
            return self._game.press(user, control.address, control.does)
        return self._run_command(user, typed.removeprefix("/").split())

    def _run_command(self, user: int, words: list[str]) -> Reply:
        """Run the longest command that the words start with. The game's own need no prefix."""
        commands = self._game.service.commands
        for prefix, size in product(([self._game.title.presenter.command], []), (3, 2, 1)):
            name = " ".join([*prefix, *words[:size]]).lower()
            if name in commands and name.split()[0] not in NOT_HERE:
                return self._game.command(user, name, **typed_options(commands[name], words[size:]))
        raise Refused(f"There is no such command. {says.HOW()}")
