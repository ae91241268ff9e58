"""The record of who has been erased, by which an erasure outlives a restore.

It names nobody: a person or a server is a tag, which holds a keyed hash of the id. It is kept
in the database's `meta`, and so in every later backup, and in a file beside the backups.

    erased TAG     the stamp of the latest erasure; a database with a lower one has missed it
    inferred TAG   the heartbeat of the latest backup known to be older than an unrecorded one
    erasing TAG    1 while this database has still to carry it out; never passed on
"""

import hmac
import logging
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.store.backups import backup_folder
from bot.store.change import Change
from bot.store.database import StoreError, meta_of, read_only

RECORD = "erasures.json"
Meta = Mapping[str, float]

log = logging.getLogger(__name__)
_writing = threading.Lock()


class Kind(StrEnum):
    PERSON = auto()
    SERVER = auto()


IDS = {
    Kind.PERSON: (
        "SELECT user FROM members UNION SELECT user FROM people UNION SELECT user FROM entrants"
    ),
    Kind.SERVER: "SELECT guild FROM servers UNION SELECT guild FROM tables WHERE guild NOT NULL",
}


class Unfinished(NamedTuple):
    """The erasures that a database has still to carry out."""

    people: list[int]
    servers: list[int]
    done: Change


def _tag(kind: Kind, key: str, whose: int) -> str:
    return f"{kind} {key} {hmac.digest(key.encode(), str(whose).encode(), 'sha256').hex()}"


def key_of(meta: Meta) -> str:
    """Return the key in use, or a first one. With one key, a search hashes each id once."""
    return min((name.split()[2] for name in merged([meta])), default=secrets.token_hex(16))


def inference(kind: Kind, key: str, whose: int) -> str:
    return f"inferred {_tag(kind, key, whose)}"


def note(meta: Meta, kind: Kind, whose: int) -> tuple[Change, Change]:
    """Return the changes that say that an erasure has begun, and that it is done."""
    tag = _tag(kind, key_of(meta), whose)
    stamp = max(time.time(), meta.get(f"erased {tag}", 0) + 1)
    begun = Change().set_meta(f"erased {tag}", stamp).set_meta(f"erasing {tag}", 1)
    return begun, Change().set_meta(f"erasing {tag}", 0)


def merged(sources: Iterable[Meta]) -> dict[str, float]:
    record: dict[str, float] = {}
    for source in sources:
        for name, value in source.items():
            if name.startswith(("erased ", "inferred ")) and len(name.split()) == 4:
                record[name] = max(value, record.get(name, value))
    return record


def recorded_in(folder: Path) -> Meta:
    """A file that is lost or damaged is written again from the database and its backups."""
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        return msgspec.json.decode((folder / RECORD).read_bytes(), type=dict[str, float])
    return {}


def keep_record(path: Path, *more: Meta) -> dict[str, float]:
    """Add the database's erasures to the file beside its backups, and return all that are known."""
    folder = backup_folder(path)
    with _writing:
        before = recorded_in(folder)
        record = merged([before, meta_of(path), *more])
        try:
            if record != before:
                _write(folder, record)
        except OSError as error:  # the erasure must go ahead, and the daily chores try again
            log.error("Cannot write %s: %s", folder / RECORD, error.strerror)
    return record


def _write(folder: Path, record: Meta) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    partial = folder / f"{RECORD}.partial"
    partial.touch(mode=0o600)
    with partial.open("wb") as file:
        file.write(msgspec.json.encode(record))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(folder / RECORD)


def catch_up(meta: Meta, record: Meta) -> dict[str, float]:
    """Return what to add to a database's `meta`, so that it owes the erasures that it missed."""
    added = {}
    for name, value in record.items():
        if value > meta.get(name, -1):
            how, tag = name.split(" ", 1)
            added[name] = value
            if how == "erased" or meta.get("beat", 0) <= value:
                added[f"erasing {tag}"] = 1
    return added


def unfinished(path: Path, meta: Meta) -> Unfinished:
    added = catch_up(meta, keep_record(path))
    owed = {n: 0.0 for n, value in {**meta, **added}.items() if n.startswith("erasing ") and value}
    done = Change()
    for name, value in (added | owed).items():
        done.set_meta(name, value)
    tags = {name.removeprefix("erasing ") for name in owed}
    return Unfinished(_find(path, Kind.PERSON, tags), _find(path, Kind.SERVER, tags), done)


def _find(path: Path, kind: Kind, tags: set[str]) -> list[int]:
    if not (keys := {tag.split()[1] for tag in tags if tag.startswith(kind)}):
        return []
    try:
        with read_only(path) as db:
            ids = [whose for (whose,) in db.execute(IDS[kind])]
    except sqlite3.Error as error:
        raise StoreError(f"Could not read the database: {error}.") from None
    return [whose for whose in ids if any(_tag(kind, key, whose) in tags for key in keys)]
