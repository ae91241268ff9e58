"""Reads packs: the boards, cards and prices of a game, as TOML."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Generic, TypeVar

import msgspec

from config import toml_text
from config.encoding import TextError, decode
from config.schema import Fault, choose, read_value
from config.spelling import LONGEST_QUOTE, quote, spelt
from config.translations import TRANSLATIONS, read_translations
from engine.pack import BasePack

Pack = TypeVar("Pack", bound=BasePack)

LARGEST_PACK = 256 * 1024
STANDARD = "standard"

_shape: Callable[[Any], msgspec.inspect.Type] = cache(msgspec.inspect.type_info)


class PackError(Exception):
    """What is wrong with a pack, in plain text that is not yet escaped for chat."""


@dataclass(frozen=True, eq=False)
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

    @cache  # noqa: B019 (each game has one format, which lasts as long as the program)
    def load(self, name: str = STANDARD) -> Pack:
        return read_pack(self.source(name).encode(), [self])[1]


def read_pack(data: bytes, formats: Sequence[PackFormat[Pack]]) -> tuple[PackFormat[Pack], Pack]:
    """Read a pack of whichever game it names, with its translations."""
    if len(data) > LARGEST_PACK:
        raise PackError(f"The file is too large: a pack is {LARGEST_PACK // 1024} KiB at most.")
    try:
        text = decode(data).replace("\xa0", " ")  # web pages indent with hard spaces
        table = toml_text.parse(text)
    except TextError as error:
        raise PackError(str(error)) from None
    try:
        form = _format_of(table, formats)
        given = table.pop(spelt(TRANSLATIONS, table) or TRANSLATIONS, {})
        fitted = read_value(table, _shape(form.pack_type))
        pack = form.check(msgspec.convert(fitted, form.pack_type))
        return form, pack.with_translations(read_translations(given, pack))
    except Fault as fault:
        raise PackError(_tell(fault, text)) from None
    except msgspec.ValidationError as error:  # a rule of the type's own, such as a pattern
        raise PackError(f"{error}.") from None


def _format_of(table: dict[str, Any], formats: Sequence[PackFormat[Pack]]) -> PackFormat[Pack]:
    games = [form.game for form in formats]
    game = table.get(spelt("game", table) or "game")
    if not isinstance(game, str):
        needed = " or ".join(f"game = {quote(name)}" for name in games)
        raise Fault(("game",), f"a pack must begin with {needed}")
    return formats[games.index(choose(("game",), game, games, "game"))]


def _tell(fault: Fault, text: str) -> str:
    """Say where and why, as in `Line 14, planets #3, square: ...`."""
    line = toml_text.line_of(text, fault.path)
    where = f"Line {line}" if line else "In the pack"
    for step in fault.path:
        if isinstance(step, int):
            where += f" #{step + 1}"
        else:
            bare = step.isidentifier() and len(step) <= LONGEST_QUOTE
            where += f", {step if bare else quote(step)}"
    return f"{where}: {fault.cause.rstrip('.')}" + ("" if fault.cause.endswith("?") else ".")
