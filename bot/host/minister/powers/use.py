"""How a power is described, used and announced."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bot.host.commands import base
from bot.host.messages import Message
from bot.host.notices import announcer
from bot.host.people import Person
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.pauses import why_paused
from bot.host.tables.table import Status
from engine.game import IllegalAction
from engine.match import Note, Via
from engine.notation import Action
from render.screen import Row, Screen
from render.text import latest, length, lines, paragraphs
from render.verbs import Param, Refused

Values = dict[str, Any]


@dataclass(frozen=True)
class Use:
    """One use of a power: at which table, by whom and why."""

    s: LoadedTable
    by: Person
    reason: str

    def log(self, action: Action) -> None:
        try:
            self.s.play(None, action, Via.MINISTER, self.by, self.reason)
        except IllegalAction as error:
            raise Refused(self.s.presenter.refusal(self.s.view(None), error)) from None

    def note(self, what: str, *seats: int, amount: int = 0) -> None:
        self.log(Note(what, seats, amount))


@dataclass(frozen=True)
class Power:
    name: str
    description: str
    """Starts with a verb, so that a vote can say what is asked."""
    use: Callable[..., Awaitable[Screen | None]]
    """Takes a Use and the options by name. It may return something for its user's eyes."""
    params: tuple[Param, ...] = ()
    alone: bool = False
    """A Minister who is playing needs nobody's consent, and a reason is optional."""
    statuses: tuple[Status, ...] = (Status.PLAYING,)
    from_elsewhere: bool = False
    confirm: str = ""
    pin: Callable[[LoadedTable, Values], Awaitable[Values]] | None = None
    """Fixes what the options mean now, so that a vote hours later does what was asked."""
    too_late: str = ""
    """The refusal once the game is over."""

    def require_status(self, s: LoadedTable) -> None:
        if s.table.status in self.statuses:
            return
        if self.too_late and s.table.status is Status.OVER:
            raise Refused(self.too_late)
        base.require_playing(s)
        raise Refused("That is for a game that is over, and this one is still being played.")


async def carry_out(use: Use, power: Power, values: Values) -> Screen | None:
    s = use.s
    power.require_status(s)
    shown = await power.use(use, **values)
    if s.news_is_urgent:
        proclaim(s)
    return shown


def proclaim(s: LoadedTable, with_board: bool = False) -> None:
    """Post the news at once, before the moves that follow can crowd it out of a message."""
    table = s.table
    if not (s.has_channel and table.news):
        return
    playing = table.status is Status.PLAYING and bool(s.match.due)
    story, body = announcer.take_news(s), Screen(why_paused(table) if playing else "")
    if playing and with_board:
        board = announcer.brief_board(s)
        text = paragraphs(body.text, board.text)
        if length(paragraphs(lines(*story), text)) <= announcer.MESSAGE_LENGTH:
            body = Screen(text, board.notes)
    room = announcer.MESSAGE_LENGTH - length(body.text) - 2
    text = paragraphs(latest(story, room), body.text)
    rows: list[Row] = [announcer.table_buttons(table)] if playing else []
    s.post(Message(Screen(text, body.notes, rows), s.address))
    s.news_is_urgent = False
