import re

import pytest

from bot.games import TITLES
from tests.bot.host.cast import heard as heard_in_channel
from tests.bot.host.lobbies.lobby_steps import (
    GAMES,
    pings_of,
    seated,
    sleep_now,
    standing_notice,
    status,
    url_of,
)
from tests.support.world import DAY, HOUR, labels, text, urls

pytestmark = pytest.mark.usefixtures("slow_heartbeat")
START = "Start now with computers"


async def waiting(world, *names):
    """Seat people by the notice. Return the thread, and each of them with their reply."""
    _, notice = await standing_notice(world)
    people = world.members(*names)
    replies = [await world.press(who, notice, "Play Star Truck") for who in people]
    return notice, world.channel.threads[0], *zip(people, replies, strict=True)


def heard(world, who, words):
    return sum(words in ping.text for ping in pings_of(world, who))


@pytest.mark.parametrize("game", GAMES)
async def test_a_lone_visitor_has_a_panel_after_two_presses(world, game):
    _, notice = await standing_notice(world)
    ann, title = world.member("Ann"), TITLES[game]
    await world.restart()
    reply = await world.press(ann, notice, f"Play {title.presenter.title}")
    (thread,) = world.channel.threads
    assert urls(reply) == {"Go to the table": url_of(world, thread)}
    await world.restart()
    panel = await world.press(ann, reply, START)
    t = await world.table(thread)
    assert (len(t.table.seats), t.table.people) == (title.game.best_seats(t.pack), [ann.id])
    assert labels(panel) == labels(await world.slash(ann, "hand", thread))
    assert "The game has started" in text(world.posts(thread)[0])
    assert not any(START in labels(post) for post in world.posts(thread))


async def test_the_thread_offers_it_too_but_only_to_those_who_sit_there(world):
    _, thread, (ann, _) = await waiting(world, "Ann")
    offer = world.last_post(thread)
    assert "Only those who have a seat" in text(await world.press(world.member("Z"), offer, START))
    assert await status(world, thread) == "lobby"
    await world.press(ann, offer, START)
    assert await status(world, thread) == "playing"


async def test_the_computers_play_at_the_servers_level(world):
    mo, notice = await standing_notice(world)
    await world.slash(mo, "server defaults star-truck", level="random", computers=1)
    await world.press(mo, await world.press(mo, notice, "Play Star Truck"), START)
    table = (await world.table(world.channel.threads[0])).table
    assert (table.seats[0].user, table.terms.computers) == (mo.id, ["random"] * 3)


async def test_it_takes_everybodys_consent_and_each_is_asked_once(world):
    _, thread, (ann, _), (bob, bobs), (cat, _) = await waiting(world, "Ann", "Bob", "Cat")
    assert "once Ann and Cat agree" in text(await world.press(bob, bobs, START))
    question = world.last_post(thread)
    await world.press(bob, question, START)
    await world.restart()
    assert "once Cat agrees" in text(await world.press(ann, question, START))
    assert [heard(world, who, "would like to start") for who in (ann, bob, cat)] == [1, 0, 1]
    assert await status(world, thread) == "lobby"
    await world.restart()
    await world.press(cat, question, START)
    assert await seated(world, thread) == ["Ann", "Bob", "Cat", "Sprocket (bot)"]
    assert await status(world, thread) == "playing"


async def test_an_unanswered_question_does_not_keep_the_table_from_filling(world):
    notice, thread, (ann, anns), _ = await waiting(world, "Ann", "Bob")
    await world.press(ann, anns, START)
    cat, dee = world.members("Cat", "Dee")
    assert "Ann would like to start now" in text(await world.press(cat, notice, "Play Star Truck"))
    last = await world.press(dee, notice, "Play Star Truck")
    assert labels(last) == ["My panel", "Go to the table"]
    assert await seated(world, thread) == ["Ann", "Bob", "Cat", "Dee"]


async def test_a_no_is_told_once_and_either_can_change_their_mind(world):
    _, thread, (ann, anns), (bob, _) = await waiting(world, "Ann", "Bob")
    asked = await world.press(ann, anns, START)
    question = world.last_post(thread)
    for _ in range(2):
        await world.press(bob, question, "Keep waiting")
    assert heard(world, ann, "Bob would rather wait") == 1
    again = await world.press(ann, asked, "Keep waiting")
    assert "once Ann agrees" in text(await world.press(bob, question, START))
    await world.press(ann, again, START)
    assert await status(world, thread) == "playing"


async def test_a_yes_from_days_ago_does_not_count_and_silence_frees_the_seat(world):
    notice, thread, (ann, anns), (bob, _) = await waiting(world, "Ann", "Bob")
    await world.press(ann, anns, START)
    await world.wait(3 * DAY)
    await world.press(bob, await world.press(bob, notice, "Play Star Truck"), START)
    assert (await status(world, thread), heard(world, ann, "still want to play")) == ("lobby", 1)
    await world.wait(DAY + HOUR)
    await world.press(bob, await world.press(bob, notice, "Play Star Truck"), START)
    assert (await world.table(thread)).table.people == [bob.id]
    assert await status(world, thread) == "playing"


