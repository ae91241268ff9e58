"""Whole games, a league and every power, in a pseudo-language and in each real one."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.games import TITLES
from bot.host.clocks.clock import DAY
from bot.host.minister.powers.catalogue import powers_of
from bot.host.tables.table import COMPUTER_NAMES
from render import language
from render.screen import Button, Menu
from tests.bot.host.monkey import monkey
from tests.bot.host.monkey.server import CHANNELS, JUDGE, Server
from tests.bot.host.monkey.typing_in import JUNK, value_for
from tests.locales.messages import template
from tests.support import limits

PSEUDO = "ru"
"""Its lists, units and dates from Babel have no Latin letter either."""
CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ",
)
KEPT = re.compile(r"(\{[^}]*\}|`[^`\n]*`|<[^<>\s]*>|\\n)")
STEPS = 120


def pseudo(message):
    parts = KEPT.split(message)
    return "".join(part if n % 2 else part.translate(CYRILLIC) for n, part in enumerate(parts))


@pytest.fixture(scope="module")
def pseudo_locales(tmp_path_factory):
    folder, catalog = tmp_path_factory.mktemp("locales"), Catalog(PSEUDO, fuzzy=False)
    for message in filter(lambda message: message.id, template()):
        words = message.id
        if message.pluralizable:
            catalog.add(words, (pseudo(words[1]),) * catalog.num_plurals)
        else:
            catalog.add(words, pseudo(words), context=message.context)
    with (folder / f"{PSEUDO}.po").open("wb") as file:
        write_po(file, catalog)
    return folder


@contextmanager
def only_in(folder):
    caches = (language.languages, language.language_for, language.catalogue)
    with mock.patch.object(language, "LOCALES", folder):
        for cached in caches:
            cached.cache_clear()
        yield
    for cached in caches:
        cached.cache_clear()


class Reader(monkey.Monkey):
    """Keeps every screen. It first uses each power and plays a league, and picks no language."""

    screens = []  # noqa: RUF012

    def _see(self, screen, *where):
        self.screens.append(screen)
        return super()._see(screen, *where)

    async def command(self, caller, name, given):
        given = {option: value for option, value in given.items() if option != "language"}
        return await super().command(caller, name, given)

    async def press(self, caller, address, command):
        chooses = re.match(r"/\S*language ", command)
        return await super().press(caller, address, "/hand" if chooses else command)

    async def start(self):
        await super().start()
        if not self.tally:
            await self.use_every_power()
            await self.play_a_league()

    async def use_every_power(self):
        last = ("seat replace", "seat remove", "table move", "end", "verdict")
        powers = [*(name for name in powers_of([TITLES[self.game]]) if name not in last), *last]
        await self._open_table()
        for name in powers:
            for t in self._playing():
                await self._rule(t, "resume")
                await self._play(self.tables[t.table.id], 6)
            channel = next(iter(self.tables.values())).table.channel
            caller, command = (
                self.server.caller(JUDGE, channel),
                self.service.commands[f"minister {name}"],
            )
            given = {
                p.name: await value_for(self, caller, command, p)
                for p in command.params
                if p.required
            }
            await self.command(caller, command.name, given | {"reason": "Fair play"})
            assert self.tally[command.name]

    async def play_a_league(self):
        def caller(person):
            return self.server.caller(person, CHANNELS[1])

        settings = {"game": self.game, "name": "Cup", "rounds": 1}
        notice = await self.command(caller(JUDGE), "league open", settings)
        join, start = (
            next(c.command for c in limits.controls(notice.screen) if verb in c.command)
            for verb in ("join", "start")
        )
        for person in self.members()[:3]:
            await self.press(caller(person), notice.address, join)
        await self.press(caller(JUDGE), notice.address, start)
        for _ in range(12):
            await self.command(caller(JUDGE), "league standings", {})
            await self.clock.run(2 * DAY, self.host.tasks)
            await self.settle()


async def screens_in(tag, folder, seed):
    make_caller = Server.caller

    def caller(server, person, channel):
        return replace(make_caller(server, person, channel), locale=tag, server_locale=tag)

    with (
        mock.patch.object(monkey, "Monkey", Reader),
        mock.patch.object(Reader, "screens", []),
        mock.patch.object(Server, "caller", caller),
    ):
        await monkey.run(folder, seed, STEPS)
        return Reader.screens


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


@pytest.mark.parametrize("seed", range(4))
async def test_no_sentence_bypasses_the_catalogues(tmp_path, pseudo_locales, seed):
    with only_in(pseudo_locales):
        screens = await screens_in(PSEUDO, tmp_path, seed)
    known, english = names(), {}
    for screen in screens:
        bare = re.sub(
            r"`[^`\n]*`|<[^<>\s]*>|\b[0-9a-f]{12,}\b|“[^”]*”|\w+…|\w+/\S+",
            " ",
            everything_on(screen).replace("```", ""),
        )
        for line in bare.splitlines():
            for word in set(re.findall(r"[A-Za-z][a-z]{2,}", line)) - known:
                english.setdefault(word, line)
    assert len(screens) > 300
    assert not english, "\n".join(dict.fromkeys(english.values()))


@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("tag", ["de", "es-419", "pt-BR"])
async def test_every_screen_fits_with_no_label_cut_short(tmp_path, tag, seed):
    screens = await screens_in(tag, tmp_path, seed)  # which checks Discord's limits
    buttons = {c.label for s in screens for c in limits.controls(s) if isinstance(c, Button)}
    assert language.catalogue(language.language_for(tag)).gettext("My panel") in buttons - {
        "My panel"
    }
    assert [label for label in buttons if len(label) >= 80] == []
