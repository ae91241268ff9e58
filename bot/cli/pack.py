"""`starhost pack`: a built-in pack to start from, and a check of your own."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import GAME_HELP, one_of, pack_in, title_named
from bot.games import TITLES
from config.pack_loader import STANDARD

app = typer.Typer(help="Print and check packs: boards, cards and prices.", no_args_is_help=True)


@app.command()
def show(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    name: Annotated[str, typer.Argument(help="Which built-in pack.")] = STANDARD,
) -> None:
    """Print a built-in pack as TOML."""
    packs = title_named(game).packs
    source = packs.source(one_of(name, list(packs.built_in), "built-in pack"))
    typer.echo(source.encode(), nl=False)  # as bytes, so that it is UTF-8 on Windows too


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack, as TOML.")]) -> None:
    """Check a pack, and exit with 1 at its first fault."""
    form, pack = pack_in(file)
    seats = TITLES[form.game].game.seats(pack)
    typer.echo(f"{file} is a playable {form.game} pack for {seats[0]} to {seats[-1]} players.")
