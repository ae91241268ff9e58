"""One process to a database."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.store.database import StoreError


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
