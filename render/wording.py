"""Lists, ordinals, spans and times, in the reader's language."""

from collections.abc import Sequence
from functools import lru_cache

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal
from babel.units import format_unit

from render.language import Phrase, locale

_ORDINALS = {
    "one": Phrase("{number}st"),
    "two": Phrase("{number}nd"),
    "few": Phrase("{number}rd"),
    "other": Phrase("{number}th"),
}


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def listed(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    if joiner in ("and", "or"):
        return format_list(items, "or" if joiner == "or" else "standard", locale())
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def figure(value: float, decimals: int = 1) -> str:
    return format_decimal(round(value, decimals), locale=locale())


def signed_figure(value: float) -> str:
    return ("+" if value > 0 else "\N{MINUS SIGN}" if value else "") + figure(abs(value))


def ordinal(number: int) -> str:
    return _ORDINALS.get(locale().ordinal_form(number), _ORDINALS["other"])(number=number)


def duration(seconds: float, units: int = 2) -> str:
    """Say a length of time in its largest units."""
    left = round(seconds)
    parts = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        if left >= size and not (unit == "day" and left < 2 * size):
            parts.append(_amount(left // size, unit, locale()))
            left %= size
    return " ".join(parts[:units]) or _amount(0, "second", locale())


@lru_cache(maxsize=512)
def _amount(number: int, unit: str, locale: Locale) -> str:
    return format_unit(number, f"duration-{unit}", locale=locale)


def timestamp(moment: float, style: str = "R") -> str:
    """Return a time that each reader sees in their own zone."""
    return f"<t:{round(moment)}:{style}>"
