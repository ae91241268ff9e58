"""Dates, spans and hours, put from the reader's language into a few fixed English words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice, product
from typing import Literal

from babel.dates import get_day_names, get_month_names
from babel.units import format_unit

from engine.names import as_typed, spellings
from render.host import typed as words
from render.language import ENGLISH, locale_of, speaking, spoken

WEEKDAYS = [get_day_names(locale=ENGLISH)[n].lower() for n in range(7)]
MONTHS = [get_month_names(locale=ENGLISH)[n].lower() for n in range(1, 13)]
PARTS_OF_DAY = {"morning": 6, "afternoon": 12, "evening": 18, "night": 21}
"""The hour at which each begins."""

LONGEST_PHRASE = 4
MOST_WORDINGS = 32

_WORD = re.compile(r"([^\W\d_]+)")
_UNITS = ("second", "minute", "hour", "day", "week", "month")
_LENGTHS: tuple[Literal["short", "long"], ...] = ("short", "long")
# Understood in every language. A word that stands for itself means something else in another.
_ENGLISH = {
    "": "of|on",
    "a": "a|an",
    "am": "am",
    "pm": "pm",
    "at": "at|around",
    "back": "I'm back|now",
    "from": "between",
    "in": "for",
    "month": "months",
    "next": "coming",
    "noon": "midday",
    "oclock": "o'clock",
    "off": "none|never|no|turned off",
    "overmorrow": "day after tomorrow",
    "today night": "tonight",
    "tomorrow": "tmr|tmrw|tomorow|tommorow|tommorrow",
    "until": "till|til|to",
}


def in_english(typed: str, dates: bool = False) -> list[str]:
    """Return each wording that the text may have: `dez` is ten, and December."""
    known = _glossary(spoken(), dates)
    text = re.sub(r"(?<=[^\W\d_])\.", " ", unicodedata.normalize("NFC", typed).casefold())
    pieces = _WORD.split(" ".join(text.split()))  # words stand at the odd places
    meanings, at = [[pieces[0]]], 1
    while at < len(pieces):
        end, meant = max(_phrases(pieces, at, known), default=(at, [pieces[at]]))
        meanings += [meant, [pieces[end + 1]]]
        at = end + 2
    return [" ".join("".join(each).split()) for each in islice(product(*meanings), MOST_WORDINGS)]


def says(typed: str, word: str) -> bool:
    """Say whether the whole text means `off`, or `back`."""
    return word in in_english(typed) or (word, typed.strip()) == ("off", "0")


def _phrases(
    pieces: list[str], start: int, known: Mapping[str, list[str]]
) -> Iterator[tuple[int, list[str]]]:
    """Yield where each known phrase that starts here ends, and what it means."""
    for end in range(start, len(pieces), 2)[:LONGEST_PHRASE]:
        if meant := known.get(as_typed("".join(pieces[start : end + 1]))):
            yield end, meant
        if pieces[end + 1] not in (" ", "-", "'", "’"):
            return


@cache
def _glossary(language: str, dates: bool) -> Mapping[str, list[str]]:
    entries = [(word, meant) for meant, said in _ENGLISH.items() for word in said.split("|")]
    if dates:
        entries += [(name[:n], name) for name in WEEKDAYS + MONTHS for n in range(3, len(name) + 1)]
    if language != ENGLISH:
        with speaking(language):
            entries += [*_translated(), *_units(language), *(_calendar(language) if dates else ())]
    # After a day, `Morgen` and `mañana` are the morning. German writes the two as one word.
    days = [entry for entry in entries if entry[1] in ("this", "today", *WEEKDAYS)]
    parts = [entry for entry in entries if entry[1] in (*PARTS_OF_DAY, "noon")]
    entries += [(day + part, f"{a} {b}") for (day, a), (part, b) in product(days, parts)]
    known = defaultdict(set)
    for word, meant in entries:
        for spelling in spellings(word):
            known[spelling].add(meant)
    return {
        word: ["tomorrow"] if "tomorrow" in meant else sorted(meant)
        for word, meant in known.items()
    }


def _translated() -> Iterator[tuple[str, str]]:
    lists = [(meant, phrase()) for meant, phrase in words.TYPED_WORDS.items()]
    lists += [(str(n), said) for n, said in enumerate(words.TYPED_NUMBERS().split(","), 1)]
    return ((word, meant) for meant, said in lists for word in said.split("|"))


def _units(language: str) -> Iterator[tuple[str, str]]:
    for unit, length, n in product(_UNITS, _LENGTHS, (1, 2)):
        said = format_unit(n, f"duration-{unit}", length, locale=locale_of(language))
        if len(word := as_typed(said.lstrip("12"))) > 2:  # `m` is a month in some, and `h` safe
            yield from ((word, unit), (f"{word}n", unit))  # as in `in drei Tagen`


def _calendar(language: str) -> Iterator[tuple[str, str]]:
    theirs = locale_of(language)
    for width in ("abbreviated", "wide"):
        for n, name in get_day_names(width, locale=theirs).items():
            yield from ((name, WEEKDAYS[n]), (name.partition("-")[0], WEEKDAYS[n]))
        for n, name in get_month_names(width, locale=theirs).items():
            yield from ((name, MONTHS[n - 1]), (name[:3], MONTHS[n - 1]))
