"""The welcome: where it is posted, and that it is posted once."""

import sqlite3
from contextlib import closing
from unittest import mock

import discord
import pytest

from bot.host import welcomes
from bot.host.clocks.sleeper import RETRY
from bot.store.database import StoreError
from render.language import speaking, tr
from tests.bot.host.commands.arrivals import invite, new_server, report, settled
from tests.support.world import DAY, HOUR, labels, primaries, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


def channel(world, name, **for_everybody):
    """The bot may post there, whatever the others may do."""
    rules = {
        world.guild.default_role: discord.PermissionOverwrite(**for_everybody),
        world.env.bot.user: discord.PermissionOverwrite(view_channel=True, send_messages=True),
    }
    return world.guild.create_text_channel(name, overwrites=rules)


def shut(world, name):
    rules = {world.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    return world.guild.create_text_channel(name, overwrites=rules)


def unannounced(world):
    with new_server(world, told=False):
        world.channel = world.guild.create_text_channel("general")


async def test_it_offers_a_game_and_the_set_up_and_pings_nobody(world):
    welcome = await invite(world)
    assert labels(welcome) == ["Try a game", "Set up this channel"]
    assert "`/help`" in text(welcome)
    assert not world.pings()


async def test_it_is_in_the_servers_language(world):
    welcome = await invite(world, preferred_locale="de")
    with speaking("de"):
        blurb = tr("Haul freight between the planets, and get rich.")
    assert "Haul" not in blurb
    assert blurb in text(welcome)


async def test_it_goes_to_the_system_channel(world):
    with new_server(world) as guild:
        channel(world, "general")
        guild.system_channel_id = channel(world, "arrivals").id
    await settled(world)
    assert [where for where, _ in world.sent()] == [guild.system_channel_id]


@pytest.mark.parametrize("anybody_talks", [True, False])
async def test_or_else_to_where_members_talk_or_at_least_read(world, anybody_talks):
    with new_server(world) as guild:
        guild.system_channel_id = shut(world, "arrivals").id
        channel(world, "staff", view_channel=False)
        guild.rules_channel_id = channel(world, "rules").id
        news = channel(world, "news", send_messages=False)
        general = channel(world, "general", send_messages=anybody_talks)
    await settled(world)
    assert [where for where, _ in world.sent()] == [(general if anybody_talks else news).id]


async def test_a_channel_that_refuses_it_is_passed_over(world):
    with new_server(world):
        first, second = channel(world, "general"), channel(world, "games")
        world.env.inject_error("POST", f"/channels/{first.id}/messages", status=400, code=200000)
    await settled(world)
    assert (len(world.posts(first)), len(world.posts(second))) == (0, 1)


async def test_with_nowhere_to_go_it_does_not_turn_up_days_later(world):
    with new_server(world):
        shut(world, "general")
    await settled(world)
    channel(world, "games")
    await world.restart(down_for=DAY)
    await settled(world)
    assert not world.sent()


async def test_no_outage_reconnection_restart_or_change_of_settings_repeats_it(world):
    await invite(world)
    await world.slash(world.member("Mo", manage_guild=True), "server language", language="de")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait(HOUR)
    for _ in range(2):
        report(world)
        await settled(world)
    await world.restart(down_for=HOUR)
    await settled(world)
    assert len(world.sent()) == 1


async def test_two_reports_at_once_post_it_once(world):
    unannounced(world)
    report(world)
    report(world)
    await settled(world)
    assert len(world.sent()) == 1


async def test_an_invitation_while_the_bot_is_down_is_welcomed_when_it_is_back(world):
    await world.env.bot.service.stop()
    unannounced(world)
    await world.restart(down_for=2 * DAY)
    await settled(world)
    assert len(world.posts()) == 1


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_post_that_fails_is_made_later_under_the_same_nonce(world, restarts):
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    unannounced(world)
    report(world)
    await settled(world)
    assert not world.posts()
    await (world.restart() if restarts else world.wait(RETRY))
    await settled(world)
    assert len(world.posts()) == 1
    first, second = (body["nonce"] for _, body in world.sent())
    assert first == second
    assert len(first) <= 25


async def test_a_full_disk_does_not_repeat_it(world, errors):
    with mock.patch.object(world.host.store, "commit", side_effect=StoreError("Full.")):
        await invite(world)
        await world.wait(3 * RETRY)
    assert errors()
    await world.wait(RETRY)
    await world.restart()
    await settled(world)
    assert len(world.sent()) == 1


async def test_an_upgrade_welcomes_only_the_servers_joined_since_the_old_release_stopped(world):
    unannounced(world)
    await world.wait(HOUR)
    await world.env.bot.service.stop()
    with closing(sqlite3.connect(world.database)) as db, db:
        db.execute("DELETE FROM meta WHERE key = ?", [welcomes.SINCE])
    await world.env.advance_time(HOUR)
    unannounced(world)
    for _ in range(2):
        await world.restart(down_for=HOUR)
        await settled(world)
    assert [where for where, _ in world.sent()] == [world.channel.id]


async def test_a_restored_backup_does_not_repeat_it(world):
    await invite(world)
    await world.env.bot.service.stop()
    with closing(sqlite3.connect(world.database)) as db, db:
        db.execute("DELETE FROM servers")
        db.execute("INSERT INTO meta VALUES ('restored', ?)", [world.now + HOUR])
    await world.restart(down_for=HOUR)
    await settled(world)
    assert len(world.sent()) == 1


async def test_a_server_of_long_standing_gets_none(world):
    unannounced(world)
    await world.restart(down_for=welcomes.STALE_AFTER + HOUR)
    await settled(world)
    assert not world.sent()


async def test_anybody_is_in_a_private_game_in_one_press_and_in_the_other_in_two(world):
    welcome, ann = await invite(world), world.member("Ann")
    panel = await world.press(ann, welcome, "Try a game")
    assert panel.ephemeral
    assert primaries(panel)[0]["label"].startswith("Launch from")
    panel = await world.press(ann, panel, "Try Orion Trail instead")
    assert "Choose your crew" in text(panel)
    assert "Try Star Truck instead" in labels(panel)
    assert len(await world.host.store.open_tables_of(ann.id)) == 1
    assert [labels(post) for post in world.posts()] == [labels(welcome)]


async def test_a_guided_games_first_panel_leaves_the_computers_moves_for_the_second(world):
    welcome = await invite(world)
    panel = await world.press(ann := world.member("Ann"), welcome, "Try a game")
    assert "(bot)**" not in text(panel)
    assert "(bot)**" in text(await world.press(ann, panel, "Launch from"))
