"""Lost threads, refusals, outages, damage, erasure and restores."""

import discord
import pytest

from bot.host.leagues import errands
from bot.host.tables.parts import Pause
from bot.store import backups, restoring
from tests.bot.host.cast import heard, rows
from tests.bot.host.leagues.entrants import (
    begin_to_play,
    decide,
    decide_round,
    open_league,
    saved,
    settle,
    sheet,
    threads,
)
from tests.bot.host.tables.test_erasure import NAME, forget, traces
from tests.bot.host.tables.test_outages import rejoin
from tests.bot.store.tables import sql
from tests.support.world import DAY, HOUR, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def test_a_deleted_thread_is_replaced_twice_and_then_the_time_limit_ends_its_game(world):
    await open_league(world, 2, rounds=1, round_time="1d")
    await begin_to_play(world)
    for _ in range(2):
        [lost] = await threads(world)
        world.env.backend.delete_channel(lost.id)
        await settle(world)
        [new] = await threads(world)
        assert new.id != lost.id
        assert "goes on here" in heard(world, at=new)
        assert not (await world.table(new)).table.pauses
    world.env.backend.delete_channel(new.id)
    await settle(world)
    assert (await world.table(new)).table.pauses == [Pause.CHANNEL]
    assert "lost its thread" in text(world.last_post())
    await world.wait(2 * DAY + HOUR)
    assert "Champion" in text(world.last_post())


@pytest.mark.parametrize("refusals", [3, None])
async def test_refused_threads_are_tried_again_until_it_is_too_late(world, refusals, monkeypatch):
    monkeypatch.setattr(errands, "OPENS_WITHIN", 30 * 60)
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=refusals)
    await open_league(world, 5, rounds=1, round_time="20m")
    await world.wait(11 * 60)
    assert heard(world).count("Create Public Threads") == 1
    assert len(rows(world, "SELECT id FROM tables")) == (2 if refusals else 0)
    if refusals:
        await begin_to_play(world)
    await world.wait(DAY + HOUR)
    assert ("Champion" if refusals else "so nobody wins it") in text(world.last_post())


async def test_a_stopped_table_is_scored_as_a_tie_at_the_time_limit(world):
    cast = await open_league(world, 2, round_time="1h")
    sql(world, "UPDATE tables SET broken = 1, wake_at = NULL")
    await world.wait(HOUR + 1)
    await settle(world)
    assert [row["round 1"] for row in (await sheet(world, cast.mo)).values()] == ["6.0", "6.0"]
    assert len(await threads(world, 2)) == 1


async def test_a_damaged_league_stops_alone_and_can_still_be_erased_from(world, errors):
    cast = await open_league(world, [NAME, "Bob"])
    [thread] = await threads(world)
    sql(world, "UPDATE leagues SET doc = substr(doc, 2)")
    await decide(world, cast, thread)
    assert "damaged" in text(await world.press(cast.mo, cast.notice, "Join"))
    await forget(world, cast.players[0])
    assert not traces(world, cast.players[0])
    assert all("cannot be read" in error for error in errors())


async def test_an_outage_of_the_server_stops_the_round_and_its_removal_erases_the_league(world):
    await open_league(world, 2, round_time="1d", turn_time="off")
    backend = world.env.backend
    guild, [thread] = backend.get_guild(world.guild.id), await threads(world)
    backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await world.wait(2 * DAY)
    rejoin(world, guild)
    await world.wait(DAY - HOUR)
    assert (await world.table(thread)).match.due
    backend.remove_guild(guild.id)
    await world.restart(down_for=31 * DAY)
    await world.wait(DAY + HOUR)
    for name in ("leagues", "entrants", "league_news", "outbox", "packs"):
        assert not rows(world, f"SELECT * FROM {name}")


@pytest.mark.parametrize("when", ["before", "during", "after"])
async def test_forget_me_leaves_no_trace_and_the_others_keep_their_points(world, when):
    cast = await open_league(world, [NAME, "Bob", "Cat"], start=when != "before")
    me, bob, _ = cast.players
    for _ in range(["before", "during", "after"].index(when)):
        await decide_round(world, cast)
    before = await sheet(world, bob) if when != "before" else {}
    await forget(world, me)
    await settle(world)
    assert not traces(world, me)
    if before:
        before["A former player"] = before.pop(NAME)
        after = await sheet(world, bob)
        assert {n: r["points"] for n, r in after.items()} == {
            n: r["points"] for n, r in before.items()
        }
    if when == "during":
        await decide_round(world, cast)
        assert "Champion" in text(world.last_post())


async def test_after_a_restore_the_league_goes_on_in_the_threads_that_it_had(world, tmp_path):
    world.env.inject_error("POST", "/channels/*/threads", status=503, times=1)
    cast = await open_league(world, 5, rounds=1)
    backups.back_up(world.database, tmp_path / "copy.db")
    await world.wait(6 * 60)
    before = [thread.id for thread in await threads(world)]
    await world.env.bot.service.stop()
    restoring.restore(tmp_path / "copy.db", world.database)
    await world.restart()
    await settle(world)
    assert "restored from a backup" in heard(world)
    assert [thread.id for thread in await threads(world)] == before
    await decide_round(world, cast)
    assert "Champion" in text(world.last_post())
    assert len(world.channel.threads) == len((await saved(world)).pairings)


async def test_a_league_in_a_hidden_channel_is_not_shown_to_outsiders(world):
    hidden = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[world.guild.me] = discord.PermissionOverwrite(view_channel=True)
    staff = world.guild.create_text_channel("staff", overwrites=hidden)
    boss, ann = world.member("Boss", administrator=True), world.member("Ann")
    await world.slash(boss, "league open", staff, game="star-truck", name="Secret", rounds=1)
    assert "Secret" in text(await world.slash(boss, "league standings"))
    assert "no league" in text(await world.slash(ann, "league standings"))
    assert not await world.suggest(ann, "league standings", "league")
