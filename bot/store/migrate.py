"""Bringing a database up to this release's format."""

import sqlite3
from collections.abc import Callable
from importlib import resources

from bot.store.database import APPLICATION_ID
from bot.store.migrations import format_4
from bot.store.migrations.format_4 import Replay

Migration = str | Callable[[sqlite3.Connection, Replay], None]


def migrations() -> list[Migration]:
    folder = resources.files("bot.store.migrations")
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    scripts = [file.read_text("utf-8") for file in files]
    return [*scripts[:3], format_4.migrate, *scripts[3:]]


def latest_format() -> int:
    return len(migrations())


def migrate(db: sqlite3.Connection, version: int, replay: Replay) -> None:
    """In one transaction, so that a failure or a kill leaves a file which the old release opens."""
    db.execute("BEGIN")
    for step in migrations()[version:]:
        if isinstance(step, str):
            _run_script(db, step)
        else:
            step(db, replay)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {latest_format()}")
    db.execute("COMMIT")


def _run_script(db: sqlite3.Connection, script: str) -> None:
    """Run it a statement at a time, since `executescript` would commit first."""
    statement = ""
    for piece in f"{script}\n".split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
