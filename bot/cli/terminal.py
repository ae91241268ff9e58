"""The host's screens in a terminal, with a number for every control."""

import re
from datetime import datetime
from typing import NamedTuple

from babel.dates import format_datetime
from rich.console import Console
from rich.text import Text

from bot.cli.offline_chat import OfflineChat
from bot.host.messages import Address, Letter, Moderators
from bot.host.people.person import Person
from render.escaping import ZERO_WIDTH
from render.forms import Form
from render.host import terminal as words
from render.language import locale, tr
from render.screen import Look, Menu, Screen

CHANNEL_ONLY = ("/dispute", "/rematch", "/leave", "/desk", "/prefs")


class Control(NamedTuple):
    address: Address
    does: str | Menu
    suggested: bool = False


class Terminal(OfflineChat):
    """Also the host's chat. The panel's recap tells all that the channel would hear."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.names: dict[int, str] = {}

    async def send(self, letter: Letter) -> None:
        pass

    async def member(self, guild: int, user: int) -> Person | None:
        return Person(user, self.names.get(user, ""))

    def moderators(self, guild: int, role: int | None) -> Moderators:
        return Moderators(None, None)

    def styled(self, markdown: str) -> Text:
        text = re.sub(
            r"<#\d+>(?: · )?|(?: in| en| em) <#\d+>|^```\n?|^## ", "", markdown, flags=re.MULTILINE
        )
        text = re.sub(r"<@(\d+)>", lambda found: self.names.get(int(found[1]), "?"), text)
        text = re.sub(r"<t:(\d+):\w>", lambda found: _local_time(int(found[1])), text)
        styled = Text()
        for line in text.replace(ZERO_WIDTH, "").splitlines():
            dim, bold = line.startswith("-# "), False
            for piece in re.findall(r"\\.|\*\*|[*`]|[^\\*`]+", line.removeprefix("-# ")):
                bold ^= piece == "**"
                if piece not in ("**", "*", "`"):
                    styled.append(
                        piece.removeprefix("\\"), "dim" if dim else "bold" if bold else ""
                    )
            styled.append("\n")
        return styled

    def show(self, screen: Screen, address: Address, with_controls: bool = True) -> list[Control]:
        self.console.rule(style="dim")
        self.console.print(self.styled(screen.text), end="")
        for note in screen.notes:
            self.console.print(Text(f"\n{note.title}", "underline"))
            self.console.print(self.styled(note.text), end="")
        entries: list[tuple[str, Control]] = []
        for row in screen.rows if with_controls else ():
            if isinstance(row, Menu):
                entries.append((row.prompt, Control(address, row)))
                continue
            entries += [
                (b.label, Control(address, b.command, b.look is Look.SUGGESTED))
                for b in row
                if b.look is not Look.LINK and not b.command.startswith(CHANNEL_ONLY)
            ]
        return self._numbered(entries)

    def ask(self, form: Form) -> dict[str, str]:
        """Ask for each field in turn. A choice is picked by its number."""
        answers = {}
        for field in form.fields:
            optional = "" if field.required else f" ({words.OPTIONAL()})"
            self.console.print(f"\n{field.description}{optional}", markup=False)
            for number, (label, _) in enumerate(field.choices, 1):
                self.console.print(f"{number:>3}  {label}", markup=False)
            values = {str(number): value for number, (_, value) in enumerate(field.choices, 1)}
            typed = input(f"{field.title}> ").strip()
            answers[field.name] = values.get(typed, typed)
        return answers

    def show_menu(self, menu: Menu, address: Address) -> list[Control]:
        entries = [
            (f"{o.label}  ({o.detail})" if o.detail else o.label, Control(address, o.command))
            for o in menu.options
        ]
        return self._numbered([*entries, (tr("Back"), Control(address, "/panel"))])

    def _numbered(self, entries: list[tuple[str, Control]]) -> list[Control]:
        self.console.print()
        first = next((control for _, control in entries if control.suggested), None)
        for number, (label, control) in enumerate(entries, 1):
            line = f"{number:>3}  {label}{'  [Enter]' if control is first else ''}"
            self.console.print(Text(line, "bold cyan" if control.suggested else ""))
        return [control for _, control in entries]


def _local_time(moment: int) -> str:
    return format_datetime(
        datetime.fromtimestamp(moment).astimezone(), "d MMM HH:mm", locale=locale()
    )
