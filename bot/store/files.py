"""The database as a file: its lock, its migrations and its backups."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

APPLICATION_ID = int.from_bytes(b"STAR")
DAILY_BACKUPS = 7
OPEN = "status IN ('lobby', 'playing')"


class StoreError(Exception):
    """The database could not do what was asked. The message is one sentence for its operator."""


class Unusable(StoreError):
    """The file is not one that this release can ever open."""


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text("utf-8") for file in files]


def claim(path: Path) -> BaseFileLock:
    """Take the lock that keeps a second process out. The system frees it if this one dies."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", timeout=0, mode=0o600, thread_local=False)
        lock.acquire()
    except Timeout:
        raise StoreError(f"Another starhost process is already using {path}.") from None
    except OSError as error:
        raise StoreError(f"Cannot use {path} as the database: {error.strerror}.") from None
    return lock


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30))


def version_of(path: Path) -> int:
    """Return a database's format, refusing a stranger's or a newer one without changing it."""
    try:
        with _read_only(path) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (owner,) = db.execute("PRAGMA application_id").fetchone()
            (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read {path} as a database: {error}.") from None
    if objects and owner != APPLICATION_ID:
        raise Unusable(f"{path} is not a starhost database.")
    if version > (known := len(migrations())):
        raise Unusable(
            f"{path} is from a newer starhost (format {version}; this one knows up to {known}), "
            "so it was left untouched: upgrade starhost, or restore an older backup."
        )
    return int(version)


def prepare(path: Path) -> None:
    """Create the database or bring it up to date, backing up an old one first."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
        version, steps = version_of(path), migrations()
        for file in (path, *_companions(path)):
            if file.exists():
                file.chmod(0o600)
        if 0 < version < len(steps):
            back_up(path, backup_folder(path) / f"before-format-{version + 1}.db")
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            if version < len(steps):
                # One transaction, so that a failure leaves a file which the old release opens.
                scripts = "\n;".join(steps[version:])
                db.executescript(
                    f"BEGIN; {scripts}\n; PRAGMA application_id = {APPLICATION_ID}; "
                    f"PRAGMA user_version = {len(steps)}; COMMIT;"
                )
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot set up the database {path}: {error}.") from None


def _companions(path: Path) -> list[Path]:
    return [Path(f"{path}-wal"), Path(f"{path}-shm")]


def is_writable(path: Path) -> bool:
    nearest = next(place for place in (path, *path.resolve().parents) if place.exists())
    return os.access(nearest, os.W_OK) and nearest.is_dir() == (nearest != path)


def _is_sound(path: Path) -> bool:
    with _read_only(path) as db:
        return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def check(path: Path) -> int:
    """Read the whole file for damage, and return how many tables are open."""
    if not version_of(path):
        return 0
    try:
        if not _is_sound(path):
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        with _read_only(path) as db:
            query = f"SELECT count(*) FROM tables WHERE {OPEN}"
            return int(db.execute(query).fetchone()[0])
    except sqlite3.Error as error:
        raise StoreError(f"{path} is damaged ({error}): restore a backup.") from None


def channels_in_use(path: Path) -> list[tuple[int, int]]:
    """Return the server and channel of each open table, without taking the lock."""
    if not path.exists() or not version_of(path):
        return []
    with _read_only(path) as db:
        return db.execute(
            f"SELECT guild, channel FROM tables WHERE {OPEN} AND channel IS NOT NULL"
        ).fetchall()


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def back_up(path: Path, copy: Path) -> None:
    """Write one consistent, self-contained copy, even while the bot is writing."""
    if not path.exists():
        raise StoreError(f"There is no database at {path} yet.")
    own = path.resolve()
    if copy.resolve() in (own, *_companions(own), Path(f"{own}.lock")):
        raise StoreError("A backup needs a file of its own, not the database's.")
    if copy.is_dir():
        raise StoreError(f"{copy} is a folder: name a file in it.")
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with _read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
            if not _is_sound(partial):  # or it would take the place of a good backup
                raise sqlite3.DatabaseError("it is damaged")
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot copy {path} to {copy}: {error}.") from None


def back_up_daily(path: Path, now: float) -> None:
    folder = backup_folder(path)
    back_up(path, folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db")
    dailies = sorted(folder.glob("daily-*.db"))
    if len(dailies) < DAILY_BACKUPS:
        return
    # The copies made by upgrades and restores go too, since they may hold erased people.
    others = [*folder.glob("before-format-*.db"), *folder.glob("replaced-*.db")]
    oldest = dailies[-DAILY_BACKUPS].stat().st_mtime
    for old in (*dailies[:-DAILY_BACKUPS], *(f for f in others if f.stat().st_mtime < oldest)):
        for file in (old, *_companions(old)):
            file.unlink(missing_ok=True)


def _restored_at(path: Path) -> float:
    with suppress(sqlite3.Error), _read_only(path) as db:  # it may be missing, or damaged
        for (at,) in db.execute("SELECT value FROM meta WHERE key = 'restored'"):
            return float(at)
    return 0.0


def _mark_restored(path: Path, at: float) -> None:
    """Have every open table woken at once, to find that it has gone back in time."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("INSERT OR REPLACE INTO meta VALUES ('restored', ?)", (at,))
        db.execute(f"UPDATE tables SET wake_at = 0 WHERE {OPEN} AND NOT broken")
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
        for stale, beside in zip(_companions(path), _companions(kept or fresh), strict=True):
            if kept and stale.exists():
                stale.replace(beside)
            stale.unlink(missing_ok=True)
        fresh.replace(path)
        return kept
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot restore {copy} to {path}: {error}.") from None
    finally:
        lock.release()
