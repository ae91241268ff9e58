"""Whole games, a league and every power, in a pseudo-language and in each real one."""

import re
from dataclasses import replace
from unittest import mock

import pytest

from bot.games import TITLES
from bot.host.clocks.clock import DAY
from bot.host.minister.powers.catalogue import powers_of
from render import language
from render.screen import Button
from tests.bot.host.monkey import monkey
from tests.bot.host.monkey.server import CHANNELS, JUDGE, Server
from tests.bot.host.monkey.typing_in import value_for
from tests.locales.pseudo import PSEUDO, assert_no_english, only_in
from tests.support import limits

STEPS = 140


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


@pytest.mark.parametrize("seed", range(4))
async def test_no_sentence_bypasses_the_catalogues(tmp_path, pseudo_locales, seed):
    with only_in(pseudo_locales):
        screens = await screens_in(PSEUDO, tmp_path, seed)
    assert len(screens) > 300
    assert_no_english(screens)


@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("tag", ["de", "es-419", "pt-BR"])
async def test_every_screen_fits_with_no_label_cut_short(tmp_path, tag, seed):
    screens = await screens_in(tag, tmp_path, seed)  # which checks Discord's limits
    buttons = {c.label for s in screens for c in limits.controls(s) if isinstance(c, Button)}
    assert language.catalogue(language.language_for(tag)).gettext("My panel") in buttons - {
        "My panel"
    }
    assert [label for label in buttons if len(label) >= 80] == []
