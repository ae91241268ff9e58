"""Slash commands described as data, and the forgiving reading of what people type."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from engine.names import fold
from engine.notation import Action
from render.text import clip, listed, plain, quoted

T = TypeVar("T")
View = TypeVar("View")


class Refused(Exception):
    """A request that changes nothing. The message is markdown, and says why."""


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    FLAG = auto()
    DURATION = auto()
    """Typed as text; arrives in seconds."""
    SEAT = auto()
    """Typed as a player's name; arrives as a seat number."""
    PERSON = auto()
    ROLE = auto()
    CHANNEL = auto()
    FILE = auto()


class Choice(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True)
class Param:
    name: str
    description: str
    kind: Kind = Kind.TEXT
    required: bool = True
    choices: tuple[str, ...] = ()
    """The only values allowed, if they are always the same."""
    suggest: Callable[[Any], Iterable[Choice]] | None = None
    """Autocomplete, from the caller's view."""
    least: int = 0
    most: int = 1_000_000


@dataclass(frozen=True)
class Verb(Generic[View]):
    """A subcommand of a game. A name of two words puts it in a group."""

    name: str
    description: str
    read: Callable[..., Action]
    """Makes the action from the caller's view and the options given, by name."""
    params: tuple[Param, ...] = ()


def pick(typed: str, known: Mapping[str, T], what: str) -> T:
    """Find a name whatever its case and spacing, or by a part that only it has."""
    wanted = fold(typed)
    if typed in known:
        return known[typed]
    found = [name for name in known if fold(name) == wanted] or [
        name for name in known if wanted and wanted in fold(name)
    ]
    if found and all(known[name] == known[found[0]] for name in found):
        return known[found[0]]
    said = quoted(typed)
    if found:
        raise Refused(f"{said} could be {_either(found)}. Which {what} do you mean?")
    folded = {fold(name): name for name in known}
    if near := difflib.get_close_matches(wanted, folded, n=1):
        raise Refused(f"There is no {what} called {said}. Did you mean {plain(folded[near[0]])}?")
    advice = f" Try {_either(list(known))}." if known else ""
    raise Refused(f"There is no {what} called {said}.{advice}")


def _either(names: list[str]) -> str:
    return listed([plain(name) for name in names[:8]], "or")


def matching(typed: str, choices: Iterable[Choice]) -> list[Choice]:
    """Return the autocomplete entries that fit what has been typed so far."""
    wanted = fold(typed)
    found = [c for c in choices if wanted in fold(c.label) or wanted in fold(c.value)]
    return [Choice(clip(c.label, 100), c.value) for c in found[:25]]
