"""Slash commands described as data, and the forgiving reading of what people type."""

import difflib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from engine.names import as_typed, fold, spellings
from engine.notation import Action
from render.escaping import name_key, plain, quoted
from render.fitting import clip, length
from render.language import tr
from render.wording import listed

SUGGESTIONS = 25
SUGGESTION_LENGTH = 100

T = TypeVar("T")
View = TypeVar("View")


class Refused(Exception):
    """A request that changes nothing. It says why in markdown, which is worded when it is read."""

    def __init__(self, why: str | Callable[..., str], /, *given: object, **facts: object) -> None:
        self._why = partial(why, *given, **facts) if callable(why) else partial(str, why)

    def __str__(self) -> str:
        return self._why()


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


def called(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that are the whole of what was typed, and of those only the closest."""
    every = list(names)
    return (
        [name for name in every if name_key(name) == name_key(typed)]
        or [name for name in every if fold(name) == fold(typed) != ""]
        or [name for name in every if spellings(name) & spellings(typed) - {""}]
    )


def _holds(name: str, typed: str) -> bool:
    return any(part in whole for whole in spellings(name) for part in spellings(typed))


def pick(typed: str, known: Mapping[str, T], what: str) -> T:
    """Find a name whatever its case and spacing, or by a part that only it has."""
    wanted = as_typed(typed)
    if typed in known:
        return known[typed]
    found = called(typed, known) or [name for name in known if wanted and _holds(name, typed)]
    if found and all(known[name] == known[found[0]] for name in found):
        return known[found[0]]
    # A thing that has a name in two languages is spoken of by its first, which is the reader's.
    first = {name: next(n for n in known if known[n] == known[name]) for name in known}
    raise Refused(_why_not(quoted(typed), wanted, [first[name] for name in found], first, what))


def _why_not(typed: str, wanted: str, found: list[str], known: dict[str, str], what: str) -> str:
    if found:
        return tr(
            "{typed} could be {names}. Which {what} do you mean?",
            typed=typed,
            names=_either(found),
            what=what,
        )
    folded = {as_typed(name): first for name, first in known.items()}
    if near := difflib.get_close_matches(wanted, folded, n=1):
        return tr(
            "There is no {what} called {typed}. Did you mean {name}?",
            what=what,
            typed=typed,
            name=plain(folded[near[0]]),
        )
    if known:
        return tr(
            "There is no {what} called {typed}. Try {names}.",
            what=what,
            typed=typed,
            names=_either(known.values()),
        )
    return tr("There is no {what} called {typed}.", what=what, typed=typed)


def _either(names: Iterable[str]) -> str:
    return listed([plain(name) for name in islice(dict.fromkeys(names), 8)], "or")


def _labels(choices: list[Choice]) -> list[str]:
    """Return the labels as Discord shows them. Two that would look alike end in their values."""
    labels = [clip(" ".join(choice.label.split()), SUGGESTION_LENGTH) for choice in choices]
    meanings = set(zip(labels, (choice.value for choice in choices), strict=True))
    uses = Counter(label for label, _ in meanings)
    for n, choice in enumerate(choices):
        if uses[labels[n]] > 1:
            ending = f" ({clip(choice.value, SUGGESTION_LENGTH // 2)})"
            labels[n] = clip(labels[n], SUGGESTION_LENGTH - length(ending)) + ending
    return labels


def matching(typed: str, choices: Iterable[Choice]) -> list[Choice]:
    """Return the autocomplete entries that fit what has been typed so far."""
    every = list(choices)
    found = (
        Choice(label, choice.value)
        for label, choice in zip(_labels(every), every, strict=True)
        if label == typed or _holds(choice.label, typed) or _holds(choice.value, typed)
    )
    return list(islice(found, SUGGESTIONS))


def value_meant(typed: str, choices: Iterable[Choice]) -> str:
    """Return the value of the autocomplete entry with this label, or else what was typed."""
    every, said = list(choices), " ".join(typed.split())
    if any(choice.value == typed for choice in every):
        return typed
    meant = {c.value for label, c in zip(_labels(every), every, strict=True) if label == said}
    return meant.pop() if len(meant) == 1 else typed