async def test_a_moderator_who_does_not_play_keeps_the_say_over_the_start(world):
    mo, notice = await standing_notice(world)
    await world.slash(mo, "new star-truck", seats=4, play=False)
    reply = await world.press(world.member("Ann"), notice, "Play Star Truck")
    assert labels(reply) == ["Go to the table"]


async def test_those_waiting_hear_of_a_newcomer_once_an_hour_at_most(world):
    notice, thread, (ann, _), (bob, _) = await waiting(world, "Ann", "Bob")
    assert (heard(world, ann, "**Bob** has joined"), heard(world, bob, "has joined")) == (1, 0)
    assert labels(world.last_post(thread)) == [START]
    lobby = world.posts(thread)[0]
    await world.press(bob, lobby, "Leave")
    await world.press(bob, lobby, "Join")
    assert heard(world, ann, "has joined") == 1
    await world.wait(HOUR + 1)
    await world.press(world.member("Cat"), notice, "Play Star Truck")
    assert [heard(world, who, "**Cat** has joined") for who in (ann, bob)] == [1, 1]


async def test_a_sleeper_hears_once_on_waking_and_is_not_asked_what_they_have_answered(world):
    notice, thread, (ann, _) = await waiting(world, "Ann")
    await sleep_now(world, ann, 8)
    for who in world.members("Bob", "Cat"):
        reply = await world.press(who, notice, "Play Star Truck")
        await world.wait(2 * HOUR)
    await world.press(who, reply, START)
    await world.press(ann, world.last_post(thread), "Keep waiting")
    assert pings_of(world, ann) == []
    await world.wait(6 * HOUR)
    assert (len(pings_of(world, ann)), heard(world, ann, "has joined")) == (1, 1)


async def test_the_notice_says_how_long_the_lobby_will_say_and_how_often_to_look_in(world):
    mo = world.member("Mo", manage_guild=True)
    await world.slash(mo, "server defaults orion-trail", turn_time="6h")
    await world.slash(mo, "server ping", role=world.guild.create_role("players", mentionable=True))
    _, notice = await standing_notice(world)
    truck, trail = re.findall(r"Takes about (\d+ \w+)\. Look in (.*)\.", text(notice))
    assert (truck[1], trail[1]) == ("twice a day", "every 3 hours")
    for game, (takes, _) in (("Orion Trail", trail), ("Star Truck", truck)):
        assert f"Takes about {takes}." in text(await world.press(mo, notice, f"Play {game}"))
        assert f"about {takes}" in text(world.posts(world.channel.threads[-1])[0])
    assert f"looking for players.\n-# Takes about {trail[0]}." in heard_in_channel(world)


async def test_keep_waiting_leads_to_the_game_if_it_has_started_meanwhile(world):
    _, thread, (ann, asks), (bob, agrees) = await waiting(world, "Ann", "Bob")
    asked = await world.press(ann, asks, START)
    await world.press(bob, agrees, START)
    late = await world.press(ann, asked, "Keep waiting")
    assert urls(late) == {"Go to the table": url_of(world, thread)}
    assert thread.mention in text(await world.press(ann, late, "My panel"))


async def test_a_lobbys_answers_by_dm_lead_to_the_table(world):
    ann = world.member("Ann")
    await world.slash(ann, "prefs", ping="dm")
    await world.open("star-truck", ann, start=False)
    await world.wait(6 * DAY + 1)
    way = {"Go to the table": url_of(world, world.channel)}
    assert urls(await world.press(ann.user, world.dms(ann)[-1], "Keep it open")) == way
    lobby = await world.pick(ann.user, await world.slash(ann.user, "games"), "1.")
    assert urls(await world.press(ann.user, lobby, "Post it")) == way
    assert not urls(await world.press(ann, await world.slash(ann, "board"), "Post it"))


@pytest.mark.parametrize("erases", [False, True])
async def test_whoever_waits_for_a_consent_hears_when_it_is_no_longer_needed(world, erases):
    _, thread, (ann, asks), (bob, _), (cy, _) = await waiting(world, "Ann", "Bob", "Cy")
    await world.press(ann, asks, START)
    await world.press(cy, world.posts(thread)[0], "Leave")
    assert not heard(world, ann, "need not wait")
    if erases:
        sure = await world.slash(bob, "forget-me")
        await world.press(bob, sure, labels(sure)[0])
    else:
        await world.press(bob, world.posts(thread)[0], "Leave")
    assert heard(world, ann, "need not wait") == 1
    await world.press(ann, world.last_post(thread), START)
    assert await status(world, thread) == "playing"
