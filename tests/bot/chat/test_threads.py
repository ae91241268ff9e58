"""Opening, joining and archiving threads, by Discord's rules."""

import discord
import pytest
from simcord.enums import ChannelType

from bot.chat import answering
from bot.host.messages import NotNow, Undeliverable
from tests.bot.chat.places import SUBJECT, overwrite, thread_of
from tests.support.world import text


def changes(world, since):
    return [(r.method, r.json) for r in world.env.http_requests[since:] if r.method != "GET"]


@pytest.mark.parametrize(
    ("status", "code", "raised", "advice"),
    [
        (400, 160006, Undeliverable, "as many open threads"),
        (403, 50013, Undeliverable, "Create Public Threads"),
        (400, 200001, Undeliverable, "AutoMod"),
        (400, 12345, Undeliverable, "error 12345"),
        (429, 0, NotNow, "five minutes"),
        (503, 0, NotNow, "five minutes"),
    ],
)
async def test_a_thread_that_is_refused_says_why(world, status, code, raised, advice):
    world.env.inject_error("POST", "/channels/*/threads", status=status, code=code, times=None)
    assert advice in text(await world.slash(world.member("Ann"), "new star-truck", thread=True))
    with pytest.raises(Undeliverable) as caught:
        await world.host.chat.open_thread(world.channel.id, "Table", SUBJECT)
    assert caught.type is raised


async def test_what_would_stop_a_thread_is_known_before_asking(world):
    chat, backend = world.host.chat, world.env.backend
    voice = backend.create_channel(world.guild.id, "talk", type=ChannelType.VOICE)
    thread = thread_of(world, world.member("Ann"))
    await world.env.settle()
    assert chat.thread_trouble(world.channel.id) == ""
    for place in (voice, thread):
        assert "only in a text channel" in chat.thread_trouble(place.id)
    overwrite(world, deny=["create_public_threads", "send_messages_in_threads"])
    await world.env.settle()
    trouble = chat.thread_trouble(world.channel.id)
    assert "**Send Messages in Threads** and **Create Public Threads**" in trouble


async def test_an_announcement_channel_gets_its_own_kind_of_thread(world):
    news = world.env.backend.create_channel(world.guild.id, "news", type=ChannelType.NEWS)
    await world.env.settle()
    world.env.inject_error("POST", "/channels/*/threads", status=503)  # simcord cannot make one
    with pytest.raises(NotNow):
        await world.host.chat.open_thread(news.id, "Table", SUBJECT)
    assert world.env.http_requests[-1].json["type"] == discord.ChannelType.news_thread.value


async def test_a_thread_is_joined_and_archived_before_the_gateway_has_told_of_it(world):
    ann, chat, bot = world.member("Ann"), world.host.chat, world.env.bot
    thread = await chat.open_thread(world.channel.id, "Table", SUBJECT)
    await world.env.settle()
    bot.get_guild(world.guild.id)._remove_thread(bot.get_channel(thread))
    since = len(world.env.http_requests)
    for _ in range(2):  # the second time it is archived, and Discord would refuse both
        await chat.add_to_thread(thread, ann.id)
        await chat.archive_thread(thread)
        await world.env.settle()
    assert changes(world, since) == [("PUT", None), ("PATCH", {"archived": True})]


async def test_a_thread_that_is_gone_or_somebody_elses_is_left_alone(world):
    theirs, chat = thread_of(world, world.member("Ann")), world.host.chat
    await world.env.settle()
    since = len(world.env.http_requests)
    for thread in (theirs.id, world.channel.id, 7):
        await chat.archive_thread(thread)
        await chat.rename_thread(thread, "Mine")
    await chat.add_to_thread(7, 8)
    assert changes(world, since) == []


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_table_stands_in_its_thread_when_the_reply_comes_too_late(
    world, monkeypatch, status, code
):
    monkeypatch.setattr(answering, "PATIENCE", 0)
    world.env.inject_error("*", "/webhooks/*", status=status, code=code, times=None)
    await world.member("Ann").slash(world.channel, "new star-truck", thread=True)
    [thread] = world.channel.threads
    [lobby] = world.posts(thread)
    world.env.backend.faults.clear()
    assert "Bob" in text(await world.press(world.member("Bob"), lobby, "Join"))
