import json
import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.store import migrate, restoring
from bot.store.backups import back_up, back_up_daily, backup_folder
from bot.store.change import Change
from bot.store.database import OPEN, StoreError, Unusable
from bot.store.lock import claim
from bot.store.migrate import migrations
from bot.store.opening import check, prepare, refuse_unusable, version_of
from bot.store.restoring import restore
from bot.store.store import Store

DAY = 86400
FIXTURES = Path(__file__).parents[2] / "fixtures"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "data" / "starhost.db"
    claim(path).release()
    prepare(path, replay=None)
    sql(path, "INSERT INTO meta VALUES ('mark', 1), ('commands', 7)")
    return path


def release_with(monkeypatch, *scripts):
    known = migrations()
    monkeypatch.setattr(migrate, "migrations", lambda: [*known, *scripts])
    return len(known)


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


def test_everything_is_for_its_owner_only(database):
    database.chmod(0o644)
    prepare(database, replay=None)
    back_up_daily(database, 0)
    for path in (database.parent, *database.parent.rglob("*")):
        assert mode(path) == (0o700 if path.is_dir() else 0o600), path


def test_a_database_is_backed_up_before_it_is_migrated(database, monkeypatch):
    old = release_with(
        monkeypatch, "UPDATE meta SET value = 2; -- no newline", "CREATE TABLE t (x)"
    )
    prepare(database, replay=None)
    [backup] = backup_folder(database).glob("*.db")
    assert (version_of(database), version_of(backup)) == (old + 2, old)
    mark = "SELECT value FROM meta WHERE key = 'mark'"
    assert (sql(database, mark), sql(backup, mark)) == ([(2,)], [(1,)])


def test_a_failed_migration_leaves_the_old_format(database, monkeypatch):
    old = release_with(monkeypatch, "DELETE FROM meta;", "NONSENSE;")
    with pytest.raises(StoreError, match="Cannot set up"):
        prepare(database, replay=None)
    assert version_of(database) == old
    assert sql(database, "SELECT count(*) FROM meta") == [(2,)]


def test_nothing_is_migrated_if_the_backup_fails(database, monkeypatch):
    old = release_with(monkeypatch, "DELETE FROM meta;")
    backup_folder(database).write_text("in the way")
    with pytest.raises(StoreError, match="Cannot copy"):
        prepare(database, replay=None)
    assert version_of(database) == old


