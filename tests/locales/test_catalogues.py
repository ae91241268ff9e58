"""Every catalogue is whole and current, and every marked message is given what it asks for."""

import ast
import re

import pytest

from render.language import ENGLISH, languages
from tests.locales.__main__ import read
from tests.locales.messages import MARKS, ROOT, marked_calls, placeholders, template

TRANSLATED = [language for language in languages() if language != ENGLISH]


@pytest.fixture(scope="module")
def current():
    return {(message.context, message.id) for message in template() if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def commands_in(message):
    return sorted(re.findall(r"`(/[a-z-]+)", message))


def test_three_languages_ship_with_their_glossaries():
    assert {"de", "es", "pt_BR"} <= set(TRANSLATED)
    assert all((ROOT / f"render/locales/{code}.glossary.md").exists() for code in TRANSLATED)


def test_each_call_fills_exactly_its_placeholders():
    checked = 0
    for path, call in marked_calls():
        name, given = call.func.id, {keyword.arg for keyword in call.keywords}
        messages = [ast.literal_eval(each) for each in call.args[: MARKS[name]]]
        if name != "Phrase" and None not in given:
            wanted = set().union(*map(placeholders, messages)) - ({"n"} if name == "trn" else set())
            assert wanted <= given, f"{path}:{call.lineno}"
            checked += 1
    assert checked > 500


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_message_is_missing_or_stale(language, current):
    messages = [message for message in read(language) if message.id]
    assert {(m.context, m.id) for m in messages} ^ current == set(), "run make locales"
    assert [m.id for m in messages if m.fuzzy or not all(forms(m.string))] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_keeps_its_placeholders_commands_and_room(language):
    faults = []
    for message in (m for m in read(language) if m.id and not m.context):
        english = forms(message.id)[-1]
        spare = {"n"} if message.pluralizable else set()
        for translated in forms(message.string):
            same = placeholders(translated) - spare == placeholders(english) - spare
            marked = translated.startswith("-# ") == english.startswith("-# ")
            fits = not message.auto_comments or len(translated) <= 100
            if not (same and marked and fits and commands_in(translated) == commands_in(english)):
                faults.append((english, translated))
    assert faults == []
