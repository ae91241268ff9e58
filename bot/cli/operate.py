"""The commands of whoever hosts the bot: run, doctor, backup and restore."""

import asyncio
import logging
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.arguments import fail, settings
from bot.cli.play import play
from bot.games import TITLES
from bot.store import files
from bot.store.files import StoreError, Unusable
from config.pack_loader import PackError
from config.settings import SettingsError, load_settings
from render.text import count

NO_TOKEN = (
    "DISCORD_TOKEN is not set: create a bot at https://discord.com/developers/applications, "
    "then put DISCORD_TOKEN=<its token> in the environment or in a .env file."
)
BAD_CONFIGURATION = 78
"""The exit code for what a restart cannot fix, so that a service manager can stop trying."""


class DiscreetFormatter(logging.Formatter):
    """Leaves out the token, and what exceptions say, which may quote a seed or a hand."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another formatter's work
        return super().format(record).replace(self._token, "<token>")

    def formatException(self, ei: Any) -> str:  # noqa: N802
        said: list[str] = []
        error = ei[1]
        while error is not None and len(said) < 5:
            detail = f": {error}" if isinstance(error, StoreError) else ""
            frames = "".join(traceback.format_tb(error.__traceback__))
            said.append(f"{frames}{type(error).__name__}{detail}")
            error = error.__cause__
        return "\nCaused by:\n".join(said)


def run(or_play: Annotated[bool, typer.Option(hidden=True)] = False) -> None:
    """Run the Discord bot."""
    try:
        chosen = load_settings()
    except SettingsError as error:
        fail(str(error), BAD_CONFIGURATION)
    if not chosen.token:
        if not or_play:
            fail(NO_TOKEN, BAD_CONFIGURATION)
        typer.echo(f"{NO_TOKEN}\nUntil then, here is a game in the terminal.\n")
        play()
        return
    try:
        # Refuse before logging in, since logins are rationed.
        files.claim(chosen.database).release()
        if chosen.database.exists():
            files.version_of(chosen.database)
    except StoreError as error:
        fail(str(error), BAD_CONFIGURATION if isinstance(error, Unusable) else 1)
    from bot.chat import running  # discord.py is slow to import, and most commands do without

    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(chosen.token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(running.run(TITLES, chosen, typer.echo))
    except running.TokenRejected as error:
        fail(str(error), BAD_CONFIGURATION)
    except (running.CannotConnect, StoreError) as error:
        fail(str(error), 1)


def doctor() -> None:
    """Check the token, the database, the packs and the channels' permissions."""
    from bot.chat import running

    chosen, healthy = settings(), True

    def report(good: bool, sentence: str) -> None:
        nonlocal healthy
        healthy &= good
        typer.echo(f"{'ok  ' if good else 'FAIL'} {sentence}")

    channels = []
    try:
        report(True, f"Database {chosen.database}: {_database_health(chosen.database)}.")
        channels = files.channels_in_use(chosen.database)
    except StoreError as error:
        report(False, str(error))
    for title in TITLES.values():
        for name in title.packs.built_in:
            try:
                title.packs.load(name)
                report(True, f"Pack {name} of {title.name}.")
            except PackError as error:
                report(False, f"Pack {name} of {title.name}: {error}")
    try:
        if not chosen.token:
            raise running.CannotConnect(NO_TOKEN)
        name, problems = asyncio.run(running.examine(chosen, channels))
        report(True, f"Token: it belongs to {name}.")
        for problem in problems:
            report(False, problem)
        if not problems:
            report(True, f"Permissions in {count(len(channels), 'channel')} with an open table.")
    except running.CannotConnect as error:
        report(False, str(error))
    raise typer.Exit(0 if healthy else 1)


def _database_health(path: Path) -> str:
    if not files.is_writable(path):
        raise StoreError(f"The database cannot be written at {path}.")
    if not path.exists():
        return "not created yet"
    return f"sound, with {count(files.check(path), 'open table')}"


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the database. This is safe while the bot runs."""
    try:
        files.back_up(settings().database, file)
    except StoreError as error:
        fail(str(error), 1)
    typer.echo(f"Backed up to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Replace the database with a backup. Stop the bot first."""
    try:
        kept = files.restore(file, settings().database)
    except StoreError as error:
        fail(str(error), 1)
    typer.echo(f"Restored {file}." + (f" The database that it replaced is {kept}." if kept else ""))
