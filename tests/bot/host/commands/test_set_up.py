"""The set-up screen, and the pages of /help that lead to it."""

import re

import discord
import pytest

from bot.host.people.settings import ServerSettings
from tests.bot.chat.places import overwrite, thread_of
from tests.bot.host.commands.arrivals import invite
from tests.support.world import components, labels, text

KINDS = discord.ComponentType
PAGES = ("For players", "For Ministers", "For moderators")


@pytest.fixture
def mo(world):
    return world.member("Mo", manage_guild=True)


async def set_up(world, who, at=None):
    return await world.press(who, await world.slash(who, "help", at=at), "Set up this channel")


def menu(screen, kind):
    [found] = [control for control in components(screen) if control["type"] == kind.value]
    return found


async def choose(who, screen, kind, *values):
    result = await who.select(screen, values, custom_id=menu(screen, kind)["custom_id"])
    return result.followups[-1] if result.followups else result.response


def shown(screen):
    """The channel, the role and the language that the pickers show."""
    pickers = (menu(screen, kind) for kind in (KINDS.channel_select, KINDS.role_select))
    ids = [[int(value["id"]) for value in each.get("default_values", ())] for each in pickers]
    return *ids, [o["label"] for o in menu(screen, KINDS.select)["options"] if o.get("default")]


async def test_others_are_told_whom_to_ask(world):
    welcome = await invite(world)
    refusal = await world.press(world.member("Ann"), welcome, "Set up this channel")
    assert refusal.ephemeral
    assert "Only a moderator can set up a channel" in text(refusal)
    assert not labels(refusal)


async def test_each_picker_saves_shows_its_value_and_can_be_cleared(world, mo):
    results, role = world.guild.create_text_channel("results"), world.guild.create_role("Referees")
    screen = first = await set_up(world, mo)
    assert screen.ephemeral
    assert shown(screen) == (usual := ([], [], ["As in Discord: English"]))
    offered = {*map(discord.ChannelType, menu(screen, KINDS.channel_select)["channel_types"])}
    assert {kind.name for kind in offered} == {"text", "news", "public_thread", "private_thread"}
    screen = await choose(mo, screen, KINDS.channel_select, results)
    await world.restart()
    screen = await choose(mo, screen, KINDS.role_select, role)
    await world.restart()
    screen = await world.pick(mo, screen, "Deutsch")
    assert screen.id == first.id
    assert "Saved" in text(screen)
    assert shown(screen) == shown(await set_up(world, mo)) == ([results.id], [role.id], ["Deutsch"])
    chosen = ServerSettings(minister_role=role.id, results_channel=results.id, language="de")
    assert await world.host.server(world.guild.id) == chosen
    for kind in (KINDS.channel_select, KINDS.role_select):
        screen = await choose(mo, screen, kind)
    assert shown(await world.pick(mo, screen, "As in Discord")) == usual
    assert await world.host.server(world.guild.id) == ServerSettings()


async def test_a_bad_pick_is_refused_as_the_command_refuses_it(world, mo):
    rules = {world.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    shut, screen = world.guild.create_text_channel("x", overwrites=rules), await set_up(world, mo)
    refusal = await choose(mo, screen, KINDS.channel_select, shut)
    assert f"I need **Send Messages** in <#{shut.id}>" in text(refusal)
    refusal = await choose(mo, screen, KINDS.role_select, world.guild.default_role)
    assert "everybody a moderator" in text(refusal)
    assert await world.host.server(world.guild.id) == ServerSettings()


async def test_it_stops_working_for_somebody_who_is_no_longer_a_moderator(world, mo):
    role = world.guild.create_role("Referees")
    ann = world.member("Ann", roles=[role])
    await world.slash(mo, "server role", role=role)
    screen = await set_up(world, ann)
    await world.slash(mo, "server role")
    refusals = [
        await choose(ann, screen, KINDS.role_select, role),
        await choose(ann, screen, KINDS.channel_select, world.channel),
        await world.pick(ann, screen, "Deutsch"),
        await world.press(ann, screen, "Post the notice"),
    ]
    assert all("Only a moderator" in text(refusal) for refusal in refusals)
    assert await world.host.server(world.guild.id) == ServerSettings()
    assert not world.posts()


async def test_it_posts_the_notice_and_does_not_offer_to_again(world, mo):
    screen = await world.press(mo, await set_up(world, mo), "Post the notice")
    [notice] = world.posts()
    assert "Play Star Truck" in labels(notice)
    screen = await world.pick(mo, screen, "English")
    assert "The notice is posted" in text(screen)
    assert "Post the notice" not in labels(screen)


async def test_it_names_the_missing_permissions_until_they_are_given(world, mo):
    overwrite(world, ["attach_files", "create_public_threads"])
    screen = await set_up(world, mo)
    assert "I lack **Attach Files** and **Create Public Threads**" in text(screen)
    assert "Edit Channel" in text(screen)
    assert "**Create Public Threads**" in text(await world.press(mo, screen, "Post the notice"))
    assert not world.posts()
    overwrite(world, [])
    screen = await world.press(mo, screen, "Check again")
    assert "I have the permissions" in text(screen)
    assert "Check again" not in labels(screen)


async def test_in_a_thread_it_checks_the_threads_channel(world, mo):
    overwrite(world, ["embed_links"])
    screen = await set_up(world, mo, at=thread_of(world, mo))
    assert f"Set up <#{world.channel.id}>" in text(screen)
    assert "I lack **Embed Links**." in text(screen)


async def test_each_page_of_help_is_short_and_names_only_real_commands(world, mo):
    screen, pages = await world.slash(mo, "help"), {}
    first = text(screen)
    for page in PAGES:
        screen = await world.press(mo, screen, page)
        pages[page] = text(screen)
        screen = await world.press(mo, screen, "Back")
        assert text(screen) == first
    assert "`/server`" in first
    assert "**Review**" in pages["For players"]
    assert len(labels(screen)) <= 7
    commands = [f"{name} " for name in world.env.bot.service.commands]
    for said in (first, *pages.values()):
        assert len(said.split()) <= 90
        named = re.findall(r"`/([a-z -]+)`", said)
        assert 0 < len(named) <= 8
        assert all(any(c.startswith(f"{name} ") for c in commands) for name in named), named


async def test_help_leads_on_to_the_rules_the_privacy_notice_and_the_set_up(world, mo):
    async def follow(*path):
        screen = await world.slash(mo, "help")
        for label in path:
            screen = await world.press(mo, screen, label)
        return text(screen)

    assert "**Orion Trail** rules" in await follow("For players", "Rules", "Orion Trail")
    assert "It stores" in await follow("For players", "Privacy notice")
    assert "Results channel" in await follow("For moderators", "Set up this channel")


async def test_help_in_a_dm_offers_no_channel_to_set_up(world, mo):
    screen = await world.slash(mo.user, "help")
    assert "Set up this channel" not in labels(screen)
    assert labels(await world.press(mo.user, screen, "For moderators")) == ["Back"]
