"""Actions, and the one line of text that stands for each in buttons, logs and exports."""

import re
import shlex
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct, inspect

JOIN = " + "


def kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name.rpartition(".")[2]).lower()


class Action(Struct, frozen=True, tag=kebab):
    """Something done to a game. Fields are numbers, flags, text, or tuples of these."""


class MalformedAction(ValueError):
    """Text that is not an action of this game."""


@lru_cache(maxsize=4096)
def write(action: Action) -> str:
    """Return the action's notation, such as `move C7` or `buy 'Cold Chain'`."""
    words = [str(action.__struct_config__.tag)]
    words += (_word(value) for value in msgspec.structs.astuple(action))
    return shlex.join(words)


def write_all(actions: Iterable[Action]) -> str:
    """Return the notation of moves that one press makes, such as `accept + roll`."""
    return JOIN.join(map(write, actions))


def split_moves(text: str) -> list[str]:
    """Part what `write_all` joined. A plus inside a name is within quotes."""
    return re.split(r" \+ (?=(?:[^'\"]|'[^']*'|\"'\")*$)", text)


def _word(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(_word(item) for item in value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)


class Notation:
    """Reads the notation of a set of action types."""

    def __init__(self, *kinds: type[Action]) -> None:
        self._kinds = {kind.__struct_config__.tag: (kind, _fields(kind)) for kind in kinds}
        self.read = lru_cache(maxsize=1024)(self._read)

    def __contains__(self, action: Action) -> bool:
        known = self._kinds.get(action.__struct_config__.tag)
        return known is not None and known[0] is type(action)

    def _read(self, text: str) -> Action:
        try:
            verb, *words = shlex.split(text) if "'" in text else text.split(" ")
            kind, fields = self._kinds[verb]
            values: dict[str, Any] = {
                name: (word.split(",") if word else []) if is_tuple else word
                for (name, is_tuple), word in zip(fields, words, strict=True)
            }
            return msgspec.convert(values, kind, strict=False)
        except (KeyError, ValueError, msgspec.ValidationError) as error:
            raise MalformedAction(text) from error


def _fields(kind: type[Action]) -> list[tuple[str, bool]]:
    return [
        (field.name, isinstance(inspect.type_info(field.type), inspect.VarTupleType))
        for field in msgspec.structs.fields(kind)
    ]
