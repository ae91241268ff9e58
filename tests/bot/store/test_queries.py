"""What is written is read back, in order."""

import asyncio

import pytest

from bot.store.change import Change, SavedTable
from engine.match import Entry, Via, encode


async def test_tables_read_together_each_get_their_own_row(store):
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


async def test_a_stretch_of_a_log_comes_in_order(store):
    change = Change()
    for n in reversed(range(12)):
        for table in (1, 2):
            change.append_log(table, n, 0, None, None, b"%d.%d" % (table, n))
    await store.commit(change)
    wanted = [(2, 9, 11), (1, 10), (3,), (2, 0, 2), (1, 5, 5)]
    found = await asyncio.gather(*(store.log(*key) for key in wanted))
    stretches = [[b"2.9", b"2.10"], [b"1.10", b"1.11"], [], [b"2.0", b"2.1"], []]
    assert [[row.entry for row in rows] for rows in found] == stretches


@pytest.mark.parametrize("steps", ["se", "es", "ses", "ese", "sese"])
async def test_changes_that_share_a_commit_keep_their_order(store, steps):
    changes = [
        Change().set_prefs(1, f"[{n}]") if step == "s" else Change().erase_prefs(1)
        for n, step in enumerate(steps)
    ]
    await asyncio.gather(*map(store.commit, changes))
    assert await store.prefs(1) == (f"[{len(steps) - 1}]" if steps[-1] == "s" else "{}")


async def test_marks_are_the_entries_with_no_seat_whatever_the_others_say(store):
    lookalike = [{"seat": None, "via": "host"}]
    entries = [
        encode(Entry(0, 0, 0, 1, Via.HOST, "go", lookalike, reason='"seat":null,"via":')),
        encode(Entry(999_999, 9999, 999_999, None, Via.MINISTER, "note pause  0", [])),
        b"\xff damaged",
    ]
    change = Change()
    for n, entry in enumerate(entries):
        change.append_log(1, n, 0, None, None, entry)
    await store.commit(change)
    assert await store.log_marks(1) == [(1, entries[1])]


async def test_posts_are_remembered_once_until_forgotten_or_their_server_is_erased(store):
    change = Change()
    for post in [(1, "vote", 5, 20), (1, "vote", 6, 10), (1, "lobby", 5, 3), (2, "vote", 7, 4)] * 2:
        change.remember_post(*post)
    await store.commit(change)
    assert await store.posts(1, "vote") == [(6, 10), (5, 20)]
    await store.commit(Change().forget_posts(1, "vote"))
    assert (await store.posts(1, "vote"), await store.posts(1, "lobby")) == ([], [(5, 3)])
    await store.commit(Change().erase_server(9, [1]))
    assert (await store.posts(1, "lobby"), await store.posts(2, "vote")) == ([], [(7, 4)])
