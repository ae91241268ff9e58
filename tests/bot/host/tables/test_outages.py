"""What goes wrong in a server, and what the bot does about it."""

from unittest import mock

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.chat import payloads
from bot.host.clocks import daily_tasks
from bot.host.lobbies import opening
from bot.host.messages import Address
from bot.host.people import floods
from bot.host.people.person import Caller, Person
from bot.host.tables import seats
from bot.host.tables.parts import Pause
from bot.host.tables.table import Status
from render.verbs import Kind
from tests.bot.store.tables import TRUCK, both_games, holds, pair, sql
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


def deny(world, channel, **permissions):
    backend, denied = world.env.backend, discord.Permissions(**permissions).value
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, 0, denied))


def posts_tried(world, channel, since):
    return sum(to == channel.id for to, _ in world.sent(since))


@both_games
async def test_dms_closing_mid_game_cost_one_refusal_and_one_notice(world, game):
    ann, bob = players = await pair(world, game)
    await world.slash(bob, "prefs", ping="dm")
    world.close_dms(bob)
    since = len(world.env.http_requests)
    await world.play(players, turns=8)

    assert posts_tried(world, bob.user.dm_channel, since) == 1
    bodies = [r.json.get("data", {}) for r in world.env.http_requests[since:] if r.json]
    assert sum("I cannot DM you" in (body.get("content") or "") for body in bodies) == 1
    pinged = [body["allowed_mentions"].get("users") for _, body in world.sent(since)]
    assert {str(user) for users in pinged for user in users or ()} == {str(ann.id), str(bob.id)}


async def test_play_goes_on_when_the_board_is_deleted(world):
    players = await pair(world)
    for post in world.posts():
        world.env.backend.delete_message(world.channel.id, post.id)
    await world.play(players, turns=1)
    assert "My panel" in labels(world.last_post())


@both_games
async def test_a_table_whose_channel_is_deleted_pauses_and_can_be_moved(world, game):
    doomed = world.guild.create_text_channel("doomed")
    ann, _ = players = await pair(world, game, doomed)
    before, moderator = await world.table(doomed), world.member("Mod", manage_guild=True)
    world.env.backend.delete_channel(doomed.id)
    await world.wait(2 * DAY)
    assert "has been deleted" in text(world.dms(ann)[-1])

    [label] = (await world.suggest(moderator, "minister table move", "table")).values()
    await world.slash(
        moderator, "minister table move", channel=world.channel, table=label, reason="Gone"
    )
    assert (await world.table()).match.turn == before.match.turn
    await world.play(players, turns=2)


async def test_the_players_hear_of_a_lost_channel_if_the_minister_cannot(world):
    doomed = world.guild.create_text_channel("doomed")
    ann, bob = await pair(world, at=doomed)
    label = (await world.table(doomed)).table.label
    world.close_dms(ann)
    world.env.backend.delete_channel(doomed.id)
    await world.env.settle()
    assert "has been deleted" in text(world.dms(bob)[-1])

    moderator = world.member("Mod", manage_guild=True)
    await world.slash(moderator, "minister end", table=label, reason="Gone")
    assert (await world.table(doomed)).table.status is Status.OVER
    assert "Game over" in text(world.dms(bob)[-1])


async def test_a_lost_permission_pauses_the_table_after_one_refusal(world):
    ann, _ = players = await pair(world)
    deny(world, world.channel, send_messages=True)
    since = len(world.env.http_requests)
    await world.play(players, turns=1)
    await world.wait(3 * DAY)
    assert posts_tried(world, world.channel, since) == 1
    assert await holds(world) == [Pause.CHANNEL]
    notice = world.dms(ann)[-1]
    assert "Give me **Send Messages**" in text(notice)
    shown = await world.slash(world.member("Mod", manage_guild=True), "server show")
    assert f"<#{world.channel.id}>: Send Messages" in text(shown)

    deny(world, world.channel)
    await world.press(ann.user, notice, "Try again")
    assert "My panel" in labels(world.last_post())
    await world.play(players, turns=1)


