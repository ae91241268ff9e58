import asyncio
import sqlite3

import pytest

from bot.store.change import Change, SavedTable
from bot.store.files import StoreError
from bot.store.shared_query import ASKERS_AT_ONCE
from bot.store.store import LOGS, TABLES
from tests.bot.store.hand_clock import statements_of


async def test_tables_read_together_each_get_their_own_row_or_their_own_fault(store):
    rows = [
        SavedTable(n, "game", 1, n, "lobby", False, 0, None, "pack", None, b"%d" % n, None)
        for n in (1, 2, 3)
    ]
    await asyncio.gather(*(store.commit(Change().save_table(row)) for row in rows))
    await store.commit(Change().note_interaction(77, 0))
    wanted = [(2, 77), (9, None), (1, 78), (2, None)]
    found = await asyncio.gather(*(store.table(*key) for key in wanted))
    assert [row and (row.doc, row.repeated) for row in found] == [
        (b"2", True),
        None,
        (b"1", False),
        (b"2", False),
    ]

    fetch = store._reader.execute_fetchall

    async def with_a_bad_page(sql, values):
        if "[2," in values[0]:
            raise sqlite3.DatabaseError("database disk image is malformed")
        return await fetch(sql, values)

    store._reader.execute_fetchall = with_a_bad_page
    first, damaged, last = await asyncio.gather(
        *map(store.table, (1, 2, 3)), return_exceptions=True
    )
    assert (first.doc, type(damaged), last.doc) == (b"1", StoreError, b"3")


async def test_logs_read_together_each_get_their_own_stretch_in_order(store):
    change = Change()
    for n in reversed(range(12)):
        for table in (1, 2):
            change.append_log(table, n, 0, None, None, b"%d.%d" % (table, n))
    await store.commit(change)
    statements = await statements_of(store)
    wanted = [(2, 9, 11), (1, 10), (3,), (2, 0, 2), (1, 5, 5)]
    found = await asyncio.gather(*(store.log(*key) for key in wanted * ASKERS_AT_ONCE))
    stretches = [[b"2.9", b"2.10"], [b"1.10", b"1.11"], [], [b"2.0", b"2.1"], []]
    assert [[row.entry for row in rows] for rows in found] == stretches * ASKERS_AT_ONCE
    assert len(statements) == len(wanted)


@pytest.mark.parametrize("query", [TABLES, LOGS], ids=["tables", "logs"])
async def test_a_shared_read_scans_nothing_but_its_keys(store, query):
    plan = await store._rows(f"EXPLAIN QUERY PLAN {query}", "[]")
    [scan] = [step for *_, step in plan if step.startswith("SCAN")]
    assert "wanted" in scan
