"""Putting a backup in the database's place."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.backups import back_up, backup_folder, refuse_unused
from bot.store.database import APPLICATION_ID, OPEN, StoreError, companions, read_only
from bot.store.lock import claim
from bot.store.opening import check, version_of


def _is_foreign(path: Path) -> bool:
    """Say whether it is a folder or another program's database. Anything else may be damage."""
    with suppress(sqlite3.Error), read_only(path) as db:
        has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
        return has_tables and db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,)
    return path.is_dir()


def _restored_at(path: Path) -> float:
    with suppress(sqlite3.Error), read_only(path) as db:  # it may be missing, or damaged
        for (at,) in db.execute("SELECT value FROM meta WHERE key = 'restored'"):
            return float(at)
    return 0.0


def _mark_restored(path: Path, at: float) -> None:
    """Have every open table and league woken at once, to find that it has gone back in time."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("INSERT OR REPLACE INTO meta VALUES ('restored', ?)", (at,))
        db.execute(f"UPDATE tables SET wake_at = 0 WHERE {OPEN} AND NOT broken")
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'leagues'").fetchone():
            db.execute("UPDATE leagues SET wake_at = 0 WHERE open")
        # Since the backup was made, Discord was sent its owed messages, and maybe other commands.
        db.execute("DELETE FROM outbox")
        db.execute("DELETE FROM meta WHERE key = 'commands'")


def restore(copy: Path, path: Path) -> Path | None:
    """Replace the database with a backup, and return where the old one was put."""
    if not copy.is_file() or not version_of(copy):
        raise StoreError(f"There is no starhost backup at {copy}.")
    check(copy)
    lock = claim(path)
    try:
        if _is_foreign(path):
            raise StoreError(f"{path} is not a starhost database, so it was left as it is.")
        refuse_unused(copy, [path])
        fresh = path.with_name(f"{path.name}.restoring")
        back_up(copy, fresh)
        _mark_restored(fresh, max(time.time(), _restored_at(copy) + 1, _restored_at(path) + 1))
        kept = None
        if path.exists():
            kept = backup_folder(path) / f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
            kept.parent.mkdir(mode=0o700, exist_ok=True)
            path.replace(kept)
            kept.touch()  # its age, for rotation, counts from now
        # A write-ahead log left behind would be replayed into the wrong file.
        for stale, beside in zip(companions(path), companions(kept or fresh), strict=True):
            if kept and stale.exists():
                stale.replace(beside)
            stale.unlink(missing_ok=True)
        fresh.replace(path)
        return kept
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot restore {copy} to {path}: {error}.") from None
    finally:
        lock.release()
