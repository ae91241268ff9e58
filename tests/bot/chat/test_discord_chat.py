"""What the host asks of Discord, and what it is told when Discord refuses."""

import discord
import pytest
from simcord.enums import ChannelType

from bot.host.messages import (
    Bounced,
    Letter,
    Message,
    Moderators,
    NotNow,
    Undeliverable,
    Unreachable,
    new_nonce,
)
from render.screen import Screen, button
from tests.bot.chat.places import SUBJECT, overwrite, thread_of
from tests.support.world import DAY, HOUR, labels, text

MESSAGES = "/channels/*/messages"


def letter(**to):
    return Letter(new_nonce(), 1, Message(Screen("Hello", rows=[[button("Go", "/go")]])), **to)


@pytest.mark.parametrize(("status", "code"), [(400, 40004), (403, 40333), (403, 0), (503, 0)])
async def test_a_refusal_that_will_pass_is_left_to_be_retried(world, status, code):
    world.env.inject_error("POST", MESSAGES, status=status, code=code)
    with pytest.raises(discord.HTTPException):
        await world.host.chat.send(letter(channel=world.channel.id))


@pytest.mark.parametrize(("code", "raised"), [(40003, NotNow), (50007, Bounced)])
async def test_opening_dms_too_fast_is_told_from_closed_dms(world, code, raised):
    world.env.inject_error("POST", "/users/@me/channels", status=400, code=code)
    with pytest.raises(Undeliverable) as caught:
        await world.host.chat.send(letter(user=world.member("Ann").id))
    assert caught.type is raised


async def test_retiring_takes_off_the_controls_alone_and_tries_once(world):
    posted = await world.host.chat.send(letter(channel=world.channel.id))
    for code in (30046, 50083, 10008):
        since = len(world.env.http_requests)
        world.env.inject_error("PATCH", f"{MESSAGES}/*", status=400, code=code)
        await world.host.chat.retire(posted)
        assert (len(world.env.http_requests) - since, labels(world.last_post())) == (1, ["Go"])
    await world.host.chat.retire(posted)
    assert (text(world.last_post()), labels(world.last_post())) == ("Hello", [])


async def test_a_lobby_in_an_archived_thread_is_redrawn_where_it_is(world):
    ann = world.member("Ann")
    thread = thread_of(world, ann)
    await world.slash(ann, "new star-truck", at=thread)
    world.env.inject_error("PATCH", f"{MESSAGES}/*", status=400, code=50083)
    since = len(world.env.http_requests)
    await world.slash(ann, "lobby name", at=thread, name="Friday")
    await world.wait(2)
    assert ["Friday" in text(post) for post in world.posts(thread)] == [True]
    assert {"archived": False} in [request.json for request in world.env.http_requests[since:]]


async def test_a_member_is_gone_only_when_discord_says_so(world):
    ann, chat, guild = world.member("Ann", manage_messages=True), world.host.chat, world.guild.id
    await world.env.settle()
    found = await chat.member(guild, ann.id)
    assert (found.name, found.manages) == ("Ann", True)
    world.guild.remove_member(ann)
    world.env.inject_error("GET", "/guilds/*/members/*", status=503)
    for unknown in (guild, guild + 1):
        with pytest.raises(Unreachable):
            await chat.member(unknown, ann.id)
    assert await chat.member(guild, ann.id) is None


async def test_a_role_is_offered_only_if_mentioning_it_would_notify(world):
    backend, guild = world.env.backend, world.guild
    loud, quiet = (guild.create_role("Role", mentionable=flag).id for flag in (True, False))
    stored = backend.get_guild(guild.id)
    for role in stored.roles.values():
        role.permissions &= ~discord.Permissions(mention_everyone=True, administrator=True).value
    await world.restart()
    for role, offered in ((loud, loud), (quiet, None), (guild.id, None), (1, None), (None, None)):
        assert world.host.chat.moderators(guild.id, role) == Moderators(offered, stored.owner_id)


async def test_a_private_thread_asks_for_the_bot_to_be_added(world):
    ann = world.member("Ann")
    thread = thread_of(world, ann, ChannelType.PRIVATE_THREAD)
    overwrite(world, deny=["manage_threads"])
    assert "Mention me here" in text(await world.slash(ann, "new star-truck", at=thread))
    with pytest.raises(Undeliverable, match="mention me in it"):
        await world.host.chat.send(letter(channel=thread.id))
    world.env.backend.add_thread_member(thread.id, world.env.backend.bot_user.id)
    assert "Join" in labels(await world.slash(ann, "new star-truck", at=thread))


async def test_a_thread_does_not_need_send_messages_in_its_parent(world):
    ann, chat = world.member("Ann"), world.host.chat
    thread = thread_of(world, ann)
    overwrite(world, deny=["send_messages"])
    assert "Join" in labels(await world.slash(ann, "new star-truck", at=thread))
    assert chat.missing_permissions(world.guild.id, thread.id) == []
    assert chat.missing_permissions(world.guild.id, world.channel.id) == ["Send Messages"]
    assert await chat.open_thread(world.channel.id, "Another", SUBJECT)
    overwrite(world, deny=["send_messages", "embed_links"])
    await world.env.settle()
    assert chat.missing_permissions(world.guild.id, thread.id) == ["Embed Links"]


@pytest.mark.usefixtures("slow_heartbeat")
async def test_a_deadline_waits_while_every_request_fails(world):
    await world.under_way("star-truck", *world.members("Ann", "Bob"))
    before = (await world.table()).match.hash
    await world.wait(DAY - HOUR)
    world.env.inject_error("*", "*", status=503, times=None)
    await world.wait(HOUR + 600)
    assert (await world.table()).match.hash == before
    world.env.backend.faults.clear()
    await world.wait(HOUR)
    assert (await world.table()).match.hash == before
    await world.wait(DAY)
    assert (await world.table()).match.hash != before
