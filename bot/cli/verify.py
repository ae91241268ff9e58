"""`starhost verify`: replays an exported game, and says whether it was altered."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import fail, read_file
from bot.games import TITLES
from engine import export
from engine.match import rekeys
from render.escaping import tidy
from render.fitting import clip
from render.host.tables.dice import POSTED_DIGITS
from render.wording import count, listed


def read_verified(
    file: Path, refusal: str, longest: int | None = None
) -> tuple[export.Export, export.Result]:
    """Return an export that replays, or else exit with the refusal and its reason."""
    games = {name: title.game for name, title in TITLES.items()}
    try:
        with suppress(MemoryError):  # told below, once what was read has been freed
            return export.verify(read_file(file, export.LARGEST_EXPORT), games, longest)
    except export.Unverified as error:
        fail(f"{refusal} {error}", code=1)
    return fail(f"{refusal} There is not enough memory to check this file.", code=1)


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A finished game, from /export.")],
) -> None:
    """Replay an exported game and check its dice. Exits with 1 if it was altered."""
    record, result = read_verified(file, "Not verified.")
    rolls = count(sum(len(entry.rolls) for entry in record.log), "die roll")
    entries = count(len(record.log), "entry", "entries")
    winners = [
        f"seat {seat + 1} ({tidy(clip(record.players[seat], 100))})" for seat in result.winners
    ]
    typer.echo(
        f"Verified: all {entries} and {rolls} of this {record.game} game follow from its seed.\n"
        f"Won by {listed(winners) or 'nobody'}. The hashes cover seats, not names.\n\n"
        f"Compare these with the channel, which has the first {POSTED_DIGITS} digits of each:\n"
        f"  Commitment (from the lobby):  {record.commitment}\n"
        f"  Final hash (from the result): {result.final_hash}"
    )
    for n, rekey in rekeys(record.log).items():
        typer.echo(f"  New dice (from the notice of a restore, entry {n}): {rekey.commitment}")
