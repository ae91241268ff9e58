import re

import discord
import pytest

from tests.bot.host.lobbies.lobby_steps import settings
from tests.support.world import DAY, HOUR, labels, text


async def test_the_lobby_shows_its_settings_and_controls(world):
    lobby = await world.slash(
        world.member("Ann"),
        "new star-truck",
        rounds=12,
        wealth=5000,
        union=False,
        turn_time="1d 12h",
    )
    assert not lobby.ephemeral
    assert {"Join", "Leave", "Start", "Add computer"} <= set(labels(lobby))
    for said in (
        "after 12 rounds or at a wealth of 5,000",
        "**Union:** off",
        "36 hours",
        "up to 6",
    ):
        assert said in text(lobby)
    assert "Players: 1 of 8**\nAnn" in text(lobby)


async def test_joining_leaving_and_computers(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.slash(ann, "new star-truck")
    assert "It takes 2 players" in text(await world.press(ann, lobby, "Start"))
    await world.press(bob, lobby, "Join")
    again = await world.press(bob, lobby, "Join")
    assert again.ephemeral
    assert "already have a seat" in text(again)
    assert "Only whoever opened" in text(await world.press(bob, lobby, "Start"))
    players = await settings(world, ann, lobby, "Players")
    await world.pick(ann, players, "Add computer: expert")
    await world.press(ann, lobby, "Add computer")
    await world.pick(ann, players, "A computer")
    await world.press(ann, lobby, "Leave")
    assert "Players: 2 of 8**\nBob · Sprocket (bot), expert" in text(lobby)
    assert "**Minister:** Bob" in text(lobby)
    await world.press(bob, lobby, "Start")
    assert labels(lobby) == []
    assert (await world.table()).table.status == "playing"


async def test_an_emptied_lobby_frees_its_channel(world):
    ann = world.member("Ann")
    lobby = await world.slash(ann, "new star-truck", computers=1)
    await world.press(ann, lobby, "Leave")
    assert "has closed" in text(lobby)
    assert "Join" in labels(await world.slash(ann, "new orion-trail"))


async def test_it_starts_by_itself_when_full(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.slash(ann, "new star-truck", seats=3, computers=1)
    await world.press(bob, lobby, "Join")
    assert world.last_post().content.startswith(f"{ann.mention} {bob.mention}, play your shift")


async def test_a_table_that_is_full_at_once_publishes_its_commitment_first(world):
    await world.slash(world.member("Ann"), "new star-truck", seats=2, computers=1)
    lobby, ping = world.posts()
    assert re.search(r"\n-# .* commitment: [0-9a-f]{32}$", lobby.content)
    assert "play your shift" in ping.content


async def test_one_game_to_a_channel_and_any_number_in_threads_and_servers(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob)
    refused = await world.slash(bob, "new orion-trail")
    assert refused.ephemeral
    assert "already a game in this channel" in text(refused)

    pointer = await world.slash(bob, "new orion-trail", thread=True)
    (thread,) = world.channel.threads
    assert thread.mention in text(pointer)
    await world.press(ann, world.last_post(thread), "Join")
    await world.press(bob, world.last_post(thread), "Start")
    assert "cannot hold another" in text(
        await world.slash(bob, "new star-truck", thread, thread=True)
    )

    elsewhere = world.env.create_guild("Others")
    hall = elsewhere.create_text_channel("hall")
    await world.open("star-truck", elsewhere.add_member(ann.user), at=hall, computers=1)
    games = [(await world.table(at)).table for at in (world.channel, thread, hall)]
    assert [table.setup.game for table in games] == ["star-truck", "orion-trail", "star-truck"]
    assert {table.status for table in games} == {"playing"}


@pytest.mark.parametrize(
    ("game", "options", "why"),
    [
        ("star-truck", {"turn_time": "30"}, "Add a unit"),
        ("star-truck", {"turn_time": "30s"}, "from 1 minute to 14 days"),
        ("star-truck", {"turn_time": "soon"}, "not a length of time"),
        ("star-truck", {"turn_time": "1h", "pace": "live"}, "Give one of them"),
        ("star-truck", {"seats": 3, "computers": 3}, "room for 2 computers"),
        ("star-truck", {"pack": "smal1"}, "Did you mean small?"),
        ("star-truck", {"pack": "small", "seats": 4}, "from 2 to 3"),
        ("star-truck", {"play": False}, "Only a moderator"),
        ("orion-trail", {"seats": 4}, "from 2 to 3"),
    ],
)
async def test_bad_options_are_refused_privately_and_open_nothing(world, game, options, why):
    reply = await world.slash(world.member("Ann"), f"new {game}", **options)
    assert reply.ephemeral
    assert why in text(reply)
    assert not await world.host.store.open_tables_in(world.guild.id)


async def test_a_missing_permission_is_named_before_a_table_opens(world):
    no_embeds = {world.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    bare = world.guild.create_text_channel("bare", overwrites=no_embeds)
    for role in world.env.backend.get_guild(world.guild.id).roles.values():
        role.permissions &= ~discord.Permissions(administrator=True).value
    reply = await world.slash(world.member("Ann"), "new star-truck", bare)
    assert "I need **Embed Links** here" in text(reply)


async def test_the_pace_sets_the_turn_time_overlap_and_the_estimate(world):
    ann, *others = world.members("Ann", "Bob", "Cy", "Dee")
    lobby = await world.slash(ann, "new star-truck")
    for player in others:
        await world.press(player, lobby, "Join")
    assert "**Turn time:** 24 hours\n**Should take:** about 2 days" in text(lobby)
    await world.pick(ann, await settings(world, ann, lobby), "Live")
    assert re.search(r"time:\*\* 2 minutes\n\*\*Should take:\*\* about [45]\d minutes", text(lobby))
    assert not (await world.table()).overlap
    await world.pick(ann, await settings(world, ann, lobby), "Long")
    assert "**Turn time:** 3 days\n**Should take:** about 8 days" in text(lobby)
    assert (await world.table()).overlap
    await world.press(ann, await settings(world, ann, lobby, "Options"), "Overlap: on")
    await world.pick(ann, await settings(world, ann, lobby), "About a week")
    assert not (await world.table()).overlap, "a choice outlasts a change of pace"
    hours = int(
        re.search(r"time:\*\* (\d+) hours\n\*\*Should take:\*\* about 7 days", text(lobby))[1]
    )
    await world.press(ann, lobby, "Start")
    assert f"<t:{round(world.now + hours * HOUR)}:R>" in world.last_post().content


async def test_an_idle_lobby_expires_after_a_warning(slow_heartbeat, world):
    ann = world.member("Ann")
    await world.slash(ann, "new star-truck")
    await world.wait(6 * DAY + 1)
    warning = world.last_post()
    assert warning.content.startswith(f"{ann.mention}, this lobby closes")
    await world.wait(DAY - HOUR)
    assert world.last_post() == warning
    await world.wait(HOUR)
    assert "The lobby closed" in world.last_post().content
    assert "has closed" in text(await world.press_late(ann, warning, "Keep it open"))


async def test_two_people_of_one_name_can_be_told_apart(world):
    lobby = await world.open("star-truck", *world.members("Sam", "Sam", "🚀🚀"), start=False)
    assert "Sam · Sam 2 · Captain" in text(lobby)


async def test_a_private_look_at_the_lobby_can_bring_it_back_to_the_channel(world):
    ann, bob = world.members("Ann", "Bob")
    await world.slash(ann, "new star-truck")
    private = await world.slash(bob, "board")
    assert labels(private) == ["Post it in the channel"]
    await world.press(bob, private, "Post it")
    await world.press(bob, world.last_post(), "Join")
    assert "Players: 2 of 8" in text(world.last_post())
