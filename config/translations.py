"""Reads a pack's own translations, and ties each to a text that the pack really has."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import inspect

from config.schema import Fault, Path, read_value
from config.spelling import no_such, quote
from engine.names import fold
from engine.pack import Translations

TRANSLATIONS = "translations"

_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")


def read_translations(given: object, pack: object) -> Translations:
    """Return them by language, then by the text as the pack spells it, or raise Fault."""
    if not (isinstance(given, dict) and all(isinstance(t, dict) for t in given.values())):
        raise Fault((TRANSLATIONS,), "give a table for each language, such as [translations.de]")
    if not given:
        return {}
    texts = dict.fromkeys(text for text in _texts(msgspec.to_builtins(pack)) if fold(text))
    folded = {fold(text): text for text in texts}
    read: dict[str, dict[str, str]] = {}
    for language, entries in given.items():
        if not _LANGUAGE_CODE.fullmatch(language):
            raise Fault((TRANSLATIONS, language), "name a language by its code, such as de")
        own = read[language] = {}
        for typed, translated in entries.items():
            path = (TRANSLATIONS, language, typed)
            text = typed if typed in texts else folded.get(fold(typed))
            if text is None:
                raise Fault(path, no_such(typed, list(texts), "text"))
            if text in own:
                raise Fault(path, f"{quote(text)} is translated twice")
            own[text] = _fitted(translated, text, path)
    return read


def _fitted(translated: object, text: str, path: Path) -> str:
    """Keep a translation within the room that the screens leave for its text."""
    if not (isinstance(translated, str) and translated.strip()):
        raise Fault(path, "give its translation, in quotes")
    line: str = read_value(translated, inspect.StrType(), path)
    if len(line) > (most := len(text) * 3 // 2 + 10):
        raise Fault(path, f"this translation can be {most} characters at most")
    return line


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
