"""Only games of five rounds or more are rated, and the race is charted to its end."""

import pytest

from bot.host.screens.result import result_of
from tests.bot.host.cast import begin, done, rows, skip

GAMES = ["star-truck", "orion-trail"]
LONG = {"star-truck": {"rounds": 20, "shift": 1}, "orion-trail": {"legs": 4}}


def rated(world):
    return {flag for (flag,) in rows(world, "SELECT rated FROM results")}


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("rounds", [4, 5])
async def test_a_game_played_out_is_rated_from_five_rounds(world, rounds, overlap):
    await begin(world, "star-truck", *world.members("Ann", "Bob"), rounds=rounds, overlap=overlap)
    await skip(world, 1000)
    assert rated(world) == {rounds >= 5}


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("played", "how"), [(4, "end"), (5, "end"), (4, "seat remove")])
async def test_a_round_that_a_ruling_cut_short_does_not_count(world, game, overlap, played, how):
    mo = world.member("Mo", manage_messages=True)
    await begin(world, game, *world.members("Ann", "Bob"), overlap=overlap, **LONG[game])
    while (await world.table()).round_of(None) <= played:
        await skip(world)
    await done(world, mo, how, **({} if how == "end" else {"player": "Bob"}))
    assert rated(world) == {played >= 5}


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("game", GAMES)
async def test_the_race_ends_with_the_standings_after_the_last_round(world, game, overlap):
    await begin(world, game, *world.members("Ann", "Bob"), overlap=overlap)
    await skip(world, 1000)
    s = await world.table()
    race, view = (await result_of(s)).race, s.view(None)
    if game == "star-truck":
        assert race[-1] == s.match.outcome.scores
    else:
        assert race[-1] == tuple(ship.position for ship in view.ships) != race[-2]
    assert len(race) == (2 if overlap and game == "star-truck" else view.round + 1)
