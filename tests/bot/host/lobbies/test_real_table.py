"""The guided game's last button."""

import discord
import pytest

from bot.host.commands import real_table
from bot.host.tables.transaction import edit_table
from engine.game import Close
from engine.match import Via
from tests.bot.host.lobbies.lobby_steps import hidden_channel, seated, status, url_of
from tests.support.world import labels, text, urls

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def graduate(world, who, at=None):
    """End a guided game, and press on from its last screen."""
    panel = await world.press(who, await world.slash(who, "help", at), "Learn Star Truck")
    async with edit_table(world.host, await world.host.store.guided_table_of(who.id)) as t:
        t.play(None, Close(), Via.HOST)
    await world.restart()
    last = await world.press(who, panel, labels(panel)[0])
    return await world.press(who, last, "Open a real table")


async def test_a_busy_channel_leads_to_a_thread_that_can_start_at_once(world):
    ann, bob, zed = world.members("Ann", "Bob", "Zed")
    await world.open("orion-trail", ann, bob)
    reply = await graduate(world, zed)
    (thread,) = world.channel.threads
    assert urls(reply) == {"Go to the table": url_of(world, thread)}
    await world.press(zed, reply, "Start now with computers")
    assert await status(world, thread) == "playing"


async def test_where_no_table_may_open_it_leads_to_lobbies_and_to_a_channel_for_games(world):
    mo, zed = world.member("Mo", administrator=True), world.member("Zed")
    hall = world.guild.create_text_channel("hall")
    for allowed in (hidden_channel(world), hall):
        await world.slash(mo, "server channels", channel=allowed)
    await world.slash(mo, "new star-truck", hall, seats=4)
    reply = await graduate(world, zed)
    assert urls(reply) == {"Go to the channel": url_of(world, hall)}
    await world.press(zed, reply, "Join 1")
    assert await seated(world, hall) == ["Mo", "Zed"]


async def test_a_busy_channel_without_threads_says_why_and_what_to_do(world):
    ann, bob, zed = world.members("Ann", "Bob", "Zed")
    rule = discord.PermissionOverwrite(create_public_threads=False)
    hall = world.guild.create_text_channel("hall", overwrites={world.env.bot.user: rule})
    await world.open("orion-trail", ann, bob, at=hall)
    said = text(await graduate(world, zed, hall))
    assert "**Create Public Threads**" in said
    assert "`/new star-truck` in a free channel" in said


async def test_a_dm_leads_to_the_lobbies_that_they_can_see_in_their_own_servers(world):
    boss, zed = world.member("Boss", administrator=True), world.member("Zed")
    other = world.env.create_guild("Strangers")
    theirs = other.create_text_channel("theirs")
    await world.slash(world.member("Sam", other), "new star-truck", theirs, seats=4)
    await world.slash(boss, "new star-truck", hidden_channel(world), seats=4)
    await world.slash(boss, "new orion-trail", seats=3)
    reply = await graduate(world, zed.user)
    assert labels(reply) == ["Join 1", "Go to Friends"]
    assert "Friends · 2 seats free\n-# Takes about" in text(reply)
    joined = await world.press(zed.user, reply, "Join 1")
    assert await seated(world) == ["Boss", "Zed"]
    assert urls(joined) == {"Go to the table": url_of(world, world.channel)}


async def test_a_bot_with_many_servers_asks_only_those_where_they_have_played(world, monkeypatch):
    monkeypatch.setattr(real_table, "SERVERS_ASKED", 1)
    zed, other = world.member("Zed"), world.env.create_guild("Others")
    other.add_member(zed.user)
    await world.slash(world.member("Sam", other), "new star-truck", other.create_text_channel("a"))
    await world.slash(zed, "new orion-trail", thread=True)
    assert urls(await graduate(world, zed.user)) == {"Go to Friends": url_of(world, world.channel)}


async def test_a_dm_with_no_server_in_common_offers_the_invitation(world):
    reply = await graduate(world, world.env.create_user("Zed"))
    assert "oauth2/authorize" in urls(reply)["Add me to a server"]
