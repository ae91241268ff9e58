"""`starhost review`: why an exported game was won and lost."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress

from bot.cli.arguments import one_of
from bot.cli.terminal import Terminal
from bot.cli.verify import read_verified
from bot.games import TITLES
from bot.host.messages import Address
from bot.host.people.person import display_name
from bot.host.screens.review import review_page
from bot.host.title import Title
from engine import export
from engine.match import LONGEST_LOG
from engine.review import Decision, Review
from engine.review import review as review_of
from render.escaping import Names
from render.host.tables.review import Page, Reading, Reviewing, decisions_of
from render.language import ENGLISH, languages, speaking
from render.screen import BoardStyle

LONGEST = LONGEST_LOG + 1000
"""Entries. A game that the host ends for its length can still get a few more."""


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A finished game, from /export.")],
    style: Annotated[BoardStyle, typer.Option(help="How the board is drawn.")] = BoardStyle.TEXT,
    language: Annotated[str, typer.Option(help=f"One of {', '.join(languages())}.")] = ENGLISH,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Split each player's result into luck and choices. Exits with 1 if the file will not do."""
    language = one_of(language, list(languages()), "language")
    record, _ = read_verified(file, "Cannot review it.", LONGEST)
    title = TITLES[record.game]
    pack = msgspec.convert(record.pack, title.game.pack_type)
    with Progress(console=Console(stderr=True)) as bar:
        task, game = bar.add_task("Review", total=1), (title.game, pack, export.setup_of(record))
        found = review_of(*game, record.log, lambda share: bar.update(task, completed=share))
    if as_json:
        typer.echo(msgspec.json.encode(_figures(record, found)))
        return
    names = [*map(display_name, record.players)]
    with speaking(language):
        for seat in sorted(range(len(names)), key=lambda seat: found.seats[seat].place):
            reading = Reading(title.presenter, Names(names), found, seat, own=False)
            _print_seat(title, pack, reading, style)


def _print_seat(title: Title, pack: Any, r: Reading, style: BoardStyle) -> None:
    terminal = Terminal(Console(highlight=False))
    decisions = (Reviewing(r.seat, Page.DECISION, n) for n in range(len(decisions_of(r.result))))
    for page in (Reviewing(r.seat), Reviewing(r.seat, Page.SCORE), *decisions):
        terminal.show(review_page(title, pack, r, style, page), Address(), with_controls=False)


def _decision(decision: Decision) -> dict[str, object]:
    other = decision.others[0]
    return {
        "entry": decision.entry,
        "round": decision.round,
        "via": decision.via,
        "played": decision.played,
        "instead": other.action,
        "gain": round(other.gain, 1),
        "error": round(other.error, 1),
    }


def _figures(record: export.Export, found: Review) -> dict[str, object]:
    seats = [
        {
            "name": name,
            "score": seat.score,
            "lost": round(seat.lost, 1),
            "luck": round(seat.luck, 1),
            "rulings": round(seat.rulings, 1),
            "account": seat.account,
            "mistakes": [*map(_decision, seat.mistakes)],
            "best": seat.best and _decision(seat.best),
        }
        for name, seat in zip(record.players, found.seats, strict=True)
    ]
    return {"game": record.game, "seats": seats}
