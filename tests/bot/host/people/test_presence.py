"""People who leave the server, and people who change their names."""

import re

import pytest

from tests.bot.host.cast import begin, done, heard, rows, seat_three, skip
from tests.support.world import DAY, HOUR, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


@pytest.mark.parametrize("state", ["no clock", "paused", "on autopilot", "not due"])
async def test_a_leaver_is_noticed_at_a_table_that_does_not_wait_for_them(world, state):
    cast = await seat_three(world, turn_time="off", rounds=20, overlap=True)
    if state == "paused":
        await done(world, cast.mo, "pause")
    elif state == "on autopilot":
        await world.slash(cast.bob, "away", until="50d", mode="autopilot")
    elif state == "not due":
        await world.take_turn(cast.bob)
    await world.wait(3 * DAY)  # the one reminder has gone
    world.guild.remove_member(cast.bob)
    await world.wait(2 * DAY + HOUR)
    assert (await world.table()).table.people == [cast.ann.id, cast.cat.id]
    assert "Bob left" in heard(world)


async def test_a_lobby_passes_on_when_its_opener_leaves_and_closes_with_the_last(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob, start=False)
    world.guild.remove_member(ann)
    await world.wait(2 * DAY + HOUR)
    table = (await world.table()).table
    assert (table.people, table.opener, table.minister.user) == ([bob.id], bob.id, bob.id)
    world.guild.remove_member(bob)
    await world.wait(2 * DAY + HOUR)
    assert rows(world, "SELECT status FROM tables") == [("closed",)]


async def test_a_lobby_whose_channel_is_deleted_closes_and_its_opener_is_told(world):
    ann = world.member("Ann")
    await world.open("star-truck", ann, start=False)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    await world.host.tasks.idle()
    assert rows(world, "SELECT status FROM tables") == [("closed",)]
    assert "channel was deleted" in text(world.dms(ann)[-1])


@pytest.mark.parametrize("control", ["/hand", "/board", "/log", "/panel orders", "/more"])
async def test_a_new_nickname_shows_from_its_owners_next_press(world, control):
    cast = await seat_three(world)
    s, post = await world.table(), world.last_post()
    world.env.backend.get_guild(world.guild.id).members[cast.ann.id].nick = "Annie"
    stored = world.env.backend.get_message(post.channel.id, post.id)
    button = stored.components[0]["components"][0]
    button["custom_id"] = f"{s.address}:99:{control}"
    await cast.ann.click(post, custom_id=button["custom_id"])
    table = (await world.table()).table
    assert (table.seats[0].name, table.minister.name) == ("Annie", "Annie")
    assert "Annie" in text(await world.slash(cast.bob, "board"))


async def test_whoever_is_not_pinged_is_written_by_name(world):
    cast = await seat_three(world, rounds=5, overlap=True)
    await world.slash(cast.bob, "prefs", ping="dm")
    await world.slash(cast.cat, "prefs", quiet_hours="0-12")
    seen = len(world.posts())
    await skip(world)
    assert all(who in world.last_post().content.splitlines()[0] for who in ("Bob", "Cat"))
    await world.slash(cast.ann, "minister commend", player="Bob", reason="Kind")
    await done(world, cast.mo, "nudge")
    await skip(world, 1000)
    for name in ("stats", "board", "log", "games", "minister desk"):
        assert not re.search(r"<@\d", text(await world.slash(cast.ann, name))), name
    for post in world.posts()[seen:]:
        assert set(re.findall(r"<@(\d+)>", text(post))) <= {str(cast.ann.id)}


async def test_the_leaders_in_stats_have_names(world):
    ann, bob = world.members("Ann", "Bob")
    await begin(world, "star-truck", ann, bob, rounds=5)
    await skip(world, 1000)
    assert "Bob" in text(await world.slash(ann, "stats"))
