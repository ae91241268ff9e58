"""Seasons, the results channel, and a player's past games."""

import discord
import pytest

from tests.bot.host.cast import begin, done, heard, skip
from tests.support.world import HOUR, text

TRUCK = "star-truck"


@pytest.fixture
def people(world):
    return world.member("Mo", administrator=True), *world.members("Ann", "Bob", "Zed")


async def won_by(world, mo, winner, *others, at=None):
    await world.open(TRUCK, winner, *others, at=at)
    await done(world, mo, "end", at=at)
    await done(world, mo, "verdict", at=at, winner=winner.name)


def private(world, name, *members):
    rules = dict.fromkeys(
        [*members, world.guild.me], discord.PermissionOverwrite(view_channel=True)
    )
    rules[world.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    return world.guild.create_text_channel(name, overwrites=rules)


async def test_a_new_season_starts_afresh_and_keeps_the_old_final_table(world, people):
    mo, ann, bob, _ = people
    await begin(world, TRUCK, ann, bob, rounds=6)
    await skip(world, 99)
    old = (await world.slash(ann, "stats")).embeds[0].description
    assert "Leaders" in old
    sure, again = [await world.slash(mo, "server season", name="Spring *26") for _ in range(2)]
    await world.press(mo, sure, "Begin")
    assert "has begun since" in text(await world.press(mo, again, "Begin"))
    now = text(await world.slash(ann, "stats"))
    assert r"Season 2: Spring \*26" in now
    assert "Leaders" not in now
    final = await world.slash(ann, "stats", season=1)
    assert ("final table" in text(final), final.embeds[0].description) == (True, old)
    assert "in season 2" in text(await world.slash(ann, "stats", season=3))

    t = await world.table()
    loser = next(p for p in (ann, bob) if t.table.seat_of(p.id) != t.match.winners[0])
    await done(world, mo, "verdict", winner=loser.name)
    await won_by(world, mo, loser, ann if loser is bob else bob)
    for season in (1, 2):
        own = text(await world.slash(loser, "stats", season=season))
        assert "1 win in 1 game" in own
        assert "2 games" not in own


async def test_recent_games_and_the_record_against_somebody_leave_out_hidden_tables(world, people):
    mo, ann, bob, zed = people
    den = private(world, "den", ann, bob)
    await won_by(world, mo, ann, bob)
    await won_by(world, mo, ann, bob, at=den)
    await won_by(world, mo, bob, ann)
    seen = text(await world.slash(ann, "stats", player=bob))
    assert "You against Bob:** 2 ahead, 1 behind, 0 level" in seen
    assert (seen.count("**Won**"), seen.count("**2nd**"), den.mention in seen) == (1, 2, True)
    seen = text(await world.slash(zed, "stats", player=bob))
    assert (seen.count(world.channel.mention), den.mention in seen) == (2, False)
    assert "against" not in seen + text(await world.slash(bob, "stats"))


async def test_a_game_in_an_archived_thread_of_the_bots_is_still_listed(world, people):
    mo, ann, bob, zed = people
    await world.slash(ann, f"new {TRUCK}", thread=True, seats=2)
    [thread] = world.channel.threads
    await world.press(bob, world.posts(thread)[0], "Join")
    await done(world, mo, "end", at=thread)
    world.env.backend.get_channel(thread.id).thread_metadata.archived = True
    await world.restart()
    assert thread.mention in text(await world.slash(zed, "stats", player=bob))


async def test_missed_deadlines_are_counted_for_whoever_held_the_seat(world, people):
    mo, ann, bob, _ = people
    late, punctual = await world.under_way(TRUCK, ann, bob, turn_time="1h")
    await world.wait(HOUR + 1)
    await done(world, mo, "end")
    for person, missed in ((late, 1), (punctual, 0)):
        assert f"missed:** {missed} in the last timed" in text(await world.slash(person, "stats"))


async def test_results_are_reported_only_to_those_who_could_see_the_table(world, people):
    mo, ann, bob, _ = people
    results, den = world.guild.create_text_channel("results"), private(world, "den", ann, bob)
    assert results.mention in text(await world.slash(mo, "server results", channel=results))
    await won_by(world, mo, ann, bob, at=den)
    assert not world.posts(results)
    await won_by(world, mo, bob, ann)
    tie, verdict = map(text, world.posts(results))
    assert "shared the win" in tie
    assert f"**Bob** won Star Truck in {world.channel.mention}" in verdict

    inner = private(world, "den-results", ann, bob)
    await world.slash(mo, "server results", channel=inner)
    await won_by(world, mo, ann, bob, at=den)
    assert den.mention in heard(world, at=inner)


async def test_a_lost_results_channel_holds_up_no_table(world, people):
    mo, ann, bob, _ = people
    results = world.guild.create_text_channel("results")
    await world.slash(mo, "server results", channel=results)
    world.env.inject_error(
        "POST", f"/channels/{results.id}/messages", status=403, code=50013, times=None
    )
    await won_by(world, mo, ann, bob)
    assert "verdict" in text(world.last_post())
    assert not await world.host.store.outbox("messages")