@pytest.mark.parametrize(
    ("statement", "why"),
    [("PRAGMA user_version = 99", "newer starhost"), ("PRAGMA application_id = 5", "not a star")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(database, statement, why):
    sql(database, statement)
    before = database.read_bytes()
    with pytest.raises(Unusable, match=why):
        prepare(database, replay=None)
    assert database.read_bytes() == before


def test_a_second_claim_is_refused_by_any_name(database):
    alias = database.with_name("alias.db")
    alias.symlink_to(database)
    lock = claim(database)
    for name in (database, alias):
        with pytest.raises(StoreError, match="Another starhost"):
            claim(name)
    lock.release()
    claim(alias).release()


def test_backups_rotate_after_a_week_and_leave_the_operators_own(database):
    folder = backup_folder(database)
    folder.mkdir()
    for name in ("before-format-2.db", "replaced-1.db", "mine.db"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    for day in range(6):
        back_up_daily(database, day * DAY)
    assert len(list(folder.iterdir())) == 9
    for day in range(6, 9):
        back_up_daily(database, day * DAY)
    kept = [f"daily-1970-01-0{day}.db" for day in range(3, 10)]
    assert sorted(file.name for file in folder.iterdir()) == [*kept, "mine.db"]


def test_a_damaged_database_never_takes_the_place_of_a_backup(database):
    back_up_daily(database, 0)
    damage(database)
    for day in (0, 1):
        with pytest.raises(StoreError, match="Cannot copy"):
            back_up_daily(database, day * DAY)
    [backup] = backup_folder(database).iterdir()
    assert check(backup) == 0
    with pytest.raises(StoreError, match="restore a backup"):
        check(database)


@pytest.mark.parametrize("name", ["starhost.db", "starhost.db-wal", "starhost.db.lock", "."])
def test_a_backup_needs_a_file_of_its_own(database, name):
    with pytest.raises(StoreError, match=r"of its own|is a folder"):
        back_up(database, database.parent / name)


def test_restoring_keeps_what_it_replaces_and_has_the_commands_sent_again(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    sql(database, "UPDATE meta SET value = 2")
    kept = restore(copy, database)
    assert sql(database, "SELECT * FROM meta WHERE key != 'restored'") == [("mark", 1)]
    assert sql(kept, "SELECT DISTINCT value FROM meta") == [(2,)]
    assert mode(database) == 0o600


def test_restoring_refuses_a_bad_backup_and_a_running_bot(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    before, lock = database.read_bytes(), claim(database)
    with pytest.raises(StoreError, match="Another starhost"):
        restore(copy, database)
    lock.release()
    damage(copy)
    (tmp_path / "empty.db").touch()
    for name in ("copy.db", "empty.db", "missing.db"):
        with pytest.raises(StoreError, match=r"damaged|no starhost backup"):
            restore(tmp_path / name, database)
    assert database.read_bytes() == before


def use(database):
    sql(database, "INSERT INTO people VALUES (1, '{}')")


def lose(database):
    for file in database.parent.glob("starhost.db*"):
        file.unlink()


def emptied(database):
    lose(database)
    database.touch()


def made_afresh(database):
    lose(database)
    prepare(database, replay=None)


def an_empty_one(path):
    prepare(path, replay=None)


def a_strangers(path):
    lose(path)
    sql(path, "CREATE TABLE recipes (name)")


def cut_short(database):
    sql(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    database.write_bytes(database.read_bytes()[:9000])


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("mishap", [lose, emptied, made_afresh, a_strangers, cut_short])
def test_no_mishap_to_the_database_costs_a_backup(database, mishap):
    use(database)
    folder = backup_folder(database)
    back_up_daily(database, 0)
    back_up(database, folder / "mine.db")
    before = contents(folder)
    mishap(database)
    with pytest.raises(StoreError):
        back_up(database, folder / "mine.db")
    for day in range(9):
        with pytest.raises(StoreError):
            back_up_daily(database, day * DAY)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("keep", "erase"),
    [
        (Change().set_prefs(1, "{}"), Change().erase_prefs(1)),
        (Change().know_server(1), Change().erase_server(1, [])),
    ],
)
async def test_a_database_emptied_on_purpose_does_push_out_its_backups(store, keep, erase):
    await store.commit(keep)
    back_up_daily(store.path, 0)
    await store.commit(erase)
    for day in range(1, 8):
        back_up_daily(store.path, day * DAY)
    assert min(contents(backup_folder(store.path))) == "daily-1970-01-02.db"


@pytest.mark.parametrize("make", [lambda p: p.write_text("Dear diary"), a_strangers, an_empty_one])
def test_nothing_but_a_backup_is_overwritten_or_rotated_out(database, make):
    use(database)
    folder = backup_folder(database)
    folder.mkdir()
    for name in ("daily-1970-01-01.db", "daily-notes.db", "mine.db.partial"):
        make(folder / name)
    before = contents(folder)
    with pytest.raises(StoreError, match="not a starhost backup"):
        back_up(database, folder / "daily-notes.db")
    with pytest.raises(StoreError, match="not a starhost backup"):
        back_up_daily(database, 0)
    back_up(database, folder / "mine.db")
    assert before.items() < contents(folder).items()
    for day in range(1, 9):
        back_up_daily(database, day * DAY)
    assert (folder / "daily-notes.db").exists()
    assert (folder / "daily-1970-01-01.db").exists() == (make is not an_empty_one)


def test_a_backup_replaces_an_older_or_a_damaged_one(database, tmp_path):
    use(database)
    back_up(database, copy := tmp_path / "copy.db")
    back_up(database, copy)
    damage(copy)
    back_up(database, copy)
    assert sql(copy, "SELECT user FROM people") == [(1,)]


def test_restoring_spares_a_used_database_from_an_empty_backup_and_a_strangers(database, tmp_path):
    back_up(database, copy := tmp_path / "copy.db")
    use(database)
    with pytest.raises(StoreError, match="is empty"):
        restore(copy, database)
    assert sql(database, "SELECT user FROM people") == [(1,)]
    a_strangers(database)
    for path in (database, database.parent):
        with pytest.raises(StoreError, match="not a starhost database"):
            restore(copy, path)
    assert sql(database, "SELECT * FROM recipes") == []


@pytest.mark.parametrize("mishap", [lose, emptied, made_afresh, damage, cut_short])
def test_restoring_mends_a_mishap(database, tmp_path, mishap):
    use(database)
    back_up(database, copy := tmp_path / "copy.db")
    mishap(database)
    restore(copy, database)
    assert sql(database, "SELECT user FROM people") == [(1,)]


@pytest.mark.parametrize("mishap", [lose, emptied, made_afresh])
def test_a_lost_database_is_not_started_afresh_beside_its_backups(database, mishap, monkeypatch):
    use(database)
    for day in range(3):
        back_up_daily(database, day * DAY)
    folder = backup_folder(database)
    damage(folder / "daily-1970-01-03.db")
    refuse_unusable(database)
    mishap(database)
    monkeypatch.chdir(database.parent)
    settings = {"STARHOST_DB": str(database), "DISCORD_TOKEN": "a.b.c"}
    with mock.patch("bot.chat.running.run", side_effect=AssertionError):
        stopped = CliRunner().invoke(app, ["run"], env=settings)
    assert stopped.exit_code == 78
    assert f'starhost restore "{folder / "daily-1970-01-02.db"}"' in stopped.stderr
    assert f"to start afresh move {folder} away" in stopped.stderr
    assert database.exists() == (mishap is not lose)
    folder.rename(folder.with_name("old"))
    refuse_unusable(database)


def test_a_bot_that_nobody_has_used_starts_beside_its_empty_backups(database):
    back_up_daily(database, 0)
    refuse_unusable(database)
    lose(database)
    refuse_unusable(database)


def test_restoring_wakes_the_open_tables_and_sends_nothing_twice(database, tmp_path):
    copy = tmp_path / "copy.db"
    copy.write_bytes((FIXTURES / "format-1-busy.db").read_bytes())
    sql(copy, "UPDATE tables SET broken = 1, wake_at = NULL WHERE channel = 2")
    before = sql(copy, f"SELECT {OPEN} AND NOT broken, wake_at FROM tables ORDER BY id")
    assert {woken for woken, _ in before} == {0, 1}
    assert sql(copy, "SELECT * FROM outbox")
    restore(copy, database)
    after = sql(database, "SELECT wake_at FROM tables ORDER BY id")
    assert after == [(0 if woken else at,) for woken, at in before]
    assert not sql(database, "SELECT * FROM outbox")


def test_each_restore_is_later_than_the_last_whatever_the_clock_says(
    database, tmp_path, monkeypatch
):
    back_up(database, copy := tmp_path / "copy.db")
    stamps = []
    for now in (5000, 5000, 10, 9000):
        monkeypatch.setattr(restoring, "time", SimpleNamespace(time=lambda now=now: now))
        restore(copy, database)
        stamps += sql(database, "SELECT value FROM meta WHERE key = 'restored'")[0]
    assert stamps == [5000, 5001, 5002, 9000]


@pytest.mark.parametrize("name", ["format-1.db", "format-1-busy.db"])
async def test_a_format_1_database_is_migrated_whole_and_its_marks_are_found(tmp_path, name):
    path = tmp_path / name
    path.write_bytes((FIXTURES / name).read_bytes())
    names = sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    before = {table: sql(path, f"SELECT * FROM {table}") for (table,) in names}
    store = await Store.open(path, replay=None)
    try:
        for table, rows in before.items():
            after = sql(path, f"SELECT * FROM {table}")
            kept = slice(2 if table in ("tables", "outbox") else None)  # their JSON is rewritten
            assert [new[: len(old)][kept] for old, new in zip(rows, after, strict=True)] == [
                old[kept] for old in rows
            ]
        for table_id, *_ in before["tables"]:
            log = enumerate(row.entry for row in await store.log(table_id))
            marks = [(n, entry) for n, entry in log if json.loads(entry)["seat"] is None]
            assert await store.log_marks(table_id) == marks
    finally:
        await store.close()
