import asyncio
import sqlite3

from bot.store.change import Change, SavedTable
from bot.store.files import StoreError
from bot.store.store import Store


async def test_tables_read_together_each_get_their_own_row_or_their_own_fault(tmp_path):
    store = await Store.open(tmp_path / "starhost.db")
    try:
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
    finally:
        await store.close()
