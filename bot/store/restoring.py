"""Putting a backup in the database's place."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.backups import back_up, backup_folder, copies_in, refuse_unused
from bot.store.database import APPLICATION_ID, OPEN, StoreError, companions, meta_of, read_only
from bot.store.erasures import Meta, catch_up, inference, keep_record, key_of, merged, recorded_in
from bot.store.inferred_erasures import erased_between, of_one_bot
from bot.store.lock import claim
from bot.store.opening import check, version_of


def _is_foreign(path: Path) -> bool:
    """Say whether it is a folder or another program's database. Anything else may be damage."""
    with suppress(sqlite3.Error), read_only(path) as db:
        has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
        return has_tables and db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,)
    return path.is_dir()


def _erasures_since(copy: Path, path: Path) -> dict[str, float]:
    """Gather every erasure that the host's files show, into the record beside the backups."""
    beside = (other for other in copies_in(copy.parent) if of_one_bot(copy, other))
    others = {file.resolve() for file in (path, *copies_in(backup_folder(path)), *beside)}
    known = [recorded_in(backup_folder(path)), recorded_in(copy.parent), meta_of(copy)]
    record = merged([*known, *map(meta_of, others)])
    key, beat = key_of(record), meta_of(copy).get("beat", 0)
    inferred = {
        inference(kind, key, whose): beat
        for other in others - {copy.resolve()}
        for kind, whose in erased_between(copy, other)
    }
    return keep_record(path, record, inferred)


def _mark_restored(path: Path, meta: Meta) -> None:
    """Have every open table and league woken at once, to find that it has gone back in time."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", meta.items())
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
        # An interrupted restore's journal would be played into this one's file.
        for left in (fresh, Path(f"{fresh}-journal")):
            left.unlink(missing_ok=True)
        back_up(copy, fresh)
        then = meta_of(fresh)
        last = max(meta.get("restored", 0) for meta in (then, meta_of(path)))
        missed = catch_up(then, _erasures_since(copy, path))
        _mark_restored(fresh, missed | {"restored": max(time.time(), last + 1)})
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