async def test_an_archived_thread_plays_on_and_a_locked_one_pauses(world):
    ann, _ = players = world.members("Ann", "Bob")
    await world.slash(ann, "new star-truck", thread=True, seats=2)
    [thread] = world.channel.threads
    await world.press(players[1], world.posts(thread)[0], "Join")
    await world.play(players, thread, turns=2)
    archived = world.env.backend.get_channel(thread.id)
    archived.thread_metadata.archived = True
    await world.restart()  # Discord does not list archived threads
    turn, since = (await world.table(thread)).match.turn, len(world.env.http_requests)
    await world.wait(DAY + HOUR)
    assert (await world.table(thread)).match.turn == turn + 1
    assert posts_tried(world, thread, since)
    assert not [r for r in world.env.http_requests[since:] if r.method == "PATCH"]

    path = f"/channels/{thread.id}/messages"
    world.env.inject_error("POST", path, status=403, code=160005, times=None)
    await world.wait(DAY + HOUR)
    assert await holds(world, thread) == [Pause.CHANNEL]
    assert "unlock it" in text(world.dms(ann)[-1])


async def test_a_refusal_by_a_proxy_is_retried_and_pauses_nothing(world):
    players = await pair(world)
    posts = len(world.posts())
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, times=2)
    await world.play(players, turns=1)
    await world.wait(60)
    assert (len(world.posts()), await holds(world)) == (posts + 1, [])


async def test_a_message_that_cannot_be_built_blocks_nothing_for_good(world, errors):
    ann, _ = players = await pair(world)
    [due] = await world.due(players)
    with mock.patch.object(payloads, "files", side_effect=[ValueError, []]):
        assert "could not show" in text(await world.slash(due, "hand"))
    with mock.patch.object(payloads, "content", side_effect=ValueError):
        await world.wait(DAY - HOUR)
    assert len(errors()) >= 2
    assert not sql(world, "SELECT * FROM outbox")
    await world.slash(ann, "minister resume")
    await world.play(players, turns=1)


@both_games
async def test_the_seat_and_office_of_somebody_who_left_the_server_pass_on(world, game):
    ann, bob, cat = players = world.members("Ann", "Bob", "Cat")
    await world.under_way(game, *players)
    world.guild.remove_member(ann)
    await world.wait(DAY + HOUR)
    table = (await world.table()).table
    assert (table.people, table.minister.user) == ([bob.id, cat.id], bob.id)
    await world.play([bob, cat], turns=3)


async def test_a_failed_lookup_is_not_taken_for_leaving(world):
    players = await pair(world)
    world.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await world.wait(DAY + HOUR)
    assert (await world.table()).table.people == [player.id for player in players]


def rejoin(world, guild):
    world.env.backend.guilds[guild.id] = guild
    world.env.backend.emit(
        "GUILD_CREATE", serializers.guild_create_payload(world.env.backend, guild)
    )


async def test_an_outage_stops_the_clocks_and_deletes_nothing(world):
    players, backend = await pair(world), world.env.backend
    before, guild = await world.table(), backend.get_guild(world.guild.id)
    with mock.patch.object(daily_tasks, "KEPT_AFTER_REMOVAL", HOUR):
        backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        await world.wait(2 * DAY)
    assert await holds(world) == [Pause.SERVER]
    rejoin(world, guild)
    await world.wait(DAY - HOUR)
    assert (await world.table()).match.hash == before.match.hash
    await world.play(players, turns=1)


async def test_a_server_that_is_out_at_start_up_is_paused_too(world):
    await pair(world)
    world.env.bot.get_guild(world.guild.id).unavailable = True
    await world.env.bot.on_ready()
    await world.host.tasks.idle()
    assert await holds(world) == [Pause.SERVER]
    assert sql(world, "SELECT erase_at FROM servers") == [(None,)]


