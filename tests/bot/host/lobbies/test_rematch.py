import pytest

from tests.bot.host.cast import SHORT, post_with, skip
from tests.bot.host.lobbies.lobby_steps import GAMES, pings_of, seated, sleep_now, status
from tests.support.world import HOUR, labels, text

pytestmark = [pytest.mark.usefixtures("slow_heartbeat"), pytest.mark.parametrize("game", GAMES)]


async def finished(world, game, *players, **options):
    await world.open(game, *players, **SHORT[game] | options)
    await skip(world, 500)
    return post_with(world, "Rematch")


async def test_it_invites_the_others_who_join_by_either_button(world, game):
    ann, bob, cat = world.members("Ann", "Bob", "Cat")
    result = await finished(world, game, ann, bob, cat, seats=3)
    options, before = (await world.table()).options, len(world.pings())
    await world.press(ann, result, "Rematch")
    assert {ping.user for ping in world.pings()[before:]} == {bob.id, cat.id}
    assert "You have a seat" in text(await world.press(bob, result, "Rematch"))
    assert "already have a seat" in text(await world.press(bob, result, "Rematch"))
    assert "Players: 2 of 3" in text(post_with(world, "Join"))
    await world.press(cat, post_with(world, "Join the rematch"), "Join")
    assert (await status(world), (await world.table()).options) == ("playing", options)
    assert not [post for post in world.posts() if {"Join", "Join the rematch"} & set(labels(post))]


@pytest.mark.parametrize("first", [True, False])
async def test_a_moderator_who_did_not_play_is_not_seated(world, game, first):
    ann, bob = world.members("Ann", "Bob")
    mo = world.member("Mo", manage_messages=True)
    result = await finished(world, game, ann, bob)
    for who in (mo, ann) if first else (ann, mo):
        await world.press(who, result, "Rematch")
    assert await seated(world) == ["Ann"]


async def test_it_works_from_a_dm_until_its_sender_leaves_the_server(world, game):
    ann, bob, cat = players = world.members("Ann", "Bob", "Cat")
    for player in players:
        await world.slash(player, "prefs", ping="dm")
    await finished(world, game, *players)

    def dm_with(who, label):
        return next(dm for dm in reversed(world.dms(who)) if label in labels(dm))

    await world.press(ann.user, dm_with(ann, "Rematch"), "Rematch")
    await world.press(bob.user, dm_with(bob, "Join the rematch"), "Join")
    world.guild.remove_member(cat)
    await world.press(cat.user, dm_with(cat, "Rematch"), "Rematch")
    assert await seated(world) == ["Ann", "Bob"]
    assert "Players: 2" in text(post_with(world, "Join"))


async def test_its_invitation_waits_out_quiet_hours_and_a_lobby_posted_again(world, game):
    ann, bob = world.members("Ann", "Bob")
    result = await finished(world, game, ann, bob)
    await sleep_now(world, bob, 3)
    before = len(pings_of(world, bob))
    await world.press(ann, result, "Rematch")
    await world.press(ann, await world.slash(ann, "board"), "Post it")
    offered = [label for post in world.posts() for label in labels(post) if "Join" in label]
    assert offered == ["Join the rematch", "Join"]
    assert len(pings_of(world, bob)) == before
    await world.wait(3 * HOUR)
    assert ["rematch" in ping.text for ping in pings_of(world, bob)[before:]] == [True]
