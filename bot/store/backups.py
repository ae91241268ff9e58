"""Making backups, and rotating the daily ones."""

import os
import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.database import (
    StoreError,
    companions,
    header,
    is_empty_file,
    is_ours,
    is_sound,
    is_unused,
    read_only,
)

DAILY = "daily-????-??-??.db"
DAILY_BACKUPS = 7


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def copies_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.db") if is_ours(file))


def refuse_unused(source: Path, others: Iterable[Path]) -> None:
    if is_unused(source):
        for other in others:
            if other.exists() and not is_unused(other):
                raise StoreError(
                    f"{source} is empty and {other} is not, so nothing was changed. "
                    "If you mean to start afresh, move the second away."
                )


def _refuse_to_overwrite(path: Path, copy: Path) -> None:
    own = path.resolve()
    if copy.resolve() in (own, *companions(own), Path(f"{own}.lock")):
        raise StoreError("A backup needs a file of its own, not the database's.")
    if copy.is_dir():
        raise StoreError(f"{copy} is a folder: name a file in it.")
    # No backup has a write-ahead log (byte 18 is then 2), so that is some bot's own database.
    is_backup = is_ours(copy) and header(copy)[18] != 2
    if copy.exists() and not (is_backup or is_empty_file(copy)):
        raise StoreError(f"{copy} is not a starhost backup, so it was left as it is.")
    refuse_unused(path, [copy])


def back_up(path: Path, copy: Path) -> None:
    """Write one consistent, self-contained copy, even while the bot is writing."""
    try:
        if not path.exists() or is_empty_file(path):
            raise StoreError(f"There is no database at {path} yet.")
        _refuse_to_overwrite(path, copy)
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".partial", f"{copy.name}.", copy.parent)
        os.close(handle)
        partial = Path(name)
        try:
            with read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
            if not is_ours(partial):
                raise sqlite3.DatabaseError("it is not a starhost database")
            if not is_sound(partial):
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
        return sorted(file for file in found if is_ours(file) or is_empty_file(file))

    refuse_unused(path, ours(DAILY))  # or a week of empty copies would push them out
    back_up(path, folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db")
    dailies = ours(DAILY)
    if len(dailies) < DAILY_BACKUPS:
        return
    # What upgrades, restores and interrupted copies left goes too: it may hold erased people.
    others = ours("before-format-*.db", "replaced-*.db", "*.db*.partial")
    oldest = dailies[-DAILY_BACKUPS].stat().st_mtime
    for old in (*dailies[:-DAILY_BACKUPS], *(f for f in others if f.stat().st_mtime < oldest)):
        for file in (old, *companions(old)):
            file.unlink(missing_ok=True)
