"""What the stored databases do not hold: odd rows, damage, and a kill half-way."""

import json
import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.host.leagues.league import League
from bot.host.tables.table import Table
from bot.store.migrate import latest_format
from bot.store.opening import prepare, version_of
from tests.support.bare_host import bare_host

FIXTURES = Path(__file__).parents[2] / "fixtures"
DAY = 86400


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-3.db", tmp_path))


def upgraded(path, table, kind, **changes):
    [(row, doc)] = sql(path, f"SELECT id, doc FROM {table} ORDER BY length(doc) DESC LIMIT 1")
    doc = json.dumps(json.loads(doc) | changes).encode()
    sql(path, f"UPDATE {table} SET doc = ? WHERE id = ?", doc, row)
    prepare(path, replay=None)
    return msgspec.json.decode(
        sql(path, f"SELECT doc FROM {table} WHERE id = ?", row)[0][0], type=kind
    )


def last_run(path):
    return sql(path, "SELECT value FROM meta WHERE key = 'beat'")[0][0]


@pytest.mark.parametrize(
    ("power", "summary", "terms"),
    [
        (
            "permit issue",
            r"player: **B\*b**, permit: **Hazmat**",
            {"player": "B*b", "permit": "Hazmat"},
        ),
        ("table move", "channel: <#12>", {"channel": 12}),
        ("end", "result: **no**", {"result": False}),
        ("rewind", "turn: **Set-up (entry 1)**", {"round": 0, "entry": 1}),
        (
            "rewind",
            "turn: **Round 12: A: (1) (entry 99)**",
            {"round": 12, "player": "A: (1)", "entry": 99},
        ),
    ],
)
def test_a_votes_terms_are_read_out_of_its_words(old, power, summary, terms):
    vote = {"number": 1, "power": power, "values": {}, "reason": "", "expires": 1}
    vote |= {"by": {"user": 1, "name": "Ann"}, "summary": f"**Ann** asks to ({summary}). Reason"}
    assert upgraded(old, "tables", Table, proposals=[vote]).votes[0].terms == terms


@pytest.mark.parametrize(
    ("said", "now"),
    [
        ("The thread is archived: reopen it.", "The thread is archived"),
        ("Give me **View Channel** there.", "Give me **View Channel** there."),
        ("This server's AutoMod blocked my message.", "AutoMod"),
        ("Discord refused my message with error 40001.", "error 40001."),
    ],
)
def test_a_lost_channels_trouble_is_still_named(old, said, now):
    assert now in str(upgraded(old, "tables", Table, holds=["channel"], trouble=said).paused.bounce)


def test_a_ministers_pause_gets_an_end(old):
    table = upgraded(old, "tables", Table, holds=["minister"])
    assert table.paused.by_ministry.expires == last_run(old) + 14 * DAY


def test_a_leagues_pause_gets_an_end_and_each_table_its_rounds_time(old):
    clock = {"left": 500.0, "since": 1.0}
    rounds = [{"pairings": [{"table": n, "entrants": [n]} for n in (1, 2)], "limit": clock}]
    league = upgraded(old, "leagues", League, pauses=["league"], rounds=rounds)
    assert league.resumes_at == last_run(old) + 7 * DAY
    assert [pairing.limit.left for pairing in league.pairings] == [500, 500]


@pytest.mark.parametrize(
    ("encoding", "becomes"), [("cp1252", "utf-8"), ("utf-8", "utf-8"), ("utf-16", "utf-16")]
)
def test_an_uploaded_pack_can_still_be_read(old, encoding, becomes):
    sql(old, "UPDATE server_packs SET source = ?", 'name = "Café"'.encode(encoding))
    prepare(old, replay=None)
    assert sql(old, "SELECT source FROM server_packs") == [('name = "Café"'.encode(becomes),)]


def test_a_damaged_row_is_left_and_holds_up_no_other(old, caplog):
    caplog.set_level(logging.INFO)
    sql(old, "UPDATE tables SET doc = x'fffe00', snapshot = '{' WHERE channel = 1")
    prepare(old, replay=None)
    assert sql(old, "SELECT doc, snapshot FROM tables WHERE channel = 1") == [(b"\xff\xfe\0", "{")]
    for (doc,) in sql(old, "SELECT doc FROM tables WHERE channel IS NOT 1"):
        assert msgspec.json.decode(doc, type=Table)
    assert "is damaged" in caplog.text
    assert "outbox, 0 of 80 done" in caplog.text


KILLED = """
import os, sys, pathlib
from bot.store import opening
from bot.store.migrations import format_4
format_4._league = lambda *_: os._exit(9)
opening.prepare(pathlib.Path(sys.argv[1]), None)
"""


def test_a_kill_half_way_leaves_the_old_format_to_be_upgraded_again(old):
    before = sql(old, "SELECT * FROM tables")
    assert subprocess.run([sys.executable, "-c", KILLED, old], check=False).returncode == 9
    assert (sql(old, "SELECT * FROM tables"), version_of(old)) == (before, 3)
    prepare(old, replay=None)
    assert version_of(old) == latest_format()
    assert all(
        msgspec.json.decode(doc, type=Table) for (doc,) in sql(old, "SELECT doc FROM tables")
    )


async def test_a_table_that_format_4_saved_with_its_count_of_hands_plays_on(tmp_path):
    async with bare_host(path := tmp_path / "format-4.db") as bare:
        await bare.open("orion-trail", bare.ann, bare.bob)
    counted = "json_set(CAST(doc AS TEXT), '$.told.hands_turn', 3)"
    sql(path, f"UPDATE tables SET doc = CAST({counted} AS BLOB)")
    sql(path, "DROP TABLE reviews")
    sql(path, "PRAGMA user_version = 4")
    async with bare_host(path) as bare:
        await bare.play(bare.ann)
        assert (await bare.table()).match.due == [1]
