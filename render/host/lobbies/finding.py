"""The standing notice that finds people a game, and what its buttons answer."""

from collections.abc import Mapping
from typing import NamedTuple

from render.escaping import plain
from render.host.layout import small
from render.host.lobbies.lobby import turn_time_line
from render.host.lobbies.lobby_controls import FindGame, StartLobby
from render.language import Phrase, retold, tr, trn
from render.presenter import AnyPresenter
from render.screen import Look, Screen, button_rows
from render.wording import lines

STARTED = Phrase("You have a seat, and the game has started: {table}.")
OUT_OF_SIGHT = Phrase("That lobby is in a channel that you cannot see.")


class Waiting(NamedTuple):
    missing: int | None
    """How many more players start it, unless somebody must."""
    starter: str
    starts_it: bool
    turn_time: int


def _start(waiting: Waiting) -> str:
    if waiting.missing:
        return trn(
            "It starts when {n} more player joins, and you will be pinged.",
            "It starts when {n} more players join, and you will be pinged.",
            waiting.missing,
        )
    if waiting.missing == 0 or not waiting.starter:
        return tr("You will be pinged when it starts.")
    if waiting.starts_it:
        return tr("It starts when you press **Start**.")
    return tr("It starts when {name} presses **Start**.", name=plain(waiting.starter))


def seated(table: str, waiting: Waiting, already: bool) -> Screen:
    where = (
        tr("You already have a seat: {table}.", table=table)
        if already
        else tr("You have a seat: {table}.", table=table)
    )
    start = [StartLobby().button(tr("Start"), Look.GO)] * waiting.starts_it
    text = lines(f"{where} {_start(waiting)}", turn_time_line(waiting.turn_time))
    return Screen(text, rows=button_rows(start if waiting.missing is None else []))


def finder(games: Mapping[str, AnyPresenter]) -> Screen:
    text = lines(
        tr("## Find a game"),
        tr("Press one to take a seat. You will be pinged when it starts."),
        *(f"**{game.title}:** {retold(game.blurb)}" for game in games.values()),
        small(
            tr("If you join, your hand comes by DM. `/prefs hands_by_dm: False` turns that off.")
        ),
    )
    finders = [
        FindGame(name).button(tr("Play {game}", game=game.title), Look.GO)
        for name, game in games.items()
    ]
    return Screen(text, rows=button_rows(finders))
