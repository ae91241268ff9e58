import asyncio

import discord
import pytest

from bot.games import TITLES
from bot.host.messages import Address
from bot.host.people.person import Caller, Person
from tests.bot.host.cast import SHORT, skip
from tests.bot.host.lobbies.lobby_steps import (
    BLIND,
    GAMES,
    SEES,
    hidden_channel,
    seated,
    settings,
    standing_notice,
    status,
)
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


def role_pings(world, role):
    allowed = (body["allowed_mentions"].get("roles", ()) for _, body in world.sent())
    return sum(role.id in map(int, roles) for roles in allowed)


async def test_games_lists_open_lobbies_fullest_first_and_joins_them(world):
    ann, bob, cat, zed = world.members("Ann", "Bob", "Cat", "Zed")
    hall, den = (world.guild.create_text_channel(name) for name in ("hall", "den"))
    await world.open("star-truck", ann, start=False)
    fuller = await world.open("orion-trail", ann, bob, at=hall, start=False)
    await world.open("orion-trail", ann, bob, cat, at=den, start=False)
    listing = await world.slash(zed, "games")
    *_, first, first_pace, second, second_pace = text(listing).splitlines()
    assert first == f"**1.** Orion Trail in {hall.mention}: 2 of 3"
    assert second == f"**2.** Star Truck in {world.channel.mention}: 1 of 8"
    assert all(pace.startswith("-# Takes about") for pace in (first_pace, second_pace))
    assert "You have a seat" in text(await world.press(zed, listing, "Join 1"))
    assert "Ann · Bob · Zed" in text(fuller)
    assert labels(await world.slash(zed, "games")) == ["Open a panel…", "Join"]
    assert "Open lobbies" not in text(await world.slash(zed.user, "games"))


async def test_only_those_who_can_see_a_lobby_find_it(world):
    guild, boss = world.guild, world.member("Boss", administrator=True)
    crew, muted = guild.create_role("crew"), guild.create_role("muted")
    guest, banned = world.member("Guest"), world.member("Banned", roles=[crew])
    sees = {
        world.member("Ann"): False,
        world.member("Bob", roles=[crew]): True,
        world.member("Cat", roles=[crew, muted]): True,
        world.member("Dee", roles=[muted]): False,
        world.member("Admin", administrator=True): True,
        guest: True,
        banned: False,
    }
    rules = {crew: SEES, muted: BLIND, guest: SEES, banned: BLIND}
    staff = hidden_channel(world, rules)
    await world.slash(boss, "new star-truck", staff)
    await world.slash(boss, "new orion-trail", staff, thread=True)
    for who, expected in sees.items():
        listed = labels(await world.slash(who, "games"))
        assert listed == ["Join 1", "Join 2"] * expected, who.name

    listing = await world.slash(guest, "games")
    stored = world.env.backend.get_channel(staff.id)
    kept = [rule for rule in stored.overwrites if rule.target_id != guest.id]
    world.env.backend.edit_channel(staff.id, {}, overwrites=kept)
    await world.env.settle()
    assert "cannot see" in text(await world.press(guest, listing, "Join 1"))


async def test_a_private_threads_lobby_is_hidden_and_an_archived_public_ones_is_not(world):
    boss, zed = world.member("Boss", administrator=True), world.member("Zed")
    channel = world.env.bot.get_channel(world.channel.id)
    await channel.create_thread(name="secret", type=discord.ChannelType.private_thread)
    await world.env.settle()
    await world.slash(boss, "new star-truck", world.channel.threads[0])
    await world.slash(boss, "new orion-trail", thread=True)
    public = world.channel.threads[1]
    await world.env.bot.get_channel(public.id).edit(archived=True)
    await world.env.settle()
    assert world.env.bot.get_channel(public.id) is None
    listing = text(await world.slash(zed, "games"))
    assert ("Star Truck" in listing, "Orion Trail" in listing) == (False, True)


