"""The standing notice that finds people a game, and what its buttons answer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from render.escaping import plain
from render.host.buttons import link_to, my_panel
from render.host.controls import Control
from render.host.layout import small
from render.host.lobbies.lobby import HANDS_BY_DM, turn_time_line
from render.host.lobbies.lobby_controls import FindGame, StartLobby
from render.host.lobbies.pace import Pace, pace_line
from render.language import Phrase, retold, tr, trn
from render.presenter import AnyPresenter
from render.screen import Button, Look, Screen, button_rows
from render.wording import lines, listed

STARTED = Phrase("You have a seat, and the game has started: {table}.")
NOT_WAITING = Phrase("Only those who have a seat at that table have a say. **Join** takes one.")
NOT_NOW = Phrase("That table cannot start early any more. Its lobby says what it waits for.")
OUT_OF_SIGHT = Phrase("That lobby is in a channel that you cannot see.")


class StartWithComputers(Control, frozen=True, tag="start-with-computers"):
    pass


class KeepWaiting(Control, frozen=True, tag="keep-waiting"):
    pass


class Waiting(NamedTuple):
    missing: int | None
    """How many more players start it, unless somebody must."""
    starter: str
    starts_it: bool
    turn_time: int
    pace: Pace
    can_start_now: bool
    keen: Sequence[str]
    """The others who want to."""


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


def start_now() -> Button:
    return StartWithComputers().button(tr("Start now with computers"), Look.GO)


def keep_waiting() -> Button:
    return KeepWaiting().button(tr("Keep waiting"))


def go_to(guild: int, channel: int) -> Button:
    return link_to(tr("Go to the table"), guild, channel)


def would_start(names: Sequence[str]) -> str:
    return trn(
        "{who} would like to start now, with computers in the empty seats.",
        "{who} would like to start now, with computers in the empty seats.",
        len(names),
        who=listed([*map(plain, names)]),
    )


def seated(table: str, waiting: Waiting, already: bool, way: Button) -> Screen:
    where = (
        tr("You already have a seat: {table}.", table=table)
        if already
        else tr("You have a seat: {table}.", table=table)
    )
    text = lines(
        f"{where} {_start(waiting)}",
        would_start(waiting.keen) if waiting.keen else "",
        turn_time_line(waiting.turn_time),
        small(pace_line(waiting.pace)),
    )
    starts = [start_now()] if waiting.can_start_now else []
    if waiting.starts_it and waiting.missing is None:
        starts = [StartLobby().button(tr("Start"), Look.GO)]
    return Screen(text, rows=button_rows([*starts, way]))


def started(table: str, way: Button) -> Screen:
    return Screen(STARTED(table=table), rows=button_rows([my_panel(), way]))


def awaiting_consent(names: Sequence[str], way: Button) -> Screen:
    text = trn(
        "It starts once {who} agrees. Meanwhile others can still join.",
        "It starts once {who} agree. Meanwhile others can still join.",
        len(names),
        who=listed([*map(plain, names)]),
    )
    return Screen(text, rows=button_rows([keep_waiting(), way]))


def introduction(game: AnyPresenter) -> str:
    """It is also the first message of a table's post in a forum."""
    return f"**{game.title}:** {retold(game.blurb)}"


def finder(games: Mapping[str, tuple[AnyPresenter, Pace]]) -> Screen:
    text = lines(
        tr("## Find a game"),
        tr("Press one to take a seat. Then wait for others, or start at once with computers."),
        *(lines(introduction(game), small(pace_line(pace))) for game, pace in games.values()),
        small(HANDS_BY_DM()),
    )
    finders = [
        FindGame(name).button(tr("Play {game}", game=game.title), Look.GO)
        for name, (game, _) in games.items()
    ]
    return Screen(text, rows=button_rows(finders))
