"""Bringing a database up to this release's format."""

import sqlite3
from importlib import resources

from bot.store.database import APPLICATION_ID


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text("utf-8") for file in files]


def latest_format() -> int:
    return len(migrations())


def migrate(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a failure leaves a file which the old release opens."""
    scripts = "\n;".join(migrations()[version:])
    db.executescript(
        f"BEGIN; {scripts}\n; PRAGMA application_id = {APPLICATION_ID}; "
        f"PRAGMA user_version = {latest_format()}; COMMIT;"
    )
