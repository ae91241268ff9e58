"""A message as the renderers describe it, for Discord or a terminal to show."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from engine.notation import Action, write_all
from render.fitting import clip

BUTTONS_IN_A_ROW = 5
MENU_OPTIONS = 25
LABEL = 80


class BoardStyle(StrEnum):
    EMOJI = "emoji"
    TEXT = "text"
    PROSE = "prose"


class Look(StrEnum):
    SUGGESTED = "suggested"
    """The one suggested move on a panel, or without suggestions each answer to its question."""
    PLAIN = "plain"
    GO = "go"
    DANGER = "danger"
    LINK = "link"
    """Its command is a web address, which the reader's own app opens."""


class Button(Struct, frozen=True, tag=True, omit_defaults=True):
    """`command` is an action's notation, or a host command that starts with a slash."""

    label: str
    command: str
    look: Look = Look.PLAIN
    emoji: str | None = None


class Option(Struct, frozen=True, omit_defaults=True):
    label: str
    command: str
    detail: str = ""
    emoji: str | None = None


class Picks(StrEnum):
    PEOPLE = "people"
    """One or more."""
    CHANNEL = "channel"
    """One that takes messages, or none. A role can be left out too."""
    ROLE = "role"


class Picker(Struct, frozen=True):
    """Choices that the chat lists from the server. The ids of those picked follow the command."""

    picks: Picks
    command: str
    present: int | None = None


class Menu(Struct, tag=True, omit_defaults=True):
    prompt: str
    options: list[Option]
    picker: Picker | None = None
    """In place of options."""
    present: str = ""
    """The command of an option that is shown as chosen."""


class Note(Struct):
    """A boxed passage under the text."""

    title: str
    text: str


class Attachment(Struct):
    name: str
    data: bytes


Row = list[Button] | Menu


class Screen(Struct, omit_defaults=True):
    """Text and notes are markdown. Labels, options and titles are shown as they are."""

    text: str = ""
    notes: list[Note] = []
    rows: list[Row] = []
    attachment: Attachment | None = None


def page(name: str = "") -> str:
    """Return the command that turns the panel to one of the game's pages."""
    return f"/panel {name}".rstrip()


def form(command: str) -> str:
    """Return the command that asks for a slash command's options in a form, and then runs it."""
    return f"/form {command}"


Does = Action | tuple[Action, ...] | str
"""Of several moves, all but the first are chores, and stop at one that has become a choice."""


def _command(does: Does) -> str:
    if isinstance(does, str):
        return does
    return write_all(does if isinstance(does, tuple) else [does])


@lru_cache(maxsize=4096)
def button(label: str, does: Does, look: Look = Look.PLAIN, emoji: str | None = None) -> Button:
    return Button(clip(label, LABEL), _command(does), look, emoji)


@lru_cache(maxsize=4096)
def option(label: str, does: Does, detail: str = "", emoji: str | None = None) -> Option:
    return Option(clip(label, 100), _command(does), clip(detail, 100), emoji)


def menu(prompt: str, options: Iterable[Option]) -> list[Row]:
    """Return as many menus as the options need: none if there are none."""
    every = list(options)
    if len(every) <= MENU_OPTIONS:
        return [Menu(prompt, every)] if every else []
    parts = [every[i : i + MENU_OPTIONS] for i in range(0, len(every), MENU_OPTIONS)]
    return [Menu(clip(f"{prompt} ({p[0].label} to {p[-1].label})", 150), p) for p in parts]


def button_rows(buttons: Sequence[Button]) -> list[Row]:
    step = BUTTONS_IN_A_ROW
    return [list(buttons[i : i + step]) for i in range(0, len(buttons), step)]
