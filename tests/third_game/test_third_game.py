"""The host names no game: one that it has never met gets all of it."""

from contextlib import asynccontextmanager
from unittest import mock

import msgspec
import pytest

from bot.games import TITLES
from engine import export
from tests.bot.host.cast import attached, heard
from tests.bot.host.leagues.entrants import settle, threads
from tests.support.world import DAY, labels, open_world, primaries, text
from tests.third_game.pig import PIG

pytestmark = pytest.mark.usefixtures("errors", "slow_heartbeat")


@asynccontextmanager
async def hosting(folder):
    with mock.patch.dict(TITLES, pig=PIG):
        async with open_world(folder / "starhost.db") as world:
            yield world, *world.members("Ann", "Bob")


async def started(world, ann, bob):
    lobby = await world.slash(ann, "new pig")
    await world.press(bob, lobby, "Join")
    await world.press(ann, lobby, "Start")


async def test_it_is_played_from_its_lobby_to_a_rematch(tmp_path):
    async with hosting(tmp_path) as (world, ann, bob):
        lobby = await world.slash(ann, "new pig", rounds=3)
        assert "Farmyard" in text(lobby)
        await world.press(bob, lobby, "Join")
        settings = await world.pick(ann, await world.press(ann, lobby, "Settings"), "Live")
        settings = await world.pick(ann, settings, "Long")
        options = await world.press(ann, settings, "Options")
        assert "Doubled: on" in labels(await world.press(ann, options, "Doubled: off"))
        await world.press(ann, options, "Suggestions: off")
        await world.press(ann, lobby, "Start")
        assert "roll or bank" in text(world.last_post())
        assert "Wait for the die." in text(await world.slash(bob, "pig roll"))

        for label, said in {
            "Board": "Ann has 0",
            "Orders": "The pot is 0.",
            "Hint": "Six is enough.",
            "Rules": "A 1 loses the pot.",
            "Minister's desk": "Ann",
        }.items():
            more = await world.press(ann, await world.slash(ann, "hand"), "More")
            assert said in text(await world.press(ann, more, label))

        await world.play([ann, bob], turns=1)
        assert "Ann rolled" in text(await world.slash(bob, "hand"))
        await world.restart()
        await world.play([ann, bob])
        result = next(post for post in world.posts() if "Game over" in text(post))
        outcome = (await world.table()).match.outcome
        assert all(f"{score} points" in text(result) for score in outcome.scores)
        assert "Bob rolled" in text(await world.slash(bob, "log"))
        assert "pot" in text(await world.slash(ann, "minister ledger")).lower()
        assert b"pot" in attached(world, await world.slash(ann, "minister ledger", csv=True))
        assert "Pig" in text(await world.slash(ann, "stats"))

        assert "Ann" in text(await world.press(bob, result, "Details"))
        proof = await world.press(bob, await world.press(bob, result, "Details"), "Fair dice")
        file = attached(world, await world.press(bob, proof, "Export"))
        assert msgspec.json.decode(file)["options"] == {"rounds": 3, "doubled": True}
        assert export.verify(file, {"pig": PIG.game})[1].outcome == outcome
        await world.press(bob, result, "Rematch")
        assert (await world.table()).table.status == "lobby"


async def test_its_deadlines_and_the_ministers_powers_work(tmp_path):
    async with hosting(tmp_path) as (world, ann, bob):
        mo = world.member("Mo", manage_guild=True)
        await started(world, ann, bob)
        await world.wait(DAY + 60)
        assert await world.due([ann, bob]) == [bob]
        assert "Bob" in text(await world.slash(mo, "minister desk"))
        assert "Pig" in text(await world.slash(bob, "games"))
        turn, *_ = (await world.suggest(mo, "minister rewind", "turn")).values()
        asked = await world.slash(mo, "minister rewind", turn=turn, reason="Again")
        await world.press(mo, asked, "Confirm")
        await world.slash(mo, "minister resume")
        await world.slash(mo, "minister end", reason="Late")
        assert "Game over" in heard(world)


async def test_it_has_a_guided_game_and_a_button_on_the_standing_notice(tmp_path):
    async with hosting(tmp_path) as (world, ann, bob):
        offer = await world.slash(ann, "help")
        panel = await world.press(ann, offer, next(x for x in labels(offer) if "Pig" in x))
        assert "Roll, or bank the pot." in text(panel)
        while suggested := primaries(panel):
            panel = await world.press(ann, panel, suggested[0]["label"])
        assert "Game over" in text(panel)

        await world.slash(world.member("Mo", manage_guild=True), "server notice")
        notice = world.last_post()
        await world.press(bob, notice, next(x for x in labels(notice) if "Pig" in x))
        assert (await world.table(world.channel.threads[-1])).game is PIG.game


async def test_two_people_play_a_league_of_it(tmp_path):
    async with hosting(tmp_path) as (world, ann, bob):
        mo = world.member("Mo", manage_guild=True)
        await world.slash(mo, "league open", game="pig", name="Cup", rounds=1)
        notice = await world.slash(mo, "league settings pig", doubled=True)
        for player in (ann, bob):
            await world.press(player, notice, "Join")
        await world.press(mo, notice, "Start")
        await settle(world)
        (thread,) = await threads(world)
        await world.play([ann, bob], thread)
        await world.wait(DAY + 60)
        await settle(world)
        assert "Champion" in heard(world)


async def test_it_is_reviewed_by_playing_each_future_out(tmp_path):
    async with hosting(tmp_path) as (world, ann, bob):
        await started(world, ann, bob)
        for _ in range(2):  # Ann banks nothing, twice
            await world.slash(ann, "pig bank")
            await world.take_turn(bob)
        world.env.settle_timeout = 120
        result = next(post for post in world.posts() if "Game over" in text(post))
        page = await world.press(ann, result, "Review")
        assert "Your choices cost about" in text(page)
        page = await world.press(ann, page, "2 costly decisions")
        assert "**You chose:** bank" in text(page)
        assert "The pot is 0." in text(page)
        page = await world.pick(ann, await world.press(ann, page, "Try it"), "roll")
        assert "as good as any" in text(page)