@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_server_that_removed_the_bot_is_erased_after_thirty_days(world, while_stopped):
    other = world.env.create_guild("Other")
    kept = other.create_text_channel("games")
    await world.open(TRUCK, *(world.member(n, other) for n in "XY"), at=kept, turn_time="off")
    await pair(world)
    gone = (await world.table()).table.id
    if while_stopped:
        await world.env.bot.service.stop()
    world.env.backend.remove_guild(world.guild.id)
    await world.restart(down_for=0 if while_stopped else DAY)
    await world.restart(down_for=27 * DAY)
    await world.wait(HOUR)
    assert await holds(world) == [Pause.SERVER]

    await world.restart(down_for=3 * DAY)
    await world.wait(DAY + HOUR)
    for name in ("log", "members", "outbox"):
        assert not sql(world, f"SELECT * FROM {name} WHERE table_id = ?", gone)
    assert sql(world, "SELECT guild FROM tables UNION SELECT guild FROM servers") == [(other.id,)]
    assert not any(b'"Ann"' in f.read_bytes() for f in world.database.parent.glob("starhost.db*"))
    assert (await world.table(kept)).started


async def test_the_limits_on_tables_are_stated_when_they_are_reached(world):
    ann, bob = world.members("Ann", "Bob")
    second, third = (world.guild.create_text_channel(name) for name in ("second", "third"))
    with (
        mock.patch.object(opening, "TABLES_A_SERVER", 2),
        mock.patch.object(seats, "TABLES_A_PERSON", 1),
    ):
        await world.slash(ann, "new star-truck")
        assert "which is the limit" in text(await world.slash(ann, "new star-truck", at=second))
        opened = await world.slash(bob, "new star-truck", at=second)
        assert "which is the limit" in text(await world.press(ann, opened, "Join"))
        refusal = await world.slash(world.member("Cat"), "new star-truck", at=third)
    assert "2 open tables, the limit" in text(refusal)


async def test_a_flood_is_refused_for_its_sender_alone(world):
    host = world.env.bot.service

    async def press(user):
        caller = Caller(Person(user, "Somebody"), 1, None, 1)
        return (await host.press(caller, Address(1), "/hand")).screen.text

    with mock.patch.object(floods, "time") as clock:
        clock.perf_counter.return_value = 0
        answers = [await press(1) for _ in range(floods.BURST + 50)]
        assert sum("too many presses" in answer for answer in answers) in (50, 51)
        assert "too many" not in await press(2)
        clock.perf_counter.return_value = 1
        assert "too many" not in await press(1)


async def test_every_option_refuses_huge_numbers_and_very_long_text(world):
    await pair(world)
    before, front, tried = await world.table(), world.env.bot.service, 0
    plain = {Kind.NUMBER: lambda p: p.least, Kind.DURATION: lambda _: "1h"}
    for name, command in front.commands.items():
        typed = [p for p in command.params if p.kind in (*plain, Kind.TEXT, Kind.SEAT)]
        given = {p.name: plain.get(p.kind, lambda p: (*p.choices, "A")[0])(p) for p in typed}
        for param in (p for p in typed if not any(map(is_picked, command.params))):
            huge = {Kind.NUMBER: (2**53, -(2**53)), Kind.DURATION: ("9" * 400 + "d",)}
            for value in huge.get(param.kind, ("x" * 6000,)):
                tried += 1
                person = Person(tried, "Mod", manages=True)
                caller = Caller(person, tried, world.guild.id, world.channel.id)
                reply = await front.command(caller, name, given | {param.name: value})
                assert f"`{param.name}`" in reply.screen.text, (name, reply.screen.text)
                assert len(reply.screen.text) < 300
    assert tried > 100
    assert (await world.table()).match.hash == before.match.hash


def is_picked(param):
    """Say whether a command needs something that is picked in Discord, not typed."""
    return param.required and param.kind in (Kind.PERSON, Kind.CHANNEL, Kind.FILE, Kind.FLAG)