async def test_a_long_list_of_long_names_is_paged_and_fits(world):
    ann, zed = world.members("Ann", "Zed")
    for n in range(13):
        channel = world.guild.create_text_channel(f"table-{n}")
        await world.slash(ann, "new orion-trail", channel)
        await world.slash(ann, "lobby name", channel, name="*" * 50)
    assert "12. " in text(await world.slash(ann, "games"))
    listing = await world.slash(zed, "games")
    assert labels(listing) == ["Join…", "Later"]
    assert labels(await world.press(zed, listing, "Later")) == ["Join", "Earlier"]


@pytest.mark.parametrize("game", GAMES)
async def test_the_notice_fills_a_thread_starts_it_and_opens_the_next(world, game):
    _, notice = await standing_notice(world)
    presenter = TITLES[game].presenter
    best = TITLES[game].game.best_seats(TITLES[game].packs.load())
    *players, late = world.members(*"ABCDEFG"[: best + 1])
    play = f"Play {presenter.title}"
    first = await world.press(players[0], notice, play)
    (thread,) = world.channel.threads
    assert first.ephemeral
    assert thread.mention in text(first)
    assert f"{best - 1} more players" in text(first)
    assert "already have a seat" in text(await world.press(players[0], notice, play))
    await world.restart()
    for player in players[1:]:
        reply = await world.press(player, notice, play)
    assert "has started" in text(reply)
    assert await status(world, thread) == "playing"
    assert {ping.user for ping in world.pings()} == {player.id for player in players}
    assert "The game has started" in text(world.posts(thread)[0])
    await world.press(late, notice, play)
    assert await seated(world, world.channel.threads[1]) == [late.name]


async def test_it_joins_the_fullest_lobby_of_its_game_that_is_in_sight(world):
    _, notice = await standing_notice(world)
    ann, bob, cat, zed = (world.member(n, administrator=n != "Zed") for n in ("A", "B", "C", "Zed"))
    small, large, other = (world.guild.create_text_channel(name) for name in "abc")
    staff = hidden_channel(world)
    await world.open("star-truck", ann, at=small, start=False, seats=4)
    await world.open("star-truck", ann, bob, at=large, start=False, seats=4)
    await world.open("star-truck", ann, bob, cat, at=staff, start=False, seats=4)
    await world.open("orion-trail", ann, bob, at=other, start=False, seats=3)
    await world.press(zed, notice, "Play Star Truck")
    assert await seated(world, large) == ["A", "B", "Zed"]


async def test_presses_at_once_open_no_more_tables_than_they_fill(world):
    people = world.members(*"ABCDE")
    callers = [Caller(Person(p.id, p.name), p.id, world.guild.id, world.channel.id) for p in people]
    press = world.env.bot.service.press
    with world.env.time_context():
        await asyncio.gather(*(press(c, Address(), "/find-game orion-trail") for c in callers))
        await world.host.tasks.idle()
    assert [len(await seated(world, thread)) for thread in world.channel.threads] == [3, 2]


async def test_the_notice_follows_the_servers_defaults_and_channels(world):
    mo, notice = await standing_notice(world)
    ann, bob = world.members("Ann", "Bob")
    await world.slash(mo, "server defaults star-truck", seats=2, rounds=7)
    await world.press(ann, notice, "Play Star")
    await world.press(bob, notice, "Play Star")
    (thread,) = world.channel.threads
    assert (await world.table(thread)).match.state.options.rounds == 7
    assert "not in a thread" in text(await world.slash(mo, "server notice", thread))
    await world.slash(mo, "server channels", channel=world.guild.create_text_channel("hall"))
    assert "plays its games in" in text(await world.press(ann, notice, "Play Star"))
    assert "plays its games in" in text(await world.slash(mo, "server notice"))


