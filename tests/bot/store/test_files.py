import os
import sqlite3
import stat
from contextlib import closing

import pytest

from bot.store import files
from bot.store.files import StoreError, Unusable

DAY = 86400


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "data" / "starhost.db"
    files.claim(path).release()
    files.prepare(path)
    sql(path, "INSERT INTO meta VALUES ('mark', 1), ('commands', 7)")
    return path


def release_with(monkeypatch, *scripts):
    known = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*known, *scripts])
    return len(known)


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


def test_everything_is_for_its_owner_only(database):
    database.chmod(0o644)
    files.prepare(database)
    files.back_up_daily(database, 0)
    for path in (database.parent, *database.parent.rglob("*")):
        assert mode(path) == (0o700 if path.is_dir() else 0o600), path


def test_a_database_is_backed_up_before_it_is_migrated(database, monkeypatch):
    old = release_with(
        monkeypatch, "UPDATE meta SET value = 2; -- no newline", "CREATE TABLE t (x)"
    )
    files.prepare(database)
    [backup] = files.backup_folder(database).glob("*.db")
    assert (files.version_of(database), files.version_of(backup)) == (old + 2, old)
    mark = "SELECT value FROM meta WHERE key = 'mark'"
    assert (sql(database, mark), sql(backup, mark)) == ([(2,)], [(1,)])


def test_a_failed_migration_leaves_the_old_format(database, monkeypatch):
    old = release_with(monkeypatch, "DELETE FROM meta;", "NONSENSE;")
    with pytest.raises(StoreError, match="Cannot set up"):
        files.prepare(database)
    assert files.version_of(database) == old
    assert sql(database, "SELECT count(*) FROM meta") == [(2,)]


def test_nothing_is_migrated_if_the_backup_fails(database, monkeypatch):
    old = release_with(monkeypatch, "DELETE FROM meta;")
    files.backup_folder(database).write_text("in the way")
    with pytest.raises(StoreError, match="Cannot copy"):
        files.prepare(database)
    assert files.version_of(database) == old


@pytest.mark.parametrize(
    ("statement", "why"),
    [("PRAGMA user_version = 99", "newer starhost"), ("PRAGMA application_id = 5", "not a star")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(database, statement, why):
    sql(database, statement)
    before = database.read_bytes()
    with pytest.raises(Unusable, match=why):
        files.prepare(database)
    assert database.read_bytes() == before


def test_a_second_claim_is_refused_by_any_name(database):
    alias = database.with_name("alias.db")
    alias.symlink_to(database)
    lock = files.claim(database)
    for name in (database, alias):
        with pytest.raises(StoreError, match="Another starhost"):
            files.claim(name)
    lock.release()
    files.claim(alias).release()


def test_backups_rotate_after_a_week_and_leave_the_operators_own(database):
    folder = files.backup_folder(database)
    folder.mkdir()
    for name in ("before-format-2.db", "replaced-1.db", "mine.db"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    for day in range(6):
        files.back_up_daily(database, day * DAY)
    assert len(list(folder.iterdir())) == 9
    for day in range(6, 9):
        files.back_up_daily(database, day * DAY)
    kept = [f"daily-1970-01-0{day}.db" for day in range(3, 10)]
    assert sorted(file.name for file in folder.iterdir()) == [*kept, "mine.db"]


def test_a_damaged_database_never_takes_the_place_of_a_backup(database):
    files.back_up_daily(database, 0)
    damage(database)
    for day in (0, 1):
        with pytest.raises(StoreError, match="Cannot copy"):
            files.back_up_daily(database, day * DAY)
    [backup] = files.backup_folder(database).iterdir()
    assert files.check(backup) == 0
    with pytest.raises(StoreError, match="restore a backup"):
        files.check(database)


@pytest.mark.parametrize("name", ["starhost.db", "starhost.db-wal", "starhost.db.lock", "."])
def test_a_backup_needs_a_file_of_its_own(database, name):
    with pytest.raises(StoreError, match=r"of its own|is a folder"):
        files.back_up(database, database.parent / name)


def test_restoring_keeps_what_it_replaces_and_has_the_commands_sent_again(database, tmp_path):
    files.back_up(database, copy := tmp_path / "copy.db")
    sql(database, "UPDATE meta SET value = 2")
    kept = files.restore(copy, database)
    assert sql(database, "SELECT * FROM meta WHERE key != 'restored'") == [("mark", 1)]
    assert sql(kept, "SELECT DISTINCT value FROM meta") == [(2,)]
    assert mode(database) == 0o600


def test_restoring_refuses_a_bad_backup_and_a_running_bot(database, tmp_path):
    files.back_up(database, copy := tmp_path / "copy.db")
    before, lock = database.read_bytes(), files.claim(database)
    with pytest.raises(StoreError, match="Another starhost"):
        files.restore(copy, database)
    lock.release()
    damage(copy)
    (tmp_path / "empty.db").touch()
    for name in ("copy.db", "empty.db", "missing.db"):
        with pytest.raises(StoreError, match=r"damaged|no starhost backup"):
            files.restore(tmp_path / name, database)
    assert database.read_bytes() == before
