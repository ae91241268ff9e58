"""What the bot posts when it joins a server."""

from collections.abc import Mapping

from msgspec.structs import replace

from render.host.controls import Control
from render.host.people.help import games_on_offer
from render.host.people.set_up import set_up_button
from render.language import tr
from render.presenter import AnyPresenter
from render.screen import Look, Menu, Screen, button_rows
from render.wording import lines, paragraphs


class TryGame(Control, frozen=True, tag="try"):
    game: str = ""
    """With none, the first on offer."""


def welcome(games: Mapping[str, AnyPresenter]) -> Screen:
    text = paragraphs(
        lines(tr("## Hello, I am starhost"), games_on_offer(games)),
        tr("Anybody can try a short guided game against a computer. Only you will see it."),
        tr("A moderator can set up this channel for games between friends. `/help` has more."),
    )
    return Screen(text, rows=[[TryGame().button(tr("Try a game"), Look.GO), set_up_button()]])


def offering(others: Mapping[str, AnyPresenter], panel: Screen) -> Screen:
    """Add the other games to the buttons at the foot of a guided game's panel."""
    *rows, foot = panel.rows
    assert not isinstance(foot, Menu)
    instead = [
        TryGame(name).button(tr("Try {game} instead", game=game.title))
        for name, game in others.items()
    ]
    return replace(panel, rows=[*rows, *button_rows([*foot, *instead])])
