"""Starting, stopping and looking after the bot, as its operator does."""

import asyncio
import signal
import sqlite3
import stat
from contextlib import closing

import discord
from simcord.backend.models import Overwrite

from bot.chat.permissions import INVITED_WITH
from bot.cli.run import BAD_CONFIGURATION
from tests.process.rig import SHORT, query
from tests.support.loopback import TOKEN


def is_one_sentence(text):
    return text.count("\n") == 1 and text.endswith(".\n") and ". " not in text


async def test_run_prints_the_invite_link_and_finishes_both_games(running):
    rig, server = running, running.discord
    tables = [await rig.open(game, **options) for game, options in SHORT.items()]
    await asyncio.gather(*map(rig.finish, tables))
    await rig.delivered()
    rig.check_delivery()
    ended = await rig.stop()

    assert ended.code == 0
    assert f"client_id={server.backend.application_id}" in ended.out
    assert f"permissions={INVITED_WITH.value}" in ended.out
    assert TOKEN not in ended.out + ended.err
    for table in tables:
        saved = rig.saved(table)
        saved.check()
        assert "Game over" in server.messages(table.channel)[-1].content
        assert f"Table {saved.table.label}: {saved.game.name}, over" in ended.err
        assert saved.table.setup.seed not in ended.err
    # Besides connecting and stopping, the log has only each table's opening, start and end.
    assert len([line for line in ended.err.splitlines() if "Table" in line]) == 3 * len(tables)


async def test_a_missing_or_rejected_token_gets_one_sentence(rig):
    missing, rejected = [await rig.starhost("run", DISCORD_TOKEN=t) for t in ("", "not.the.token")]
    for ended, cause in ((missing, "is not set"), (rejected, "rejected DISCORD_TOKEN")):
        assert (ended.code, ended.out) == (BAD_CONFIGURATION, "")
        assert cause in ended.err
        assert is_one_sentence(ended.err)
    assert "not.the.token" not in rejected.err


async def test_discord_being_down_at_the_start_is_worth_a_restart(rig):
    rig.discord.fail("GET /users/@me", 503)
    ended = await rig.starhost("run")
    assert ended.code == 1
    assert is_one_sentence(ended.err)


async def test_a_newer_database_is_refused_before_logging_in(rig):
    query(rig.database, "PRAGMA user_version = 999")
    before = rig.database.read_bytes()
    ended = await rig.starhost("run")
    assert ended.code == BAD_CONFIGURATION
    assert "newer starhost" in ended.err
    assert rig.database.read_bytes() == before
    assert not rig.discord.requests


async def test_a_second_process_refuses_and_the_first_plays_on_until_its_token_is_reset(running):
    rig = running
    table = await rig.open()
    second = await rig.starhost("run")
    assert second.code == 1
    assert second.err == f"Another starhost process is already using {rig.database}.\n"
    assert rig.discord.gateway.logins == 1
    await rig.turns(table, 1)
    for file in rig.folder.glob("starhost.db*"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600, file

    rig.discord.gateway.token = "a.new.token"
    await rig.discord.gateway.drop()
    ended = await rig.ended(rig.bot)
    assert ended.code == BAD_CONFIGURATION
    assert "rejected DISCORD_TOKEN" in ended.err


async def test_sigterm_finishes_the_move_in_hand_and_a_restart_sends_no_commands(running):
    rig, server = running, running.discord
    table = await rig.open()
    user, panel = await rig.panel(table)
    length = len(rig.saved(table).log)
    with closing(sqlite3.connect(rig.database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        press = server.press(user, panel, rig.button(table, panel))
        await press.acknowledged()
        rig.bot.terminate()
        await asyncio.sleep(0.2)
        rig.bot.send_signal(signal.SIGINT)  # an impatient operator
        late = await server.slash(user, table.channel, "hand").reply()
        assert "restarting, so nothing happened" in late.content
    await press.reply()
    assert (await rig.ended(rig.bot)).code == 0
    assert not rig.database.with_name("starhost.db-wal").exists()
    assert len(rig.saved(table).log) == length + 1
    rig.check_delivery()

    await rig.start()
    await rig.turns(table, 1)
    assert len([r for r in server.requests if r.method == "PUT"]) == 1


async def test_a_backup_taken_during_play_restores_to_a_game_that_goes_on(running):
    rig, copy = running, running.folder / "copy.db"
    table = await rig.open(rounds=100)

    async def play():
        while True:
            await rig.move(table)
            await asyncio.sleep(0.03)

    await rig.move(table)
    playing = asyncio.create_task(play())
    backup = await rig.starhost("backup", copy)
    playing.cancel()
    await asyncio.sleep(0.1)
    assert backup.code == 0, backup.err
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    [(kept,)] = query(copy, "SELECT count(*) FROM log")
    await rig.move(table)
    await rig.kill()
    assert len(rig.saved(table).log) > kept > 1

    assert (await rig.starhost("restore", copy)).code == 0
    assert len(rig.saved(table).log) == kept
    await rig.start()
    await rig.turns(table, 2)
    rig.saved(table).check()


async def test_doctor_names_the_channel_and_the_permission(running):
    rig, backend = running, running.discord.backend
    good, bad = await rig.open(), await rig.open()
    healthy = await rig.starhost("doctor")
    assert healthy.code == 0, healthy.out
    for said in ("sound, with 2 open tables", "Pack standard of orion-trail", "Token: it belongs"):
        assert said in healthy.out

    denied = discord.Permissions(embed_links=True).value
    backend.set_overwrite(bad.channel, Overwrite(backend.bot_user.id, 1, 0, denied))
    ailing = await rig.starhost("doctor")
    assert ailing.code == 1
    assert f"FAIL Channel {bad.channel} of server {rig.guild}: the bot lacks Embed" in ailing.out
    assert str(good.channel) not in ailing.out


async def test_doctor_reports_every_fault_at_once(rig):
    rig.database.write_bytes(b"not a database" * 100)
    ended = await rig.starhost("doctor", DISCORD_TOKEN="not.the.token")
    failures = [line for line in ended.out.splitlines() if line.startswith("FAIL")]
    assert ended.code == 1
    assert ["as a database" in failures[0], "rejected" in failures[1]] == [True, True]
