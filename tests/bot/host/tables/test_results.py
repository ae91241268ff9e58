import json
import re
from hashlib import sha256

import pytest

from bot.games import TITLES
from bot.host.people.ratings import records
from bot.host.tables import results
from bot.store.change import ResultRow
from tests.bot.host.cast import (
    ask,
    attached,
    begin,
    behind_fair_dice,
    done,
    everything,
    heard,
    post_with,
    power,
    published,
    rows,
    seat_three,
    skip,
    verified,
)
from tests.support.world import DAY, HOUR, labels, text


@pytest.fixture(autouse=True)
def short_games_are_rated(monkeypatch):
    monkeypatch.setattr(results, "RATED_FROM_ROUNDS", 0)


async def tied(world):
    """End a game before anyone has moved, when all are worth the same."""
    cast = await seat_three(world)
    await done(world, cast.mo, "commend", player="Cat")
    await done(world, cast.mo, "end")
    assert "share the win" in text(world.last_post())
    return cast


async def rating(world, who):
    own = (await world.slash(who, "stats")).embeds[0].description.splitlines()[0]
    found = re.search(r"\*\*(\d+)\*\*", own)
    return found and int(found[1])


async def test_a_verdict_breaks_a_tie_and_the_ratings_follow(world):
    cast = await tied(world)
    assert "break the tie with `/minister verdict`" in text(world.last_post())
    assert "1 commendation" in text(world.last_post())
    assert "Cat (1 commendation)" in await world.suggest(cast.ann, "minister verdict", "winner")
    assert len({await rating(world, player) for player in cast.players}) == 1
    first = published(world)
    await world.wait(DAY - HOUR)
    await done(world, cast.mo, "verdict", winner="Cat")
    assert "**Cat** wins, by the Minister's verdict" in text(world.last_post())
    assert await rating(world, cast.cat) > await rating(world, cast.bob)
    await done(world, cast.mo, "verdict", winner="Bob")
    assert await rating(world, cast.cat) < await rating(world, cast.bob)
    assert "0 wins in 1 game" in text(await world.slash(cast.zed, "stats", player=cast.cat))
    assert await verified(world, cast.zed) == published(world) != first

    ballot = await ask(world, cast.ann, "verdict", winner="Ann")
    await world.wait(HOUR + 1)  # a vote on a verdict gets no day of its own
    assert "Too few players agreed" in text(world.last_post())
    stored = everything(world)
    assert "lapsed" in text(await world.press_late(cast.mo, ballot, "Agree"))
    assert "final" in text(await power(world, cast.mo, "verdict", winner="Ann"))
    assert everything(world) == stored


async def test_a_verdict_reaches_the_last_game_while_its_rematch_is_on(world):
    cast = await tied(world)
    result = world.last_post()
    await world.press(cast.bob, result, "Rematch")
    assert "You have a seat" in text(await world.press(cast.cat, result, "Rematch"))
    await world.press(cast.bob, post_with(world, "Start"), "Start")
    s = await world.table()
    assert (s.table.people, s.options.rounds) == ([cast.bob.id, cast.cat.id], 3)
    assert len(set(re.findall(r"commitment\W+([0-9a-f]{32})", heard(world)))) == 2
    assert "Only this table's" in text(await power(world, cast.bob, "verdict", winner="Bob"))
    await done(world, cast.mo, "verdict", winner="Cat")
    assert rows(world, "SELECT user FROM results WHERE place = 1") == [(cast.cat.id,)]


async def test_a_game_ended_without_a_result_counts_for_nothing(world):
    cast = await seat_three(world)
    await done(world, cast.mo, "end", result=False)
    assert "**Game over**, with no result" in text(world.last_post())
    assert "no result, and that is final" in text(
        await power(world, cast.mo, "verdict", winner="Ann")
    )
    assert not rows(world, "SELECT * FROM results")
    assert await verified(world, cast.ann) == published(world)


async def test_gifts_and_computers_leave_ratings_alone(world):
    cast = await seat_three(world)
    await done(world, cast.mo, "grant", player="Ann", amount=5000)
    await done(world, cast.mo, "end")
    assert "not rated" in text(world.last_post())
    await world.wait(60)
    await begin(world, "star-truck", cast.ann, computers=2)
    await done(world, cast.mo, "end")
    await world.slash(cast.mo, "minister verdict", winner="Ann", reason="However it stood")
    assert "unrated · 2 wins in 2 games" in text(await world.slash(cast.ann, "stats"))

    await world.wait(60)
    await begin(world, "star-truck", cast.ann, cast.bob, computers=1)
    await done(world, cast.mo, "end")
    await done(world, cast.mo, "verdict", winner="Sprocket")
    drawn = records([ResultRow(1, user, 1, True, "star-truck") for user in (1, 2)])
    assert await rating(world, cast.ann) == await rating(world, cast.bob) == drawn[1].rating


async def test_the_leaderboard_is_by_rating_for_each_game_and_server(world):
    cast = await tied(world)
    await done(world, cast.mo, "verdict", winner="Cat")
    truck, trail = (await world.slash(cast.zed, "stats")).embeds
    assert "1. Cat" in truck.description
    assert "Leaders" not in trail.description
    abroad = world.env.create_guild("Abroad")
    cat, far = abroad.add_member(cast.cat.user), abroad.create_text_channel("far")
    assert "Leaders" not in text(await world.slash(cat, "stats", at=far))


@pytest.mark.parametrize("game", TITLES)
async def test_a_finished_game_charts_the_race_and_its_export_kept_secrets_until_then(world, game):
    cast = await seat_three(world, game, **({"legs": 2} if game == "orion-trail" else {}))
    await skip(world, 2)
    s = await world.table()
    early = attached(world, await world.slash(cast.ann, "export")).decode() + heard(world)
    assert not any(secret in early for secret in (s.table.setup.seed, s.match.hash))
    await skip(world, 1000)
    result = world.last_post()
    assert (
        len(re.findall(r"\*\*(?:Ann|Bob|Cat)\*\* `[▁-█]{2,16}`", text(result), re.MULTILINE)) == 3
    )
    assert s.table.setup.seed in await behind_fair_dice(world, cast.bob)
    assert "Rematch" in labels(result)


async def test_the_dice_and_the_hashes_are_made_as_documented(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("orion-trail", ann, bob, legs=1)
    new_join_start = [str(interaction) for interaction in world.env.backend.interactions]
    await skip(world, 1000)
    game = json.loads(attached(world, await world.slash(ann, "export")))
    seed = bytes.fromhex(game["seed"])
    assert game["entropy"] == new_join_start
    assert published(world) == (sha256(seed).hexdigest()[:32], game["log"][-1]["hash"][:32])
    key = sha256(seed + ",".join(new_join_start).encode()).digest()
    assert (await world.table()).match.dice.key == key
    *_, previous, last = game["log"]
    unhashed = json.dumps({k: v for k, v in last.items() if k != "hash"}, separators=(",", ":"))
    assert sha256((previous["hash"] + unhashed).encode()).hexdigest() == last["hash"]
