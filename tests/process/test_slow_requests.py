"""Requests that Discord delays or rations, with discord.py's own retries and rate limits."""

import asyncio
from itertools import count

import pytest
from discord.http import Route

from bot.chat import probe
from bot.chat.client import Starhost
from bot.games import TITLES
from bot.host.messages import Letter, Message, new_nonce
from bot.host.people.person import Caller, Person
from render.screen import Screen
from tests.support.loopback import API, TOKEN, Loopback, controls

EDIT = "PATCH /channels/*/messages/*"
RENAME = "PATCH /channels/*"


class Bot:
    """The client in this process, logged in to the loopback server, with no gateway."""

    def __init__(self, server, client):
        self.server, self.service, self.host = server, client.service, client.host
        self.client, self.chat = client, client.host.chat
        self.guild = server.guild()
        self.channel = server.channel(self.guild)
        self.ann, self.bob = (Person(server.user(n, self.guild), n) for n in ("Ann", "Bob"))
        self._interactions = count(1)

    async def command(self, person, name, /, **options):
        caller = Caller(person, next(self._interactions), self.guild, self.channel)
        return await self.service.command(caller, name, options)

    async def press(self, person, reply, label):
        [button] = [b for row in reply.screen.rows for b in _buttons(row) if b.label == label]
        caller = Caller(person, next(self._interactions), self.guild, self.channel)
        return await self.service.press(caller, reply.address, button.command)

    async def post(self, message):
        sending = self.chat.send(Letter(new_nonce(), 1, message, self.channel))
        return await asyncio.wait_for(sending, 10)

    async def lobby(self):
        reply = await self.command(self.ann, "new star-truck")
        await self.service.posted(reply, await self.post(Message(reply.screen, reply.address)))
        return reply

    async def rename(self, name):
        await self.command(self.ann, "lobby name", name=name)

    @property
    def posts(self):
        return self.server.messages(self.channel)


def _buttons(row):
    return row if isinstance(row, list) else ()


def text(message):
    return f"{message.content} {message.embeds}"


@pytest.fixture
async def bot(tmp_path, monkeypatch, errors):
    async with Loopback() as server:
        monkeypatch.setattr(Route, "BASE", server.url + API)
        async with Starhost(TITLES, tmp_path / "starhost.db") as client:
            await client.login(TOKEN)
            yield Bot(server, client)


async def test_the_client_sends_again_after_edits_have_met_a_global_limit(bot):
    posted = await bot.post(Message(Screen("Before")))
    bot.server.limit_globally(EDIT, 2.2)
    assert await bot.chat.redraw(posted, Message(Screen("After")))
    await bot.post(Message(Screen("Next")))
    assert [post.content for post in bot.posts] == ["After", "Next"]


async def test_a_probe_gives_up_on_a_global_limit_and_leaves_the_client_open(bot, monkeypatch):
    monkeypatch.setattr(probe, "PATIENCE", 0.1)
    bot.server.limit_globally("GET /oauth2/*", 0.5)
    assert not await probe.Probe(bot.client).answers()
    await bot.post(Message(Screen("Next")))
    await bot.server.until(lambda: bot.server.asked("GET /oauth2/*")[-1].status == 200)


async def test_a_slow_edit_holds_up_no_ping_and_never_shows_an_old_lobby_for_good(bot):
    lobby = await bot.lobby()
    answer = bot.server.hold_replies(EDIT)
    await bot.rename("Friday")
    await bot.server.until(lambda: bot.server.asked(EDIT))
    await bot.press(bot.bob, lobby, "Join")
    await bot.press(bot.ann, lobby, "Start")
    await bot.server.until(lambda: any("<@" in post.content for post in bot.posts[1:]), 10)
    assert [request.status for request in bot.server.asked(EDIT)] == [None]

    answer.set()
    await bot.host.tasks.idle()
    assert "Bob" in text(bot.posts[0])
    assert not controls(bot.posts[0])
    assert not any(post.content == bot.posts[0].content for post in bot.posts[1:])
    assert not await bot.host.store.outbox("messages")


@pytest.mark.parametrize(("status", "code"), [(None, 0), (503, 0), (400, 30046)])
async def test_an_edit_that_may_yet_work_is_still_owed_and_posts_nothing(bot, status, code):
    await bot.lobby()
    fault = bot.server.fail(EDIT, status, code, times=None)
    await bot.rename("Friday")
    await bot.host.tasks.idle()
    assert (len(bot.posts), len(await bot.host.store.outbox("messages"))) == (1, 1)

    fault.times = 0
    await bot.server.until(lambda: bot.server.asked(EDIT)[-1].status == 200)
    await bot.host.tasks.idle()
    assert ["Friday" in text(post) for post in bot.posts] == [True]


async def test_a_deleted_lobby_is_posted_again_once_however_many_edits_were_waiting(bot):
    await bot.lobby()
    bot.server.backend.delete_message(bot.channel, bot.posts[0].id)
    answer = bot.server.hold_replies(EDIT)
    for name in ("Friday", "Saturday", "Sunday"):
        await bot.rename(name)
    answer.set()
    await bot.host.tasks.idle()
    [lobby] = bot.posts
    assert "Sunday" in text(lobby)
    assert await bot.host.store.outbox("messages") == []
    assert controls(lobby)


async def test_of_the_names_that_wait_for_a_rationed_rename_only_the_last_is_sent(bot):
    backend = bot.server.backend
    thread = backend.create_thread(bot.channel, "Table", backend.bot_user.id).id
    answer = bot.server.hold_replies(RENAME)
    first = asyncio.create_task(bot.chat.rename_thread(thread, "Friday"))
    await bot.server.until(lambda: bot.server.asked(RENAME))
    for name in ("Saturday", "Sunday"):
        await bot.chat.rename_thread(thread, name)
    answer.set()
    await first
    assert [request.body["name"] for request in bot.server.asked(RENAME)] == ["Friday", "Sunday"]
