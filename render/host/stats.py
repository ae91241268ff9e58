"""The screen of `/stats`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from render.language import Phrase, tr, trn
from render.screen import Note, Screen
from render.text import lines, plain

DESCRIPTION = Phrase("Results, ratings and this server's leaders")
PLAYER = Phrase("You, if left out")
ONLY_IN_A_SERVER = Phrase("Results are kept for each server. Use `/stats` in one.")


class Standing(NamedTuple):
    name: str | None
    rating: int | None
    wins: int
    games: int


def _figures(standing: Standing) -> dict[str, object]:
    return {
        "name": plain(standing.name or "") or tr("A former player"),
        "rating": standing.rating,
        "wins": trn("{n} win", "{n} wins", standing.wins),
        "games": trn("{n} game", "{n} games", standing.games),
    }


def _own(standing: Standing) -> str:
    if not standing.games:
        return tr("{name}: no finished game yet", **_figures(standing))
    if standing.rating is None:
        return tr("{name}: unrated · {wins} in {games}", **_figures(standing))
    return tr("{name}: **{rating}** · {wins} in {games}", **_figures(standing))


def game_note(title: str, own: Standing, leaders: Sequence[Standing]) -> Note:
    board = [
        tr("{place}. {name} **{rating}** · {wins} in {games}", place=place, **_figures(leader))
        for place, leader in enumerate(leaders, 1)
    ]
    return Note(title, lines(_own(own), tr("**Leaders**") if board else "", *board))


def screen(games: Iterable[Note]) -> Screen:
    footnote = tr(
        "-# Ratings compare people only. Games of fewer than five rounds are not rated, "
        "nor are those in which the Ministry gave or took."
    )
    return Screen(footnote, list(games))
