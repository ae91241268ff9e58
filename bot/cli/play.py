"""starhost play: a saved game in the terminal, on the same host as the bot."""

import asyncio
from contextlib import closing, suppress
from typing import Annotated, Any

import typer

from bot.cli.arguments import GAME_HELP, fail, one_of, settings, title_named
from bot.cli.game_loop import GameLoop
from bot.cli.saved_game import SavedGame
from bot.host.people.person import display_name
from bot.store.database import StoreError
from engine.game import LEVELS
from render.escaping import unformatted
from render.language import ENGLISH, languages, speaking
from render.screen import BoardStyle
from render.verbs import Refused


def play(
    game: Annotated[
        str | None, typer.Argument(help=f"{GAME_HELP} The latest, if left out.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(help="A person's name. Repeat it to share the keyboard.")
    ] = None,
    computers: Annotated[int | None, typer.Option(help="1, for somebody playing alone.")] = None,
    level: Annotated[str, typer.Option(help=f"One of {', '.join(LEVELS)}.")] = "steady",
    style: Annotated[BoardStyle, typer.Option(help="How the board is drawn.")] = BoardStyle.TEXT,
    options: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="An option of /new.")
    ] = None,
    language: Annotated[str, typer.Option(help=f"One of {', '.join(languages())}.")] = ENGLISH,
    new: Annotated[bool, typer.Option("--new", help="Abandon the saved game.")] = False,
) -> None:
    """Play in the terminal, with no token. The game is saved, and resumes."""
    title = title_named(game) if game else None
    people = [display_name(name) for name in player or ["Captain"]]
    values: dict[str, Any] = {"level": one_of(level, list(LEVELS), "level")}
    values["computers"] = int(len(people) == 1) if computers is None else computers
    database = settings().database
    # A file of its own, so that it can run beside the bot.
    file = database.with_name(f"{database.stem}-play{database.suffix}")
    language = one_of(language, list(languages()), "language")
    with speaking(language), asyncio.Runner() as runner, suppress(KeyboardInterrupt, EOFError):
        try:
            with closing(SavedGame(runner, file)) as saved:
                saved.open(title, people, values, options or [], new)
                GameLoop(saved).run(style)
        except (StoreError, Refused) as error:
            fail(unformatted(str(error)), 1)
