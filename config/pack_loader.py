"""Reads packs: the boards, cards and prices of a game, as TOML."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Generic, TypeVar

import msgspec

Pack = TypeVar("Pack")

LARGEST_PACK = 256 * 1024
STANDARD = "standard"


class PackError(Exception):
    """What is wrong with a pack, in plain text that is not yet escaped for chat."""


class Fault(Exception):
    """Raised by a game's checks. `path` leads to the value, as in ("planets", 2, "square")."""

    def __init__(self, path: Sequence[str | int], cause: str) -> None:
        super().__init__(cause)
        self.path = tuple(path)
        self.cause = cause


@dataclass(frozen=True)
class PackFormat(Generic[Pack]):
    """How one game's packs are read."""

    game: str
    pack_type: type[Pack]
    check: Callable[[Pack], Pack]
    """Raises Fault, or returns the pack with every reference spelt as its target is."""
    built_in: Mapping[str, Sequence[str]]
    """The files in config/packs that make up each shipped pack, by name."""

    def source(self, name: str = STANDARD) -> str:
        folder = resources.files("config") / "packs"
        return "\n".join((folder / file).read_text("utf-8") for file in self.built_in[name])

    def load(self, name: str = STANDARD) -> Pack:
        return read_pack(self.source(name).encode(), [self])[1]


def read_pack(data: bytes, formats: Sequence[PackFormat[Pack]]) -> tuple[PackFormat[Pack], Pack]:
    """Read a pack of whichever game its `game` key names."""
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
        form = next(form for form in formats if form.game == table.get("game"))
        return form, form.check(msgspec.convert(table, form.pack_type))
    except (ValueError, StopIteration, msgspec.ValidationError, Fault) as error:
        raise PackError(str(error)) from error


def choose(path: Sequence[str | int], typed: str, names: Sequence[str], what: str) -> str:
    """Return the name that a reference means, whatever its case, accents and spacing."""
    from engine.names import fold

    for name in names:
        if fold(name) == fold(typed):
            return name
    raise Fault(path, f"there is no {what} called {typed!r}")
