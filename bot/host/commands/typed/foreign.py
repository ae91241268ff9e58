"""Dates and spans typed in the reader's language, put word for word into English."""

import re
from collections.abc import Iterator
from functools import cache

from babel.dates import get_date_format, get_day_names, get_month_names
from babel.units import format_unit

from engine.names import fold
from render.host import typed as words
from render.language import ENGLISH, locale, locale_of, speaking, spoken

_WORD = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)?)")
_UNITS = ("second", "minute", "hour", "day", "week", "month")


def in_english(typed: str, dates: bool = False, hours: bool = False) -> str:
    """English is left as it is, so it is understood in every language."""
    text = " ".join(typed.lower().split())
    if spoken() == ENGLISH or "<t:" in text:
        return text
    known, numbers = _glossary(spoken(), dates, hours)
    pieces = _WORD.split(text)  # words stand at the odd places

    def meaning(n: int) -> str:
        word, following = fold(pieces[n]), fold("".join(pieces[n + 2 : n + 3]))
        before_a_unit = (
            pieces[n + 1] == " " and known.get(following, following).rstrip("s") in _UNITS
        )
        if word in numbers and (before_a_unit or word not in known):  # dez is ten, and December
            return numbers[word]
        if (word == "a" and (before_a_unit or pieces[n + 1] == ".")) or word not in known:
            return pieces[n]
        # As in `dia 3`, where the day is no length of time.
        names_a_date = known[word] == "day" and n == 1 and not pieces[0] and pieces[2].strip()
        return "" if names_a_date else known[word]

    english = "".join(meaning(n) if n % 2 else piece for n, piece in enumerate(pieces))
    english = re.sub(r"\b(until|from) (?:until|at|to)\b", r"\1", " ".join(english.split()))
    return re.sub(r"\bat (\d\d?)$", r"at \1:00", english) if dates else english


def day_comes_first() -> bool:
    """Say whether `3.1.` is sure to be in January. Those who write English disagree."""
    pattern = get_date_format("short", locale()).pattern
    return spoken() != ENGLISH and pattern.index("d") < pattern.index("M")


@cache
def _glossary(language: str, dates: bool, hours: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Return words and numbers. Later entries win, so a whole word outranks an abbreviation."""
    with speaking(language):
        entries = [*_units(language), *(_calendar(language) if dates else ())]
        for english, phrase in (words.TYPED_WORDS | (words.TYPED_HOURS if hours else {})).items():
            entries += [(word, english) for word in phrase().split("|")]
        counted = enumerate(words.TYPED_NUMBERS().split(","), 1)
    numbers = {fold(word): str(n) for n, spellings in counted for word in spellings.split("|")}
    return {fold(word): english for word, english in entries}, numbers


def _units(language: str) -> Iterator[tuple[str, str]]:
    for unit in _UNITS:
        for length in ("short", "long"):
            for n in (1, 2):
                said = format_unit(n, f"duration-{unit}", length, locale=locale_of(language))
                if len(word := fold(said.lstrip("12"))) > 2:  # `m` is a month in some, and `h` safe
                    yield from ((word, unit), (f"{word}n", unit))  # as in `in drei Tagen`


def _calendar(language: str) -> Iterator[tuple[str, str]]:
    theirs = locale_of(language)
    for width in ("abbreviated", "wide"):
        for names in (get_day_names, get_month_names):
            english = names("wide", locale=ENGLISH)
            for key, name in names(width, locale=theirs).items():
                meaning = english[key].lower()
                yield from ((name, meaning), (name.partition("-")[0], meaning))
