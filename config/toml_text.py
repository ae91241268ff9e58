"""TOML as editors save it: its syntax errors, and the line that a key is on."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from config.encoding import TextError
from engine.names import fold

DEEPEST = 16
LONGEST_WORD = 100
LONGEST_TEXT = 4000
MOST_TOKENS = 40_000
"""Half as many again as 500 cards with every key would take."""

# An unclosed string runs to the end, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""
      \#.*
    | "{3} (?: [^"\\] | \\[\s\S]? | "(?!"{2}) )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'{2}) )*+ '{0,5}
    | " (?: [^"\\\n] | \\.? )*+ "?
    | ' [^'\n]*+ '?
    | [\w+:-]+
    | \n\s*
    | [^ \t]
    """,
    re.VERBOSE,
)
_HINTS = (
    ("^```", "Remove the lines of backticks."),
    ("[“”„‘’]", "Use straight quotes round text, not curly ones."),
    (r"\\", "Write a backslash twice."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "Write true or false, in small letters."),
    (r"=\s*[^\W\d]", "Text goes in quotes."),
    (r"=\s*-?\d+[, ]\d", "Write numbers without commas or spaces."),
)


def parse(text: str) -> dict[str, Any]:
    _refuse_excess(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
    lines = text.rstrip().split("\n")
    digits = re.match(r"line (\d+)", place)
    number = min(int(digits[1]), len(lines)) if digits else len(lines)
    hint = next((f" {hint}" for sign, hint in _HINTS if re.search(sign, lines[number - 1])), "")
    if cause.startswith(("Cannot overwrite", "Duplicate")):
        cause, hint = "a key is given twice", " Is a [[heading]] missing above it?"
    elif cause.startswith("Illegal character '\\n'"):
        cause, hint = "the closing quote is missing", ""
    cause = cause[0].lower() + cause[1:LONGEST_WORD]
    raise TextError(f"Line {number}: this is not valid TOML: {cause}.{hint}")


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] != "#":
            yield "\n" if token[0] == "\n" else token, line
        line += token.count("\n")


def _refuse_excess(text: str) -> None:
    """Refuse what would be slow to parse or to normalise, or would overflow the stack."""
    brackets = dots = 0
    for number, (token, line) in enumerate(_tokens(text)):
        if number > MOST_TOKENS:
            raise TextError(f"Line {line}: the file has far more in it than any pack can.")
        brackets = max(0, brackets + (token in ("[", "{")) - (token in ("]", "}")))
        dots = 0 if token in ("\n", ",", "=") else dots + (token == ".")
        if max(brackets, dots) > DEEPEST:
            raise TextError(f"Line {line}: this is nested more than {DEEPEST} levels deep.")
        if token[0] in "\"'":
            if len(token) > LONGEST_TEXT:
                raise TextError(f"Line {line}: this text is far too long, or has no closing quote.")
        elif len(token) > LONGEST_WORD:
            raise TextError(f"Line {line}: a number or key here is far too long.")


def line_of(text: str, path: Sequence[str | int]) -> int | None:
    """Return the line of a value in valid TOML, or else of the nearest table that holds it."""
    lines = _Outline(text).lines
    folded = tuple(fold(step) if isinstance(step, str) else step for step in path)
    return next((lines[folded[:n]] for n in range(len(path), 0, -1) if folded[:n] in lines), None)


_Path = tuple[str | int, ...]


class _Outline:
    """Notes where each value begins, which tomllib does not tell."""

    def __init__(self, text: str) -> None:
        self.lines: dict[_Path, int] = {}
        self._ahead = [*_tokens(text), ("\n", 0)][::-1]
        self._last_of: dict[_Path, int] = {}
        table: _Path = ()
        while self._ahead:
            if self._take("["):
                table = self._heading()
            elif not self._take("\n"):
                self._value(self._key(table, "="))

    def _take(self, token: str) -> bool:
        found = self._ahead[-1][0] == token
        if found:
            self._ahead.pop()
        return found

    def _heading(self) -> _Path:
        repeats = self._take("[")
        line = self._ahead[-1][1]
        path = self._key((), "]")
        if repeats:
            self._take("]")
            self._last_of[path] = self._last_of.get(path, -1) + 1
            path += (self._last_of[path],)
            self.lines[path] = line
        return path

    def _key(self, path: _Path, end: str) -> _Path:
        while not self._take(end):
            token, line = self._ahead.pop()
            if token != ".":
                path += (self._last_of[path],) if path in self._last_of else ()
                path += (fold(token),)
                self.lines.setdefault(path, line)
        return path

    def _value(self, path: _Path) -> None:
        self.lines[path] = self._ahead[-1][1]
        if self._take("["):
            for index, _ in enumerate(self._items("]")):
                self._value((*path, index))
        elif self._take("{"):
            for _ in self._items("}"):
                self._value(self._key(path, "="))
        else:
            while self._ahead[-1][0] not in ("\n", ",", "]", "}"):
                self._ahead.pop()

    def _items(self, end: str) -> Iterator[None]:
        while not self._take(end):
            if not (self._take(",") or self._take("\n")):
                yield
