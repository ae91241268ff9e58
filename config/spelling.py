"""Finds the name that somebody meant, or says which was nearest."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from engine.names import fold

LONGEST_QUOTE = 40
MOST_LISTED = 8


def spelt(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that matches, whatever its case, accents and spacing."""
    return next((name for name in names if fold(name) == fold(typed)), None)


def quote(text: str) -> str:
    shown = "".join(c if c.isprintable() else "?" for c in text[:LONGEST_QUOTE])
    return f'"{shown}…"' if len(text) > LONGEST_QUOTE else f'"{shown}"'


def no_such(typed: str, names: Sequence[str], what: str) -> str:
    """Say that a name is unknown, with the nearest valid one or a short list of them all."""
    unknown = f"there is no {what} called {quote(typed)}"
    folded = {fold(name): name for name in names}
    cutoff = 0.6 if len(names) <= MOST_LISTED else 0
    if nearest := get_close_matches(fold(typed[:LONGEST_QUOTE]), folded, 1, cutoff):
        return f"{unknown}; the nearest is {quote(folded[nearest[0]])}"
    return f"{unknown}; choose from {', '.join(map(quote, names))}" if names else unknown
