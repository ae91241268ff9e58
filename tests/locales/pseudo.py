"""A language with no Latin letter, in which any English that is left stands out."""

import json
import re
from contextlib import contextmanager
from unittest import mock

from bot.games import TITLES
from bot.host.tables.table import COMPUTER_NAMES
from render import language
from render.screen import Menu
from tests.bot.host.monkey.server import JUDGE, Server
from tests.bot.host.monkey.typing_in import JUNK
from tests.support import limits

PSEUDO = "ru"
"""Its lists, units and dates from Babel have no Latin letter either."""
CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ",
)
KEPT = re.compile(r"(\{[^}]*\}|`[^`\n]*`|<[^<>\s]*>|\\n)")


def pseudo(message):
    parts = KEPT.split(message)
    return "".join(part if n % 2 else part.translate(CYRILLIC) for n, part in enumerate(parts))


@contextmanager
def only_in(folder):
    caches = (language.languages, language.language_for, language.catalogue)
    with mock.patch.object(language, "LOCALES", folder):
        for cached in caches:
            cached.cache_clear()
        yield
    for cached in caches:
        cached.cache_clear()


def everything_on(screen):
    prompts = [row.prompt for row in screen.rows if isinstance(row, Menu)]
    labels = [f"{c.label} {getattr(c, 'detail', '')}" for c in limits.controls(screen)]
    return "\n".join([limits.words_of(screen), *prompts, *labels])


def names():
    """What is the same in every language: people, planets, titles, and what was typed."""
    planets = [
        planet
        for title in TITLES.values()
        for name in title.packs.built_in
        for planet in getattr(title.packs.load(name), "square_of", ())
    ]
    people = [person.name for person in (*Server().people.values(), JUDGE)]
    titles = [title.presenter.title for title in TITLES.values()]
    typed = [*JUNK, "Fair play", "Time to finish", "Cup", "Zed", "It is shut", "W" * 32]
    fixed = ["starhost", "bot", "UTC", "English"]
    return set(
        re.findall("[A-Za-z]+", json.dumps([planets, people, titles, typed, fixed, COMPUTER_NAMES]))
    )


def assert_no_english(screens):
    known, english = names(), {}
    for screen in screens:
        bare = re.sub(
            r"`[^`\n]*`|<[^<>\s]*>|\(https://[^\s)]*\)|\b[0-9a-f]{12,}\b|“[^”]*”|\w+…|\w+/\S+",
            " ",
            everything_on(screen).replace("```", ""),
        )
        for line in bare.splitlines():
            for word in set(re.findall(r"[A-Za-z][a-z]{2,}", line)) - known:
                english.setdefault(word, line)
    assert not english, "\n".join(dict.fromkeys(english.values()))
