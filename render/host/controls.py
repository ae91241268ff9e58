"""What the host's buttons and menus do. Each travels as `/tag arguments`, for ever."""

from functools import cache

import msgspec
from msgspec import Struct

from render.screen import Button, Look, Option, button, option

_ALSO_SENT_AS = {"pace": "lobby-pace"}


class Control(Struct, frozen=True):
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
    if (kind := _kinds().get(_ALSO_SENT_AS.get(name, name))) is None:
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


class Hand(Control, frozen=True, tag="hand"):
    pass


class Panel(Control, frozen=True, tag="panel"):
    page: str = ""


class Hint(Control, frozen=True, tag="hint"):
    pass


class More(Control, frozen=True, tag="more"):
    pass


class Votes(Control, frozen=True, tag="votes"):
    pass


class Undo(Control, frozen=True, tag="undo"):
    pass


class Board(Control, frozen=True, tag="board"):
    style: str = ""


class Log(Control, frozen=True, tag="log"):
    page: int = 0
    """0 for the latest."""
    part: int = 0
    """Of a page too long for one message: 0 for the last."""


class CatchUp(Control, frozen=True, tag="catch-up"):
    since: int
    """A public number of the log."""
    part: int = 1


class Rules(Control, frozen=True, tag="rules"):
    game: str = ""
    page: int = 1


class Export(Control, frozen=True, tag="export"):
    pass


class Games(Control, frozen=True, tag="games"):
    page: int = 1


class Open(Control, frozen=True, tag="open"):
    table: str


class NextTable(Control, frozen=True, tag="next-table"):
    pass


class Nudge(Control, frozen=True, tag="nudge"):
    pass


class Notices(Control, frozen=True, tag="notices"):
    pass


class TakeBack(Control, frozen=True, tag="back"):
    pass


class Retry(Control, frozen=True, tag="retry"):
    pass


class Leave(Control, frozen=True, tag="leave"):
    sure: str = ""


class Forget(Control, frozen=True, tag="forget"):
    pass


class Home(Control, frozen=True, tag="home"):
    pass


class Agree(Control, frozen=True, tag="agree"):
    number: int
    era: int = 0
    """Which restore of the database the number dates from, since one brings numbers back."""


class Object(Control, frozen=True, tag="object"):
    number: int
    era: int = 0


class Confirm(Control, frozen=True, tag="confirm"):
    number: int
    era: int = 0


class TakeSeat(Control, frozen=True, tag="seat"):
    answer: str
    table: str = ""
    """Its label, on a screen that belongs to no table."""


class UsePower(Control, frozen=True, tag="power"):
    name: str


class Dispute(Control, frozen=True, tag="dispute"):
    entry: str = ""


class Ledger(Control, frozen=True, tag="ledger"):
    page: str = ""
    """A number, `csv`, or nothing for the latest."""
    part: int = 0


class Join(Control, frozen=True, tag="join"):
    pass


class Part(Control, frozen=True, tag="part"):
    pass


class Computer(Control, frozen=True, tag="computer"):
    level: str = ""
    """With none, a computer is removed."""


class Start(Control, frozen=True, tag="start"):
    pass


class Keep(Control, frozen=True, tag="keep"):
    pass


class Repost(Control, frozen=True, tag="repost"):
    pass


class Rematch(Control, frozen=True, tag="rematch"):
    pass


class Guided(Control, frozen=True, tag="guided"):
    game: str


class Privacy(Control, frozen=True, tag="privacy"):
    pass


class Zone(Control, frozen=True, tag="zone"):
    zone: str


class Form(Control, frozen=True, tag="form"):
    command: str


class Dice(Control, frozen=True, tag="dice"):
    pass


class Desk(Control, frozen=True, tag="desk"):
    pass


class Briefing(Control, frozen=True, tag="briefing"):
    pass


class PickDecree(Control, frozen=True, tag="pick"):
    decree: str


class Prefs(Control, frozen=True, tag="prefs"):
    pass


class Style(Control, frozen=True, tag="style"):
    style: str


class Language(Control, frozen=True, tag="language"):
    language: str


class NewTable(Control, frozen=True, tag="new-table"):
    game: str
