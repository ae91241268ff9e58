"""Entrants are named and treated alike at a league's tables and in its standings."""

import pytest

from tests.bot.host.leagues.entrants import begin_to_play, open_league, saved, settle, threads
from tests.support.world import DAY

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def test_a_table_keeps_the_leagues_names(world):
    cast = await open_league(world, ["Sam"] * 7)
    league = await saved(world)
    names = {league.entrants[number].user: name for number, name in league.names().items()}
    assert len(set(names.values())) == 7
    for thread in await threads(world):
        for user in (await world.table(thread)).table.people:
            await world.slash(cast.by_id[user], "hand", thread)
        assert all(s.name == names[s.user] for s in (await world.table(thread)).table.seats)


async def test_all_who_miss_the_last_two_deadlines_are_out(world):
    cast = await open_league(world, 3, rounds=1, game_rounds=12, overlap=True)
    (thread,) = await threads(world)
    await begin_to_play(world)
    await world.play(cast.players, thread, turns=3)
    await world.wait(6 * DAY)
    await settle(world)
    t, league = await world.table(thread), await saved(world)
    assert not t.match.due
    assert not league.playing
    assert not league.has_a_champion
