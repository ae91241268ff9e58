"""Repeats, races and a failing Discord or disk, with the real process."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from engine.match import Via
from tests.process.rig import SHORT, STALE, query
from tests.support.loopback import controls

pytestmark = pytest.mark.asyncio(loop_scope="module")


def moves(saved):
    return [entry.action for entry in saved.log if entry.via is Via.PLAYER]


async def test_every_interaction_arrives_twice_and_every_button_is_pressed_twice(shared):
    rig, server = shared, shared.discord
    seen = len(server.requests)
    for game, options in SHORT.items():
        table = await rig.open(game, 3, **options)
        for done in range(1, 9):
            user = rig.saved(table).due[0]
            panel = await server.slash(user, table.channel, "hand").repeat().reply()
            button = rig.button(table, panel)
            presses = [server.press(user, panel, button).repeat() for _ in range(2)]
            await asyncio.gather(*(press.reply() for press in presses))
            assert len(moves(rig.saved(table))) == done
        rig.saved(table).check()
    callbacks = [r for r in server.requests[seen:] if r.path.endswith("/callback")]
    assert {r.status for r in callbacks} == {200}
    assert sum(STALE in (r.body["data"].get("content") or "") for r in callbacks) == 16
    await rig.delivered()
    rig.check_delivery()


async def test_a_press_races_the_minister(shared):
    rig, server = shared, shared.discord
    table, moderator = await rig.open(), server.owner(rig.guild)
    await rig.turns(table, 2)
    for minister_first in (True, False):
        user, panel = await rig.panel(table)
        before, button = rig.saved(table), rig.button(table, panel)
        name = before.table.seats[before.match.due[0]].name
        with closing(sqlite3.connect(rig.database, isolation_level=None)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")  # so that both are in hand before either is saved
            calls = []
            for ministers in (minister_first, not minister_first):
                calls.append(
                    server.slash(
                        moderator, table.channel, "minister play-turn", player=name, reason="Slow"
                    )
                    if ministers
                    else server.press(user, panel, button)
                )
                await asyncio.sleep(0.2)
        await asyncio.gather(*(call.reply() for call in calls))
        after = rig.saved(table)
        after.check()
        assert len(moves(after)) - len(moves(before)) == (not minister_first)
        assert after.match.turn == before.match.turn + 1
        assert (STALE in panel.content) == minister_first
        assert controls(panel)


async def test_a_press_races_a_deadline(shared):
    rig, server = shared, shared.discord
    table = await rig.open(turn_time="1m")
    await rig.turns(table, 2)
    user, panel = await rig.panel(table)
    before = rig.saved(table)
    await rig.stop()
    # No turn is shorter than a minute, so the stored clock is run down by hand.
    left = 1.0
    clock = before.table.seats[before.match.due[0]].wait.clock
    query(
        rig.database,
        "UPDATE tables SET wake_at = 0, doc = CAST(json_set(CAST(doc AS TEXT), ?, ?) AS BLOB) "
        "WHERE id = ?",
        f"$.seats[{before.match.due[0]}].wait.clock.left",
        query(rig.database, "SELECT value FROM meta WHERE key = 'beat'")[0][0] - clock.since + left,
        before.table.id,
    )
    await rig.start()
    await server.until(lambda: not query(rig.database, "SELECT 1 FROM tables WHERE wake_at = 0"))
    with closing(sqlite3.connect(rig.database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(left)
        press = server.press(user, panel, rig.button(table, panel))
        await asyncio.sleep(0.2)
    await press.reply()
    await server.until(lambda: rig.saved(table).match.turn > before.match.turn)
    after = rig.saved(table)
    after.check()
    assert after.match.turn == before.match.turn + 1
    assert len(moves(after)) - len(moves(before)) == (STALE not in panel.content)
    assert controls(panel)


async def test_delivery_outlasts_refusals_in_order_and_one_channel_delays_no_other(shared):
    rig, server = shared, shared.discord
    broken, sound = await rig.open(), await rig.open("orion-trail")
    await rig.delivered()
    route = f"/channels/{broken.channel}/messages"
    posts, seen = len(server.messages(broken.channel)), len(server.requests)
    outage = server.fail(f"POST {route}", 503, times=None)
    await rig.turns(broken, 3)
    heard = len(server.messages(sound.channel))
    await rig.turns(sound, 2)
    await server.until(lambda: len(server.messages(sound.channel)) > heard)
    await server.until(lambda: sum(r.path == route for r in server.requests[seen:]) >= 2)
    assert len(server.messages(broken.channel)) == posts
    outage.times = 0
    server.fail(f"POST {route}", 429, times=2)
    server.fail(f"POST {route}", 502)
    await rig.delivered()

    tries = [r for r in server.requests[seen:] if r.path == route]
    assert {503, 429, 502, 200} == {r.status for r in tries}
    assert tries[1].at - tries[0].at >= 1
    assert tries[2].at - tries[1].at >= 2
    assert not rig.saved(broken).table.pauses
    rig.check_delivery()


async def test_a_reply_that_fails_never_repeats_the_move(shared):
    rig, server = shared, shared.discord
    table, callback = await rig.open(), "POST /interactions/*/callback"
    faults = (
        lambda: server.drop_reply(callback),
        lambda: server.fail(callback, 429),
        lambda: server.fail(callback, 500),
        lambda: server.fail(callback, 404, code=10062),
    )
    for done, fault in enumerate(faults, 1):
        user, panel = await rig.panel(table)
        button, injected = rig.button(table, panel), fault()
        press = server.press(user, panel, button)
        if injected.status == 404:
            await server.until(lambda: not injected.times)  # noqa: B023
        else:
            await press.reply()
        assert STALE in (await server.press(user, panel, button).reply()).content
        assert len(moves(rig.saved(table))) == done


async def test_a_press_made_while_the_gateway_is_down_counts_once(shared):
    rig, server = shared, shared.discord
    table = await rig.open()
    user, panel = await rig.panel(table)
    await server.gateway.drop()
    await server.press(user, panel, rig.button(table, panel)).reply()
    assert (server.gateway.resumes, len(moves(rig.saved(table)))) == (1, 1)

    logins = server.gateway.logins
    await server.gateway.invalidate()
    await server.ready(logins + 1)
    await rig.turns(table, 2)
    await rig.delivered()
    rig.check_delivery()
    assert not rig.saved(table).table.pauses


async def test_a_database_locked_for_five_seconds_still_lets_presses_be_acknowledged(shared):
    rig, server = shared, shared.discord
    table = await rig.open()
    user, panel = await rig.panel(table)
    await rig.delivered()
    # Even the acknowledgement's answer is lost, and the panel must still follow.
    server.drop_reply("POST /interactions/*/callback")
    with closing(sqlite3.connect(rig.database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN EXCLUSIVE")
        button = rig.button(table, panel)
        calls = [
            *(server.press(user, panel, button) for _ in range(64)),
            server.slash(user, table.channel, "hand"),
            server.slash(user, server.channel(rig.guild), "new orion-trail"),
        ]
        assert await server.slash(user, table.channel, "board").reply()
        await asyncio.sleep(5)
        assert all(call.latency is not None for call in calls)  # the server refuses late ones
        assert not moves(rig.saved(table))
    *_, lobby = await asyncio.gather(*(call.reply() for call in calls))
    assert len(moves(rig.saved(table))) == 1
    assert "Join" in [control.get("label") for control in controls(lobby)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_disk_that_takes_no_more_changes_nothing_until_it_does(shared):
    import resource

    rig, server = shared, shared.discord
    table = await rig.open()
    user, panel = await rig.panel(table)
    await rig.delivered()
    before, button = rig.saved(table), rig.button(table, panel)
    assert query(rig.database, "PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    room = len(rig.bot.files[1].read_bytes()) + 5000  # for the log, and part of a commit
    limits = resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
    for _ in range(2):
        refusal = await server.press(user, panel, button).reply()
        assert "could not save that, so nothing happened" in refusal.content
    assert rig.saved(table).snapshot == before.snapshot
    assert f"ERROR Table {before.table.label}: Could not write" in rig.log

    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, limits)
    assert STALE not in (await server.press(user, panel, button).reply()).content
    assert len(moves(rig.saved(table))) == 1
    rig.saved(table).check()
    await rig.delivered()
    rig.check_delivery()