async def test_a_role_is_pinged_once_a_lobby_and_once_in_six_hours(world):
    mo, notice = await standing_notice(world)
    ann, bob, cat, dee = world.members("Ann", "Bob", "Cat", "Dee")
    role = world.guild.create_role("players", mentionable=True)
    assert "ping everybody" in text(
        await world.slash(mo, "server ping", role=world.guild.default_role)
    )
    assert f"players:** {role.mention}" in text(await world.slash(mo, "server ping", role=role))
    await world.press(ann, notice, "Play Star")
    call = world.last_post()
    assert call.content.startswith(role.mention)
    await world.press(bob, notice, "Play Orion")
    await world.restart()
    trail = world.posts(world.channel.threads[1])[0]
    page = await settings(world, bob, trail, "Players")
    assert "not long ago" in text(await world.press(bob, page, "Call for players"))
    assert role_pings(world, role) == 1
    await world.wait(6 * HOUR)
    await world.press(cat, notice, "Play Star")
    assert role_pings(world, role) == 1
    await world.press(cat, notice, "Play Orion")
    assert role_pings(world, role) == 2
    await world.press(bob, call, "Join")
    await world.press(dee, call, "Join")
    assert await status(world, world.channel.threads[0]) == "playing"
    assert labels(world.posts()[1]) == []


@pytest.mark.parametrize("game", GAMES)
async def test_games_keeps_a_game_that_ended_while_you_were_away(world, game):
    ann, bob = world.members("Ann", "Bob")
    await world.open(game, ann, bob, **SHORT[game])
    await world.slash(bob, "away", until="10 days", mode="autopilot")
    await skip(world, 500)
    await world.wait(9 * DAY)
    listing = await world.slash(bob, "games")
    assert ": over" in text(listing)
    await world.pick(bob, listing, "1.")
    assert "at no table" in text(await world.slash(bob, "games"))


@pytest.mark.parametrize("game", GAMES)
async def test_games_counts_a_table_that_waits_for_you_to_take_your_seat_back(world, game):
    ann = world.member("Ann")
    await world.open(game, ann, computers=1, turn_time="1h")
    await world.wait(12 * HOUR)
    listing = await world.slash(ann.user, "games")
    assert "1 waiting on you" in text(listing)
    assert "take your seat back" in text(listing)
    await world.press(ann.user, await world.pick(ann.user, listing, "1."), "Take my seat back")
    assert "your turn" in text(await world.slash(ann, "games"))


@pytest.mark.parametrize("options", [{}, {"seats": 4, "pace": "live"}], ids=["no number", "live"])
async def test_it_seats_no_stranger_where_the_game_would_not_start_or_would_rush(world, options):
    _, notice = await standing_notice(world)
    (ann, zed), friends = world.members("Ann", "Zed"), world.guild.create_text_channel("friends")
    await world.open("star-truck", ann, at=friends, start=False, **options)
    reply = await world.press(zed, notice, "Play Star Truck")
    assert await seated(world, friends) == ["Ann"]
    assert await seated(world, world.channel.threads[0]) == ["Zed"]
    assert "**Turn time:** 24 hours" in text(reply)


async def test_the_notice_is_not_posted_where_no_thread_could_open(world):
    mo = world.member("Mo", administrator=True)
    rule = discord.PermissionOverwrite(create_public_threads=False)
    closed = world.guild.create_text_channel("closed", overwrites={world.env.bot.user: rule})
    assert "Create Public Threads" in text(await world.slash(mo, "server notice", at=closed))
    assert world.posts(closed) == []


async def test_a_slow_thread_holds_up_nothing_else_in_its_server(world, monkeypatch):
    mo, _ = await standing_notice(world)
    service, asked, made = world.env.bot.service, asyncio.Event(), asyncio.Event()

    async def open_thread(channel, name, subject):
        asked.set()
        await made.wait()
        return channel + 1000

    def caller(n):
        return Caller(Person(mo.id, "Mo", manages=True), n, world.guild.id, world.channel.id)

    monkeypatch.setattr(world.host.chat, "open_thread", open_thread)
    finding = asyncio.create_task(service.press(caller(1), Address(), "/find-game star-truck"))
    await asked.wait()
    saved = await asyncio.wait_for(service.command(caller(2), "server role", {}), 5)
    made.set()
    assert "Saved" in saved.screen.text
    assert "You have a seat" in (await finding).screen.text
