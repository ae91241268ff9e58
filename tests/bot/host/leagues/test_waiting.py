"""No league waits for ever, or in silence."""

from random import Random
from unittest import mock

import discord
import pytest

from bot.host.leagues import draw
from bot.host.leagues.league import Stage
from bot.host.tables.parts import Pause
from tests.bot.host.cast import heard, rows, skip
from tests.bot.host.leagues.entrants import (
    begin_to_play,
    decide,
    open_league,
    people_at,
    saved,
    settle,
    threads,
)
from tests.bot.store.tables import sql
from tests.support.world import DAY, HOUR, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")
CUP = {"game": "star-truck", "name": "Cup", "rounds": 1}


async def drop_out(world, who):
    await world.press(who, await world.slash(who, "league leave"), "Leave the league")
    await settle(world)


async def test_a_channel_that_can_have_no_threads_is_refused_at_the_door_and_at_start(world):
    cast = await open_league(world, 2, start=False)
    denied = {world.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    bare = world.guild.create_text_channel("bare", overwrites=denied)
    with mock.patch.object(world.host.chat, "thread_trouble", return_value="Give me a thing."):
        assert "Give me a thing." in text(await world.press(cast.mo, cast.notice, "Start"))
    assert "Create Public Threads" in text(await world.slash(cast.mo, "league open", bare, **CUP))
    assert (await saved(world)).stage is Stage.ENTRIES
    assert len(rows(world, "SELECT id FROM leagues")) == 1


async def test_a_rounds_time_runs_from_when_each_table_opens(world):
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=5)
    await open_league(world, 2, round_time="20m", turn_time="off")
    await world.wait(26 * 60)
    [thread] = await threads(world)
    await world.wait(18 * 60)
    assert (await world.table(thread)).match.due
    await world.wait(2 * 60)
    assert "out of time" in heard(world, at=thread)


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_table_whose_players_have_vanished_waits_one_more_turn_time(world, comes_back):
    cast = await open_league(world, 2, rounds=1, turn_time="2h", game_rounds=30, overlap=True)
    [thread], ann = await threads(world), cast.players[0]
    await world.wait(4 * HOUR + 60)
    assert heard(world, at=thread).count("Nobody is playing here") == 1
    if comes_back:
        await world.press(ann, await world.slash(ann, "hand", thread), "Take my seat back")
    await world.wait(2 * HOUR - 120)
    assert (await world.table(thread)).match.due
    if comes_back:
        await skip(world, at=thread)
    await world.wait(180)
    assert bool((await world.table(thread)).match.due) == comes_back
    assert ("Everybody is out of **Cup**, so nobody wins" in heard(world)) != comes_back


@pytest.mark.parametrize("mode", ["autopilot", "hold"])
@pytest.mark.parametrize(("until", "ended"), [("5 days", False), ("12 days", True)])
async def test_only_being_away_beyond_the_round_deserts_a_table(world, mode, until, ended):
    cast = await open_league(world, 2, game_rounds=30, overlap=True)
    [thread] = await threads(world)
    for player in cast.players:
        await world.slash(player, "away", until=until, mode=mode)
    await world.wait(2 * DAY + 60)
    assert ("Nobody came back" in heard(world, at=thread)) == ended
    assert len((await saved(world)).playing) == 2


async def test_a_league_that_everybody_left_crowns_nobody(world):
    cast = await open_league(world, 5)
    finished, playing = await threads(world)
    await decide(world, cast, finished)
    for player in await people_at(world, cast, finished) + await people_at(world, cast, playing):
        await drop_out(world, player)
    said = heard(world) + text(await world.slash(cast.mo, "league standings"))
    assert (said.count("Everybody is out"), said.count("Champion")) == (2, 0)
    assert "Nobody is playing" not in heard(world, at=playing)


async def test_a_league_in_which_nobody_moved_crowns_nobody(world):
    await open_league(world, 2, rounds=1, round_time="1h", turn_time="off")
    await world.wait(DAY + 2 * HOUR)
    assert "No game of **Cup** was played" in text(world.last_post())


async def test_moderators_hear_within_a_day_of_a_stopped_table(world):
    await open_league(world, 2)
    sql(world, "UPDATE tables SET broken = 1, wake_at = NULL")
    await world.wait(DAY + 60)
    assert "has stopped" in world.pings()[-1].text
    assert world.pings()[-1].user == world.host.chat.moderators(world.guild.id, None).owner
    await world.wait(DAY)
    assert heard(world).count("has stopped") == 1


async def test_a_round_that_could_not_be_seated_is_reported_and_tried_again(world, errors):
    with mock.patch.object(draw, "seat", side_effect=ValueError):
        await open_league(world, 2)
    assert len(errors()) == 1
    await world.wait(DAY + 60)
    assert "not been able to seat" in heard(world)
    assert len(await threads(world)) == 1


async def test_a_paused_league_resumes_with_the_time_that_it_had(world):
    cast = await open_league(world, 2, round_time="1d", turn_time="off")
    [thread] = await threads(world)
    await world.slash(cast.mo, "league pause")
    await settle(world)
    await world.restart()
    await world.wait(7 * DAY - HOUR)
    assert (await world.table(thread)).table.pauses == [Pause.LEAGUE]
    await world.wait(DAY)
    assert (await world.table(thread)).match.due
    await world.wait(2 * HOUR)
    assert "out of time" in heard(world, at=thread)


@pytest.mark.parametrize("seed", range(8))
async def test_wherever_everybody_stops_the_league_moves_on_or_calls_a_moderator(world, seed):
    chance = Random(seed)
    game, length = chance.choice(
        [("star-truck", {"game_rounds": 30}), ("orion-trail", {"legs": 3})]
    )
    settings = {"turn_time": "1h", "round_time": "60d", "overlap": True} | length
    cast = await open_league(world, chance.randint(2, 6), game, 2, **settings)

    async def stop(thread, who):
        sql(world, f"UPDATE tables SET broken = 1, wake_at = NULL WHERE channel = {thread.id}")

    deeds = [
        lambda thread, who: skip(world, at=thread),
        lambda thread, who: drop_out(world, who),
        lambda thread, who: world.slash(who, "away", until="80 days", mode="autopilot"),
        lambda thread, who: world.slash(who, "call-minister", thread, reason="Hm"),
        lambda thread, who: world.slash(cast.mo, "league pause"),
        lambda thread, who: world.wait(chance.randint(1, 3) * HOUR),
        lambda thread, who: world.restart(down_for=DAY),
        stop,
    ]
    await begin_to_play(world)
    for deed in (*chance.choices(deeds[:-1], k=chance.randrange(4)), deeds[seed % len(deeds)]):
        league = await saved(world)
        if league.current and league.current.unfinished:
            at = league.current.pairings.index(chance.choice(league.current.unfinished))
            thread = (await threads(world))[at]
            await deed(thread, chance.choice(await people_at(world, cast, thread)))
            await settle(world)

    if (league := await saved(world)).pauses:
        await world.wait(7 * DAY)
    # A day for a dispute, a day until the league looks, a day for a verdict, and the turn times.
    await world.wait(3 * DAY + 4 * HOUR)
    after = await saved(world)
    moved_on = not after.is_open or len(after.rounds) > len(league.rounds)
    assert moved_on or "has stopped" in world.pings()[-1].text + heard(world)
