"""The database as a file: its lock, its migrations and its backups."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

APPLICATION_ID = int.from_bytes(b"STAR")
SQLITE = b"SQLite format 3\0"
DAILY = "daily-????-??-??.db"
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
        return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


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


def _header(path: Path) -> bytes:
    """Read as bytes, which works on a damaged database and leaves nothing beside a stranger's."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(100)


def _is_ours(path: Path) -> bool:
    header = _header(path)
    return header.startswith(SQLITE) and header[68:72] == APPLICATION_ID.to_bytes(4)


def _is_empty_file(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _is_unused(path: Path) -> bool:
    """Say whether a database is as the bot makes it when it finds none."""
    if _is_empty_file(path):
        return True
    with suppress(sqlite3.Error), _read_only(path) as db:
        return not db.execute(
            "SELECT 1 FROM tables UNION ALL SELECT 1 FROM people UNION ALL SELECT 1 FROM servers "
            "UNION ALL SELECT 1 FROM meta WHERE key = 'erased'"
        ).fetchone()
    return False


def _refuse_unused(source: Path, others: Iterable[Path]) -> None:
    if _is_unused(source):
        for other in others:
            if other.exists() and not _is_unused(other):
                raise StoreError(
                    f"{source} is empty and {other} is not, so nothing was changed. "
                    "If you mean to start afresh, move the second away."
                )


def _refuse_to_overwrite(path: Path, copy: Path) -> None:
    own = path.resolve()
    if copy.resolve() in (own, *_companions(own), Path(f"{own}.lock")):
        raise StoreError("A backup needs a file of its own, not the database's.")
    if copy.is_dir():
        raise StoreError(f"{copy} is a folder: name a file in it.")
    # No backup has a write-ahead log (byte 18 is then 2), so that is some bot's own database.
    is_backup = _is_ours(copy) and _header(copy)[18] != 2
    if copy.exists() and not (is_backup or _is_empty_file(copy)):
        raise StoreError(f"{copy} is not a starhost backup, so it was left as it is.")
    _refuse_unused(path, [copy])


def back_up(path: Path, copy: Path) -> None:
    """Write one consistent, self-contained copy, even while the bot is writing."""
    try:
        if not path.exists() or _is_empty_file(path):
            raise StoreError(f"There is no database at {path} yet.")
        _refuse_to_overwrite(path, copy)
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".partial", f"{copy.name}.", copy.parent)
        os.close(handle)
        partial = Path(name)
        try:
            with _read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
            if not _is_ours(partial):
                raise sqlite3.DatabaseError("it is not a starhost database")
            if not _is_sound(partial):
                raise sqlite3.DatabaseError("it is damaged")
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot copy {path} to {copy}: {error}.") from None


def back_up_daily(path: Path, now: float) -> None:
    folder = backup_folder(path)

    def ours(*patterns: str) -> list[Path]:
        found = (file for pattern in patterns for file in folder.glob(pattern))
        return sorted(file for file in found if _is_ours(file) or _is_empty_file(file))

    _refuse_unused(path, ours(DAILY))  # or a week of empty copies would push them out
    back_up(path, folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db")
    dailies = ours(DAILY)
    if len(dailies) < DAILY_BACKUPS:
        return
    # What upgrades, restores and interrupted copies left goes too: it may hold erased people.
    others = ours("before-format-*.db", "replaced-*.db", "*.db*.partial")
    oldest = dailies[-DAILY_BACKUPS].stat().st_mtime
    for old in (*dailies[:-DAILY_BACKUPS], *(f for f in others if f.stat().st_mtime < oldest)):
        for file in (old, *_companions(old)):
            file.unlink(missing_ok=True)


def _is_foreign(path: Path) -> bool:
    """Say whether it is a folder or another program's database. Anything else may be damage."""
    with suppress(sqlite3.Error), _read_only(path) as db:
        has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
        return has_tables and db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,)
    return path.is_dir()


def _restored_at(path: Path) -> float:
    with suppress(sqlite3.Error), _read_only(path) as db:  # it may be missing, or damaged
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
        _refuse_unused(copy, [path])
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
