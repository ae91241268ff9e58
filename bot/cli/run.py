"""starhost run: the Discord bot, with its log and its exit codes."""

import asyncio
import logging
import traceback
from contextlib import suppress
from typing import Annotated, Any

import typer

from bot.cli.arguments import fail, settings
from bot.cli.play import play
from bot.games import TITLES
from bot.store.database import StoreError, Unusable
from bot.store.lock import claim
from bot.store.opening import refuse_unusable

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
    chosen = settings(BAD_CONFIGURATION)
    if not chosen.token:
        if not or_play:
            fail(NO_TOKEN, BAD_CONFIGURATION)
        typer.echo(f"{NO_TOKEN}\nUntil then, here is a game in the terminal.\n")
        play()
        return
    try:
        # Refuse before logging in, since logins are rationed.
        claim(chosen.database).release()
        refuse_unusable(chosen.database)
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
