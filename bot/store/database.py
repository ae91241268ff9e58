"""What a database file is, and what can be learnt of one without changing it."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

APPLICATION_ID = int.from_bytes(b"STAR")
SQLITE = b"SQLite format 3\0"
OPEN = "status IN ('lobby', 'playing')"


class StoreError(Exception):
    """The database could not do what was asked. The message is one sentence for its operator."""


class Unusable(StoreError):
    """Trying again will not help: its operator must do something first."""


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path), uri=True, timeout=30))


def meta_of(path: Path) -> dict[str, float]:
    """Return nothing for a file that is missing, or too damaged to say."""
    with suppress(sqlite3.Error), read_only(path) as db:
        query = "SELECT key, value FROM meta WHERE typeof(key) = 'text' AND typeof(value) = 'real'"
        return dict(db.execute(query))
    return {}


def companions(path: Path) -> list[Path]:
    return [Path(f"{path}-wal"), Path(f"{path}-shm")]


def header(path: Path) -> bytes:
    """Read as bytes, which works on a damaged database and leaves nothing beside a stranger's."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(100)
    return b""


def is_ours(path: Path) -> bool:
    start = header(path)
    return start.startswith(SQLITE) and start[68:72] == APPLICATION_ID.to_bytes(4)


def is_empty_file(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def is_sound(path: Path) -> bool:
    with read_only(path) as db:
        return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def is_unused(path: Path) -> bool:
    """Say whether a database is as the bot makes it when it finds none."""
    if is_empty_file(path):
        return True
    with suppress(sqlite3.Error), read_only(path) as db:
        return not db.execute(
            "SELECT 1 FROM tables UNION ALL SELECT 1 FROM people UNION ALL SELECT 1 FROM servers "
            "UNION ALL SELECT 1 FROM meta WHERE key = 'erased'"
        ).fetchone()
    return False


Rows = Callable[..., Awaitable[list[Any]]]
