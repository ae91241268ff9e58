"""What only a real connection shows: Discord's own time, a new session, and its refusals."""

import re
import sys
import time
from pathlib import Path

import pytest

from tests.process.rig import query
from tests.support.loopback import controls

DAY = 86400
BAD_EMOJI = {"components": {"0": {"emoji": {"_errors": [{"message": "Not 'a secret hand'"}]}}}}


@pytest.mark.parametrize("error", [400 * DAY, -400 * DAY])
async def test_a_wrong_system_clock_moves_no_deadline_backup_or_erasure(rig, error):
    server, clock = rig.discord, rig.folder / "clock-error"
    command = sys.executable, "-P", Path(__file__).with_name("wrong_clock.py"), "run"

    async def assert_times_are_right():
        _, panel = await rig.panel(table)
        deadline = int(re.search(r"<t:(\d+):R>", panel.content)[1])
        meta = dict(query(rig.database, "SELECT key, value FROM meta"))
        for moment in (deadline, meta["chores"]):
            assert moment == pytest.approx(time.time() + DAY, abs=120)
        assert meta["downtime"] < 120

    clock.write_text("0")
    await rig.start(*command)
    table, other = await rig.open(), server.guild()
    await rig.open(guild=other)
    await rig.delivered()
    clock.write_text(str(error))
    await rig.turns(table, 2)
    server.backend.remove_guild(other)
    marked = "SELECT erase_at FROM servers WHERE erase_at"
    [(erase_at,)] = await server.until(lambda: query(rig.database, marked))
    assert erase_at == pytest.approx(time.time() + 30 * DAY, abs=120)
    await assert_times_are_right()

    await rig.stop()
    await rig.start(*command)  # with the clock still wrong
    await assert_times_are_right()
    clock.write_text("0")
    await rig.turns(table, 1)
    await assert_times_are_right()
    assert "from Discord's" in rig.log


async def test_a_removal_between_two_sessions_is_noticed_and_a_rejection_is_logged(rig):
    server = rig.discord
    other = server.guild()
    await rig.start()
    table, _ = await rig.open(), await rig.open(guild=other)
    await rig.delivered()
    await server.until(lambda: any(r.path == "/users/@me/guilds" for r in server.requests))
    server.backend.subscribers.remove(server.gateway.dispatch)
    server.backend.remove_guild(other)
    server.backend.subscribers.append(server.gateway.dispatch)
    await server.gateway.invalidate()
    marked = "SELECT guild FROM servers WHERE erase_at"
    assert await server.until(lambda: query(rig.database, marked)) == [(other,)]

    server.fail("POST /interactions/*/callback", 400, 50035, errors=BAD_EMOJI)
    assert "could not show" in (await rig.panel(table))[1].content
    assert "code 50035, in components.0.emoji\n" in rig.log
    assert "secret" not in rig.log


async def test_doctor_posts_every_kind_of_screen_and_reports_the_one_refused(rig):
    server = rig.discord
    channel = server.channel(rig.guild)
    server.fail("POST /channels/*/messages", 400, 50035, errors=BAD_EMOJI)
    ended = await rig.starhost("doctor", "--post", str(channel))
    [failure] = [line for line in ended.out.splitlines() if line.startswith("FAIL")]
    assert ended.code == 1
    assert failure.endswith("the lobby: status 400, code 50035, in components.0.emoji.")
    posts = server.messages(channel)
    assert len(posts) == ended.out.count("ok   Sample of")
    assert sum("Game over" in post.content for post in posts) == 2
    assert sum(bool(post.attachments) for post in posts) == 2
    assert sum("Join" in [c.get("label") for c in controls(post)] for post in posts) == 1
    # A refusal, in place of the screen that was asked for, would be bare text.
    assert sum(not (p.embeds or p.components or p.attachments) for p in posts) <= 1
    sent = [request.body for request in server.requests if request.path.endswith("/messages")]
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent)
    assert not rig.database.exists()

    nowhere = await rig.starhost("doctor", "--post", "1")
    assert (nowhere.code, nowhere.out.count("FAIL Channel 1: it is gone")) == (1, 1)
