"""Whole messages, marked so that Babel can extract them, and worded in the reader's language."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale
from babel.numbers import format_decimal

from engine.pack import BasePack

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")
PACK, CHOICE, OPTION = "pack", "choice", "option"
"""The contexts of a pack's text, of an option's fixed value and of an option's name."""


_language = ContextVar("language", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(file.stem for file in LOCALES.glob("*.po"))


@lru_cache(maxsize=256)
def language_for(tag: str | None) -> str:
    """Return the language that serves a tag such as `es-419`, or English if none does."""
    wanted = (tag or "").replace("-", "_").lower()
    exact = (code for code in languages() if code.lower() == wanted)
    akin = (code for code in languages() if code.split("_")[0] == wanted.split("_")[0])
    return next(exact, None) or next(akin, ENGLISH)


@cache
def catalogue(language: str) -> NullTranslations:
    """Read a `.po` file, so that no build step stands between a translator and the bot."""
    if language == ENGLISH or language not in languages():
        return NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English needs neither

    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def spoken() -> str:
    return _language.get()


@cache
def locale_of(language: str) -> Locale:
    # British lists have no comma before "and".
    return Locale.parse("en_GB" if language == ENGLISH else language)


def locale() -> Locale:
    return locale_of(spoken())


def number(value: int) -> str:
    return _number(value, spoken())


@lru_cache(maxsize=4096)
def _number(value: int, language: str) -> str:
    return format_decimal(value, locale=locale_of(language))


def tr(message: str, /, **facts: object) -> str:
    """Word a message, and fill its `{placeholders}`."""
    return catalogue(spoken()).gettext(message).format(**facts)


def trn(one: str, many: str, n: int, /, **facts: object) -> str:
    """Word a message that depends on a number, which fills `{n}`."""
    return catalogue(spoken()).ngettext(one, many, n).format(n=number(n), **facts)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A message that is declared once, and worded whenever it is called."""

    message: str

    def __call__(self, **facts: object) -> str:
        return catalogue(spoken()).gettext(self.message).format(**facts)


def retold(english: str) -> str:
    """Word what was fixed in English before its reader was known, such as a description."""
    return catalogue(spoken()).gettext(english) if english else english


def own_name(language: str) -> str:
    """Name a language as its speakers do, since they may be able to read nothing else."""
    return (locale_of(language).get_language_name() or language).capitalize()


def choice(value: str) -> str:
    """Word one of an option's fixed values, such as `steady`."""
    if value in languages():
        return own_name(value)
    return catalogue(spoken()).pgettext(CHOICE, value)


def option_title(name: str) -> str:
    """Word an option's name, such as `quiet_hours`, as a form or a vote shows it."""
    return catalogue(spoken()).pgettext(OPTION, name.replace("_", " ").capitalize())


def local(pack: BasePack, text: str) -> str:
    """Word a pack's own text, such as a cargo or a card, which the rules know in one language."""
    own = pack.translations.get(spoken(), {})
    return own.get(text) or (catalogue(spoken()).pgettext(PACK, text) if text else text)
