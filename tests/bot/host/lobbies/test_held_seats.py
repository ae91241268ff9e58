import pytest

from tests.bot.host.cast import everything, post_with, rows
from tests.bot.host.lobbies.lobby_steps import (
    GAMES,
    hidden_channel,
    invite,
    pings_of,
    seated,
    settings,
    sleep_now,
    status,
)
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


@pytest.mark.parametrize("game", GAMES)
async def test_invited_seats_are_held_until_their_holders_answer(world, game):
    ann, bob, cat, zed = world.members("Ann", "Bob", "Cat", "Zed")
    lobby = await world.slash(ann, f"new {game}", seats=3)
    await invite(world, ann, lobby, bob, cat)
    _, for_bob, for_cat = world.posts()
    assert "Bob, invited · Cat, invited" in text(lobby)
    assert [ping.user for ping in world.pings()] == [bob.id, cat.id]
    assert "held for people" in text(await world.press(zed, lobby, "Join"))
    assert "not waiting for your" in text(await world.press(zed, for_bob, "No thanks"))
    assert "1 waiting on you" in text(await world.slash(bob, "games"))

    await world.press(bob, for_bob, "Take the seat")
    await world.press(cat, for_cat, "No thanks")
    assert "Cat will not play" in pings_of(world, ann)[-1].text
    assert [labels(post) for post in world.posts()[1:3]] == [[], []]
    await world.press(zed, lobby, "Join")
    assert (await seated(world), await status(world)) == (["Ann", "Bob", "Zed"], "playing")


async def test_nobody_is_invited_who_cannot_play(world):
    ann, bob = world.member("Ann", administrator=True), world.member("Bob")
    staff = hidden_channel(world)
    secret = await world.slash(ann, "new star-truck", staff)
    assert "Bob cannot see this channel" in text(await invite(world, ann, secret, bob))
    lobby = await world.slash(ann, "new star-truck", seats=2)
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    assert "Bots cannot play" in text(await invite(world, ann, lobby, robot))
    assert "already has a seat" in text(await invite(world, ann, lobby, ann))
    assert "held for" in text(await invite(world, ann, lobby, bob, world.member("Cat")))
    assert not world.pings()


async def test_an_invitation_waits_out_quiet_hours_comes_by_dm_and_outlasts_a_restart(world):
    ann, bob = world.members("Ann", "Bob")
    await sleep_now(world, bob, 5)
    await world.slash(bob, "prefs", ping="dm")
    await invite(world, ann, await world.slash(ann, "new star-truck"), bob)
    await world.restart()
    await world.wait(3 * HOUR)
    assert not world.pings()
    await world.wait(2 * HOUR)
    (dm,) = world.dms(bob)
    await world.press(bob.user, dm, "Take the seat")
    assert "Players: 2 of 8" in text(world.last_post())


