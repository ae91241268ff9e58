"""`starhost backup` and `starhost restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import fail, settings, usable
from bot.store import restoring
from bot.store.backups import back_up
from bot.store.database import StoreError


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the database. This is safe while the bot runs."""
    try:
        back_up(settings().database, usable(file, 1))
    except StoreError as error:
        fail(str(error), 1)
    typer.echo(f"Backed up to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Replace the database with a backup. Stop the bot first."""
    try:
        kept = restoring.restore(usable(file, 1), settings().database)
    except StoreError as error:
        fail(str(error), 1)
    typer.echo(f"Restored {file}." + (f" The database that it replaced is {kept}." if kept else ""))
