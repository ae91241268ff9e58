"""The standing notice that finds people a game, and what its buttons answer."""

from collections.abc import Mapping

from render.host.layout import small
from render.host.lobby_controls import FindGame
from render.language import Phrase, retold, tr, trn
from render.presenter import AnyPresenter
from render.screen import Look, Screen, button_rows
from render.text import lines

STARTED = Phrase("You have a seat, and the game has started: {table}.")
SEATED = Phrase("You have a seat: {table}. You will be pinged when it starts.")
ALREADY_WAITING = Phrase("You already have a seat: {table}. You will be pinged when it starts.")
OUT_OF_SIGHT = Phrase("That lobby is in a channel that you cannot see.")


def seated(table: str, missing: int) -> str:
    return trn(
        "You have a seat: {table}. It starts when {n} more player joins, and you will be pinged.",
        "You have a seat: {table}. It starts when {n} more players join, and you will be pinged.",
        missing,
        table=table,
    )


def standing_notice(games: Mapping[str, AnyPresenter]) -> Screen:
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
