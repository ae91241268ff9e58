"""What a moderator who has entered a league can do to it alone."""

import pytest

from bot.host.leagues.league import Stage
from tests.bot.host.cast import heard, post_with, rows
from tests.bot.host.leagues.entrants import (
    decide_round,
    now_showing,
    open_league,
    saved,
    settle,
)
from tests.support.world import DAY, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def with_a_playing_moderator(world):
    cast = await open_league(world, 3, start=False, turn_time="off", round_time="30d")
    for label in ("Join", "Start"):
        await world.press(cast.mo, cast.notice, label)
    await settle(world)
    cast.entrant, cast.mo = cast.mo, world.member("Ned", manage_guild=True)
    return cast


async def test_an_entrant_pauses_for_a_day_once_a_round(world):
    cast = await with_a_playing_moderator(world)
    assert "Done" in text(await world.slash(cast.entrant, "league pause"))
    assert "paused already" in text(await world.slash(cast.entrant, "league pause"))
    await world.wait(DAY - 60)
    assert (await saved(world)).pauses
    await world.wait(120)
    assert "goes on" in text(world.last_post())
    assert "once a round" in text(await world.slash(cast.entrant, "league pause"))
    await decide_round(world, cast)
    for command in ("league pause", "league resume"):
        assert "Done" in text(await world.slash(cast.entrant, command))


async def test_a_neutrals_pause_is_lifted_by_a_neutral_or_after_a_week(world):
    cast = await with_a_playing_moderator(world)
    for who in (cast.entrant, cast.mo):
        assert "Done" in text(await world.slash(who, "league pause"))
    assert "has not entered" in text(await world.slash(cast.entrant, "league resume"))
    await world.wait(7 * DAY - 60)
    assert "paused until" in text(await world.slash(cast.entrant, "league standings"))
    await world.wait(120)
    assert not (await saved(world)).pauses


@pytest.mark.parametrize("drops_out", [False, True])
async def test_an_entrant_needs_most_of_the_players_to_cancel(world, drops_out):
    cast = await with_a_playing_moderator(world)
    mo, (ann, bob, _), late = cast.entrant, cast.players, world.member("Late")
    await world.press(late, cast.notice, "Join")
    if drops_out:
        await world.press(mo, await world.slash(mo, "league leave"), "Leave the league")
        assert (mo.id,) in rows(world, "SELECT user FROM entrants")
    for _ in range(2):
        asked = await world.press(mo, await world.slash(mo, "league cancel"), "Ask the players")
        assert "2 more players" in text(asked)
    await settle(world)
    ballot = post_with(world, "Agree to cancel")
    pinged = [ping.user for ping in world.pings() if "asks to cancel" in ping.text]
    assert sorted(pinged) == sorted(cast.by_id)
    assert "can vote" in text(await world.press(late, ballot, "Agree"))
    for _ in range(2):
        assert "1 more player" in text(await world.press(ann, ballot, "Agree"))
    assert (await saved(world)).stage is Stage.RUNNING
    await world.press(bob, ballot, "Agree")
    await settle(world)
    assert "**Cup** is cancelled" in heard(world)
    assert not labels(now_showing(world, ballot))


async def test_a_vote_to_cancel_ends_with_its_round(world):
    cast = await with_a_playing_moderator(world)
    await world.press(
        cast.entrant, await world.slash(cast.entrant, "league cancel"), "Ask the players"
    )
    await settle(world)
    ballot = post_with(world, "Agree to cancel")
    await decide_round(world, cast)
    assert "vote is over" in text(await world.press_late(cast.players[0], ballot, "Agree"))
