"""What a player who leaves turns to their orders finds on coming back, through the host."""

import re

import pytest

from bot.host.clocks.clock import DAY
from bot.host.tables import history
from engine.match import Via
from engine.orion_trail.events import Befell
from tests.support.bare_host import bare_host
from tests.support.limits import controls, words_of

pytestmark = pytest.mark.parametrize("overlap", [False, True])


async def test_the_panel_tells_of_a_death_in_a_sealed_flight(tmp_path, errors, overlap):
    deaths = 0
    async with bare_host(tmp_path / "starhost.db", 1) as bare:
        await bare.open("orion-trail", bare.ann, bare.bob, overlap=overlap, difficulty="hard")
        await bare.command(bare.ann, "trail orders buy", fuel=0)
        while (t := await bare.table()).view(0).me.racing and t.match.due:
            first, this_round = t.match.length, t.match.state.round
            card = str(max(t.view(0).hand))
            replies = [await bare.command(bare.ann, "trail orders seal", card=card)]
            while (t := await bare.table()).match.state.round == this_round and t.match.due:
                played = await bare.play(bare.ann if 0 in t.match.due else bare.bob)
                replies += played if 0 in t.match.due else []
            replies.append(await bare.command(bare.ann, "hand") if t.match.due else replies.pop())
            events = [e for each in await history.read(t, first) for e in each.entry.events]
            dead = sum(e.lost.settlers for e in events if isinstance(e, Befell) and e.seat == 0)
            said = " ".join(reply.screen.text.split("**Keep it")[0] for reply in replies)
            told = re.search(r"[a-z]: −1 settler|settlers? died", re.sub(r"%: .*", "", said))
            assert bool(told) == bool(dead) or not t.match.due, said
            deaths += dead
    assert deaths


async def test_autoplay_misses_no_turn_and_can_be_stopped(bare, overlap):
    await bare.open("orion-trail", bare.ann, bare.bob, overlap=overlap, legs=3)
    page = await bare.choose(bare.ann, await bare.command(bare.ann, "orders"), "All orders")
    await bare.choose(bare.ann, page, "Autoplay every turn")
    while (t := await bare.table()).match.state.round < 4:
        assert list(t.match.due) == [1]
        await bare.play(bare.bob)
        await bare.wait(DAY / 2)
    log = await history.read(t, 0)
    assert {each.entry.via for each in log if each.entry.seat == 0} == {Via.ORDERS}
    assert t.table.seats[0].misses == 0
    page = await bare.choose(bare.ann, await bare.command(bare.ann, "orders"), "All orders")
    assert "play every turn" in words_of(page.screen)
    assert "Autoplay every turn" not in [control.label for control in controls(page.screen)]
    await bare.choose(bare.ann, page, "Stop autoplay")
    for _ in range(2):
        if 0 not in (await bare.table()).match.due:
            await bare.play(bare.bob)
    assert 0 in (await bare.table()).match.due


async def test_the_panel_totals_the_deaths_of_a_whole_absence(tmp_path, errors, overlap):
    async with bare_host(tmp_path / "starhost.db", 7) as bare:
        await bare.open("orion-trail", bare.ann, bare.bob, overlap=overlap, difficulty="hard")
        for player in (bare.ann, bare.bob):
            await bare.play(player)
        first = (await bare.table()).table.seats[0].seen
        for _ in range(6):
            if 1 in (await bare.table()).match.due:
                await bare.play(bare.bob)
            await bare.command(bare.mo, "minister commend", player="Bob", reason="A note")
            if 0 in (await bare.table()).match.due:
                await bare.wait(DAY + 1)
        unread = await history.unread(await bare.table(), 0, first)
        events = [e for each in unread for e in each.entry.events]
        dead = sum(e.lost.settlers for e in events if isinstance(e, Befell) and e.seat == 0)
        assert dead > 1
        assert f"In all, {dead} settlers died" in (await bare.command(bare.ann, "hand")).screen.text
