"""Commits, and the outbox and the alarm that rest on them."""

import asyncio
import logging
import sqlite3
import sys
from contextlib import closing
from unittest import mock

import pytest

from bot.cli.run import DiscreetFormatter
from bot.host.clocks.clock import DAY, HOUR
from bot.host.clocks.sleeper import SLOWEST_BEAT
from bot.host.people.person import Caller, Person
from bot.host.tables.transaction import read_table
from bot.store import backups
from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.writer import Conflict
from tests.bench.durable import Players, hosting
from tests.bot.store.hand_clock import HandClock, statements_of


@pytest.fixture
async def service(tmp_path, errors):
    async with hosting(tmp_path / "starhost.db", HandClock()) as started:
        yield started


async def pragma(store, setting):
    return (await store._writer._db.execute_fetchall(f"PRAGMA {setting}") or [[None]])[0][0]


async def test_commits_are_flushed_to_a_write_ahead_log(store):
    assert [await pragma(store, name) for name in ("journal_mode", "synchronous")] == ["wal", 2]


async def test_changes_that_arrive_together_share_a_commit(store):
    statements = await statements_of(store)
    await asyncio.gather(*(store.commit(Change().set_meta(f"key {n}", n)) for n in range(50)))
    assert (statements.count("COMMIT"), len(await store.meta())) == (1, 50)


async def test_one_bad_change_fails_whole_and_alone(store):
    await store.commit(Change().owe("messages", "taken", 1, b""))
    changes = [Change().set_meta(str(n), n).owe("messages", n, 1, b"") for n in ("1", "taken", "3")]
    results = await asyncio.gather(*map(store.commit, changes), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict, type(None)]
    assert set(await store.meta()) == {"1", "3"}


async def test_a_full_disk_stores_none_of_a_change(store):
    change = Change().set_meta("small", 1).keep_pack("large", bytes(100_000)).know_server(7)
    await pragma(store, "max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        await store.commit(change)
    assert not await store.meta()
    assert not await store.servers_not_marked_for_erasure()
    await pragma(store, "max_page_count = 100000")
    await store.commit(change)
    assert await store.meta() == {"small": 1}


async def test_a_locked_database_is_waited_for_once_and_stores_nothing(store):
    await pragma(store, "busy_timeout = 10")
    statements = await statements_of(store)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await store.commit(Change().set_meta("key", 1).know_server(7))
    assert statements == ["BEGIN IMMEDIATE"]
    assert not await store.meta()


async def test_a_commit_survives_an_earlier_ones_garbage_being_freed_in_the_middle(store):
    class Collects:
        def __conform__(self, _):  # sqlite3 calls it while binding
            garbage.clear()
            return "first"

    loop, garbage = asyncio.get_running_loop(), []

    def kept_future():
        garbage.append(future := asyncio.Future())
        return future

    with mock.patch.object(loop, "create_future", kept_future):
        await store.commit(Change().owe("messages", "second", 1, b"").settle(["earlier"]))
    await store.commit(Change().settle([Collects(), "second"]))
    assert not garbage
    assert not await store.outbox("messages")


async def test_an_interaction_counts_once_even_across_a_restart(tmp_path):
    async with hosting(tmp_path / "starhost.db") as service:
        channel = (await Players(service).open("star-truck", 2)).channel
    caller, answers = Caller(Person(0, "Mod", manages=True), 2**60, 1, channel), []
    for _ in range(2):
        async with hosting(tmp_path / "starhost.db") as service:
            reply = await service.command(caller, "minister extend", {"time": "1h"})
            answers.append(reply.screen.text)
            log = await service.host.store.log(*await service.host.store.open_tables_in(1))
    assert "already been done" in answers[1]
    assert sum(b"extend" in row.entry for row in log) == 1


async def test_nothing_but_the_heartbeat_runs_while_nothing_is_due(service):
    host = service.host
    await (await Players(service).open("star-truck", 2)).move(3)
    await host.clock.run(HOUR, host.tasks)  # past the nudge about an unfinished turn
    statements = await statements_of(host.store)
    await host.clock.run(6 * HOUR, host.tasks)
    assert statements.count("COMMIT") == 6 * HOUR / SLOWEST_BEAT
    assert all(s.startswith(("BEGIN", "COMMIT", "INSERT OR REPLACE INTO meta")) for s in statements)


async def test_the_database_is_backed_up_every_day(service):
    host = service.host
    await host.clock.run(3 * DAY + HOUR, host.tasks)
    assert len(list(backups.backup_folder(host.store.path).glob("daily-*.db"))) == 3


async def test_time_in_which_nothing_can_be_saved_is_given_back(service):
    host = service.host
    players = await Players(service).open("star-truck", 2, turn_time="2h")
    await host.tasks.idle()
    table = await host.store.latest_table(players.channel, ["playing"])
    length = (await read_table(host, table)).match.length
    await pragma(host.store, "query_only = ON")
    await host.clock.run(3 * HOUR, host.tasks)
    await pragma(host.store, "query_only = OFF")
    await host.clock.run(1.5 * HOUR, host.tasks)
    assert (await read_table(host, table)).match.length == length
    await host.clock.run(HOUR, host.tasks)
    assert (await read_table(host, table)).match.length > length


async def test_a_letter_delivered_while_the_disk_failed_is_struck_off_later(service):
    host = service.host

    async def send(_):
        await pragma(host.store, "query_only = ON")

    with mock.patch.object(host.chat, "send", send):
        await Players(service).open("star-truck", 1, computers=1, seats=2)
        await host.tasks.idle()
    assert await host.store.outbox("messages")
    await pragma(host.store, "query_only = OFF")
    await host.outbox.stop()
    assert not await host.store.outbox("messages")


def test_the_log_has_no_token_and_nothing_that_an_exception_says():
    hand, seed = "Cold Chain", "5eed" * 16
    try:
        try:
            {}[hand]
        except KeyError as error:
            raise ValueError(seed) from error
    except ValueError:
        failure = sys.exc_info()
    record = logging.LogRecord("", 40, "", 0, "Table 1f: %s", ("Bot a.b.c",), failure)
    line = DiscreetFormatter("a.b.c").format(record)
    assert all(said in line for said in ("Table 1f", "KeyError", "ValueError", "test_store.py"))
    assert not any(secret in line for secret in (hand, seed, "a.b.c"))
