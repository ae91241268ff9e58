"""What the host's buttons and menus do. Each travels as `/name arguments`, for ever."""

from functools import cache

import msgspec
from msgspec import Struct

from engine.notation import kebab
from render.screen import Button, Look, Option, button, option


class Control(Struct, frozen=True, tag=kebab):
    """Arguments at their defaults are left off the end. The last one may hold spaces."""

    def __str__(self) -> str:
        values = list(msgspec.structs.astuple(self))
        defaults = list(self.__struct_defaults__)
        while defaults and values[-1] == defaults.pop():
            values.pop()
        return " ".join([f"/{self.__struct_config__.tag}", *map(str, values)])

    def button(self, label: str, look: Look = Look.PLAIN) -> Button:
        return button(label, str(self), look)

    def option(self, label: str, detail: str = "") -> Option:
        return option(label, str(self), detail)


def read_control(command: str) -> Control | None:
    """Return None for a command that is no control of this release."""
    name, _, rest = command.removeprefix("/").partition(" ")
    if (kind := _kinds().get(name)) is None:
        return None
    fields = kind.__struct_fields__
    words = rest.split(" ", len(fields) - 1) if rest and fields else []
    try:
        return msgspec.convert(dict(zip(fields, words, strict=False)), kind, strict=False)
    except msgspec.ValidationError:
        return None


@cache
def _kinds() -> dict[object, type[Control]]:
    return {kind.__struct_config__.tag: kind for kind in Control.__subclasses__()}


class Hand(Control, frozen=True):
    pass


class Panel(Control, frozen=True):
    page: str = ""


class Hint(Control, frozen=True):
    pass


class More(Control, frozen=True):
    pass


class Votes(Control, frozen=True):
    pass


class Undo(Control, frozen=True):
    pass


class Board(Control, frozen=True):
    style: str = ""


class Log(Control, frozen=True):
    page: int = 0
    """0 for the latest."""
    part: int = 0
    """Of a page too long for one message: 0 for the last."""


class CatchUp(Control, frozen=True):
    since: int
    """A public number of the log."""
    part: int = 1


class Rules(Control, frozen=True):
    game: str = ""
    page: int = 1


class Export(Control, frozen=True):
    pass


class Games(Control, frozen=True):
    page: int = 1


class Open(Control, frozen=True):
    table: str


class Notices(Control, frozen=True):
    pass


class TakeBack(Control, frozen=True, tag="back"):
    pass


class Retry(Control, frozen=True):
    pass


class Leave(Control, frozen=True):
    sure: str = ""


class Forget(Control, frozen=True):
    pass


class Home(Control, frozen=True):
    pass


class Agree(Control, frozen=True):
    number: int
    era: int = 0
    """Which restore of the database the number dates from, since one brings numbers back."""


class Object(Control, frozen=True):
    number: int
    era: int = 0


class Confirm(Control, frozen=True):
    number: int
    era: int = 0


class TakeSeat(Control, frozen=True, tag="seat"):
    answer: str


class UsePower(Control, frozen=True, tag="power"):
    name: str


class Dispute(Control, frozen=True):
    entry: str = ""


class Ledger(Control, frozen=True):
    page: str = ""
    """A number, `csv`, or nothing for the latest."""
    part: int = 0


class Join(Control, frozen=True):
    pass


class Part(Control, frozen=True):
    pass


class Computer(Control, frozen=True):
    level: str = ""
    """With none, a computer is removed."""


class Pace(Control, frozen=True):
    pace: str


class Overlap(Control, frozen=True):
    on: int


class Start(Control, frozen=True):
    pass


class Keep(Control, frozen=True):
    pass


class Repost(Control, frozen=True):
    pass


class Rematch(Control, frozen=True):
    pass


class Guided(Control, frozen=True):
    game: str


class Privacy(Control, frozen=True):
    pass


class Zone(Control, frozen=True):
    zone: str


class Form(Control, frozen=True):
    command: str


class Dice(Control, frozen=True):
    pass


class Desk(Control, frozen=True):
    pass


class Prefs(Control, frozen=True):
    pass


class Style(Control, frozen=True):
    style: str


class Language(Control, frozen=True):
    language: str


class NewTable(Control, frozen=True):
    game: str