async def test_an_invitation_to_somebody_who_has_gone_lapses(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.slash(ann, "new star-truck", seats=2)
    await invite(world, ann, lobby, bob)
    world.guild.remove_member(bob)
    await world.wait(2 * DAY + 1)
    assert "Bob did not answer" in pings_of(world, ann)[-1].text
    assert "Bob" not in text(world.posts()[0])
    assert labels(world.posts()[1]) == []


@pytest.mark.parametrize("how", ["withdrawn", "Start", "Leave"])
async def test_an_invitation_ends_with_its_lobby_or_when_it_is_taken_back(world, how):
    ann, bob, cat = world.members("Ann", "Bob", "Cat")
    await sleep_now(world, cat, 5)
    lobby = await world.slash(ann, "new star-truck", computers=1, turn_time="off")
    page = await invite(world, ann, lobby, bob, cat)
    if how == "withdrawn":
        await world.pick(ann, page, "Bob")
        await world.pick(ann, page, "Cat")
    else:
        await world.press(ann, lobby, how)
    await world.wait(3 * DAY)
    assert labels(world.posts()[1]) == []
    _, withdrawn = pings_of(world, bob)
    assert "no longer open" in withdrawn.text
    assert pings_of(world, cat) == []  # who never heard of it


async def test_an_invitation_lets_somebody_who_was_removed_back_in(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.open("star-truck", ann, bob, start=False)
    await world.pick(ann, await settings(world, ann, lobby, "Players"), "Bob")
    await invite(world, ann, lobby, bob)
    await world.press(bob.user, await world.slash(bob.user, "games"), "Join")
    assert await seated(world) == ["Ann", "Bob"]


@pytest.mark.parametrize("part", ["invited", "inviter", "removed", "asked"])
async def test_forget_me_leaves_nothing_in_a_lobby(world, part):
    ann, bob, zed = world.members("Ann", "Bob", "Zedekiah")
    players = {"invited": [ann], "inviter": [zed, ann]}.get(part, [ann, zed])
    lobby = await world.open("star-truck", *players, start=False, seats=3)
    if part == "removed":
        await world.pick(ann, await settings(world, ann, lobby, "Players"), "Zed")
    elif part == "asked":
        await world.wait(3 * DAY)
        await world.press(bob, lobby, "Join")
    else:
        await invite(world, players[0], lobby, zed if part == "invited" else bob)
    assert str(zed.id) in everything(world)[0]
    asked = await world.slash(zed, "forget-me")
    await world.press(zed, asked, labels(asked)[0])
    stored = everything(world)[0] + repr(rows(world, "SELECT * FROM outbox"))
    assert str(zed.id) not in stored
    assert "Zedekiah" not in stored + text(lobby)


async def long_wait(world, game="star-truck"):
    """Ann joined three days ago, Bob yesterday, and Cat fills the table now."""
    ann, bob, cat = world.members("Ann", "Bob", "Cat")
    lobby = await world.slash(ann, f"new {game}", seats=3)
    await world.wait(2 * DAY)
    await world.press(bob, lobby, "Join")
    await world.wait(DAY)
    assert ["has joined" in ping.text for ping in pings_of(world, ann)] == [True]
    return lobby, ann, bob, cat


@pytest.mark.parametrize("game", GAMES)
async def test_somebody_who_has_waited_for_days_confirms_before_it_starts(world, game):
    lobby, ann, bob, cat = await long_wait(world, game)
    await world.press(cat, lobby, "Join")
    assert await status(world) == "lobby"
    assert "Ann, yet to confirm · Bob · Cat" in text(lobby)
    assert [ping.user for ping in world.pings()[1:]] == [ann.id]
    assert "will you still play" in text(await world.slash(ann, "games"))
    question = post_with(world, "I will play")
    assert "already have a seat" in text(await world.press(bob, question, "I will"))
    assert "has started" in text(await world.press(ann, question, "I will"))
    assert await status(world) == "playing"
    assert "The game has started" in text(world.posts()[0])
    assert [labels(post) for post in world.posts()[:2]] == [[], []]


async def test_silence_frees_the_seat_a_day_after_quiet_hours(world):
    lobby, ann, _, cat = await long_wait(world)
    await sleep_now(world, ann, 5)
    await world.press(cat, lobby, "Join")
    assert not world.pings()[1:]
    await world.wait(DAY + 3 * HOUR)
    assert (len(world.pings()[1:]), await seated(world)) == (1, ["Ann", "Bob", "Cat"])
    await world.wait(DAY)
    assert await seated(world) == ["Bob", "Cat"]
    assert "Ann did not answer" in pings_of(world, ann)[-1].text
    await world.press(world.member("Dee"), world.posts()[0], "Join")
    assert "Bob, yet to confirm · Cat, yet to confirm · Dee" in text(world.posts()[0])


@pytest.mark.parametrize(("seats", "asked"), [({"seats": 4}, True), ({}, False)])
async def test_start_asks_first_only_where_the_table_would_start_by_itself(world, seats, asked):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.open("star-truck", ann, bob, start=False, **seats)
    await world.wait(6 * DAY + 1)
    await world.press(ann, post_with(world, "Keep it open"), "Start")
    if asked:
        assert await status(world) == "lobby"
        await world.press(bob, lobby, "Join")
    assert await status(world) == "playing"
    assert "The game has started" in text(lobby)


async def test_after_a_restore_the_question_is_put_again(world):
    lobby, ann, bob, cat = await long_wait(world)
    await world.press(cat, lobby, "Join")
    world.host.restored = int(world.now)
    await world.slash(bob, "hand")
    assert [ping.user for ping in world.pings()[1:]] == [ann.id, ann.id]
    await world.press(ann, post_with(world, "I will play"), "I will")
    assert await status(world) == "playing"
