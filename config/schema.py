"""Fits what a person wrote to a msgspec type: forgiving about spelling, exact about faults."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from msgspec import inspect

from config.spelling import no_such, quote, spelt

Path = tuple[str | int, ...]

LARGEST_NUMBER = 10**9
"""The bound on a number whose type sets none."""

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Fault(Exception):
    """Raised by a game's checks. `path` leads to the value, as in ("planets", 2, "square")."""

    def __init__(self, path: Sequence[str | int], cause: str) -> None:
        super().__init__(cause)
        self.path = tuple(path)
        self.cause = cause


def choose(path: Sequence[str | int], typed: str, names: Sequence[str], what: str) -> str:
    """Return the name that a reference means, whatever its case, accents and spacing."""
    name = typed if typed in names else spelt(typed, names)
    if name is None:
        raise Fault(path, no_such(typed, names, what))
    return name


def read_value(value: Any, kind: inspect.Type, path: Path = ()) -> Any:
    """Return the value as msgspec.convert needs it, or raise Fault."""
    match kind, value:
        case inspect.Metadata(), _:
            return read_value(value, kind.type, path)
        case inspect.UnionType(), _:
            return _read_union(value, kind, path)
        case inspect.StructType(), dict():
            return _read_table(value, kind, path)
        case inspect.CollectionType(), list():
            _check_length(len(value), kind.min_length, kind.max_length, "entries", path)
            return [read_value(item, kind.item_type, (*path, n)) for n, item in enumerate(value)]
        case inspect.StrType(), str():
            text = " ".join(unicodedata.normalize("NFC", value).split())
            if _CONTROL.search(text):
                raise Fault(path, f"{quote(text)} holds a control character")
            _check_length(len(text), kind.min_length, kind.max_length, "characters", path)
            return text
        case inspect.EnumType() | inspect.LiteralType(), str():
            return choose(path, value, [str(choice) for choice in _choices(kind)], "choice")
        case inspect.IntType(), str() if value.removeprefix("-").isdigit():
            raise Fault(path, f"write the number {quote(value)} without quotes")
        case inspect.IntType(), float() if value.is_integer():
            return read_value(int(value), kind, path)
        case inspect.IntType(), int() if not isinstance(value, bool):
            if value in _numbers(kind):
                return value
        case (inspect.BoolType(), bool()) | (inspect.NoneType(), None):
            return value
    raise Fault(path, f"it must be {describe(kind)}, not {_found(value)}")


def describe(kind: inspect.Type) -> str:
    """Say what a type accepts, to follow `must be`."""
    match kind:
        case inspect.Metadata():
            return describe(kind.type)
        case inspect.UnionType():
            kinds = [one for one in kind.types if not isinstance(one, inspect.NoneType)]
            return " or ".join(dict.fromkeys(map(describe, kinds)))
        case inspect.IntType():
            numbers = _numbers(kind)
            steps = f" in steps of {numbers.step}" if numbers.step > 1 else ""
            return f"a whole number from {numbers[0]} to {numbers[-1]}{steps}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "text in quotes"
        case inspect.EnumType() | inspect.LiteralType():
            return "one of " + ", ".join(map(_found, _choices(kind)))
        case inspect.CollectionType():
            return "a list in [ ]"
        case _:
            return "a table of keys"


def _read_table(table: dict[str, Any], kind: inspect.StructType, path: Path) -> dict[str, Any]:
    kinds = {field.encode_name: field.type for field in kind.fields}
    spelling = {typed: choose((*path, typed), typed, list(kinds), "key") for typed in table}
    keys = {}
    for typed, key in spelling.items():
        if key in keys:
            raise Fault((*path, typed), f"the key {quote(key)} is given twice")
        keys[key] = table[typed]
    for field in kind.fields:
        if field.required and field.encode_name not in keys:
            raise Fault(path, f"the key {quote(field.encode_name)} is missing")
    return {key: read_value(value, kinds[key], (*path, key)) for key, value in keys.items()}


def _read_union(value: Any, kind: inspect.UnionType, path: Path) -> Any:
    faults = []
    for member in kind.types:
        try:
            return read_value(value, member, path)
        except Fault as fault:
            if not isinstance(member, inspect.NoneType):
                faults.append(fault)
    raise max(faults, key=lambda fault: len(fault.path))


def _check_length(length: int, least: int | None, most: int | None, unit: str, path: Path) -> None:
    if least is not None and least == most != length:
        raise Fault(path, f"it needs exactly {least} {unit}, and has {length}")
    if least is not None and length < least:
        too_few = f"it needs at least {least} {unit}, and has {length}"
        raise Fault(path, too_few if length else "it cannot be empty")
    if most is not None and length > most:
        raise Fault(path, f"it has {length} {unit}, and the most that fit is {most}")


def _choices(kind: inspect.EnumType | inspect.LiteralType) -> list[Any]:
    if isinstance(kind, inspect.EnumType):
        return [member.value for member in kind.cls]
    return list(kind.values)


def _numbers(kind: inspect.IntType) -> range:
    low = -LARGEST_NUMBER if kind.ge is None else kind.ge
    high, step = LARGEST_NUMBER if kind.le is None else kind.le, kind.multiple_of or 1
    return range(low + -low % step, high + 1, step)


def _found(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() if abs(value) > LARGEST_NUMBER:
            return "a number that large"
        case int() | float():
            return str(value)
        case str():
            return quote(value)
        case list():
            return "a list"
        case dict():
            return "a table"
        case _:
            return "a date or time"
