"""Checking a database, and making it ready to open."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store.backups import back_up, backup_folder, copies_in
from bot.store.database import (
    APPLICATION_ID,
    OPEN,
    StoreError,
    Unusable,
    companions,
    is_sound,
    is_unused,
    meta_of,
    read_only,
)
from bot.store.migrate import latest_format, migrate
from bot.store.migrations.format_4 import Replay


def version_of(path: Path) -> int:
    """Return a database's format, refusing a stranger's or a newer one without changing it."""
    try:
        with read_only(path) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (owner,) = db.execute("PRAGMA application_id").fetchone()
            (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read {path} as a database: {error}.") from None
    if objects and owner != APPLICATION_ID:
        raise Unusable(f"{path} is not a starhost database.")
    if version > (known := latest_format()):
        raise Unusable(
            f"{path} is from a newer starhost (format {version}; this one knows up to {known}), "
            "so it was left untouched: upgrade starhost, or restore an older backup."
        )
    return int(version)


def refuse_unusable(path: Path) -> None:
    """Refuse a stranger's or a newer database, and an empty one whose backups hold something."""
    if path.exists() and version_of(path) and not is_unused(path):
        return
    folder = backup_folder(path)
    for place in (folder, *folder.glob("*.db")):
        if os.access(place, os.F_OK) and not os.access(place, os.R_OK):
            raise Unusable(
                f"The database {path} is missing or empty, and this user may not read {place}."
            )
    if used := [copy for copy in copies_in(folder) if not is_unused(copy)]:
        used.sort(key=lambda copy: (meta_of(copy).get("beat", 0), copy), reverse=True)
        latest = next(filter(_can_be_restored, used), used[0])
        raise Unusable(
            f"The database {path} is {'empty' if path.exists() else 'missing'}, but it has "
            f'backups: run starhost restore "{latest}", or to start afresh move {folder} away.'
        )


def _can_be_restored(copy: Path) -> bool:
    with suppress(StoreError):
        check(copy)
        return True
    return False


def prepare(path: Path, replay: Replay) -> None:
    """Create the database or bring it up to date, backing up an old one first."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
        version = version_of(path)
        for file in (path, *companions(path)):
            if file.exists():
                file.chmod(0o600)
        if 0 < version < latest_format():
            back_up(path, backup_folder(path) / f"before-format-{version + 1}.db")
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            if version < latest_format():
                migrate(db, version, replay)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot set up the database {path}: {error}.") from None


def is_writable(path: Path) -> bool:
    nearest = next(place for place in (path, *path.resolve().parents) if os.access(place, os.F_OK))
    return os.access(nearest, os.W_OK) and nearest.is_dir() == (nearest != path)


def check(path: Path) -> int:
    """Read the whole file for damage, and return how many tables are open."""
    if not version_of(path):
        return 0
    try:
        if not is_sound(path):
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        with read_only(path) as db:
            query = f"SELECT count(*) FROM tables WHERE {OPEN}"
            return int(db.execute(query).fetchone()[0])
    except sqlite3.Error as error:
        raise StoreError(f"{path} is damaged ({error}): restore a backup.") from None


def channels_in_use(path: Path) -> list[tuple[int, int]]:
    """Return the server and channel of each open table, without taking the lock."""
    if not path.exists() or not version_of(path):
        return []
    with read_only(path) as db:
        return db.execute(
            f"SELECT guild, channel FROM tables WHERE {OPEN} AND channel IS NOT NULL"
        ).fetchall()
