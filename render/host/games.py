"""A person's list of tables, and the notices kept for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from render.host import buttons, controls
from render.host.layout import channel_link, small
from render.host.scene import Scene
from render.language import Phrase, tr, trn
from render.screen import Button, Note, Screen, button_rows, menu
from render.text import clip, isolated, lines, timestamp

GAMES = Phrase("All your tables, those waiting on you first")
TRYING = Phrase("Trying {channel} again. If it works, the board will be there.")
NOTICE_LENGTH = 380


class Standing(Enum):
    """How a table stands for one person, the most pressing first."""

    YOUR_TURN = auto()
    TAKE_SEAT_BACK = auto()
    VOTE = auto()
    RULE = auto()
    OVER = auto()
    AUTOPILOT = auto()
    WAITING = auto()
    PAUSED = auto()
    LOBBY = auto()

    @property
    def waits_on_them(self) -> bool:
        return self.value < Standing.OVER.value


@dataclass(frozen=True)
class Listed:
    scene: Scene
    standing: Standing
    deadline: float | None
    winners: Sequence[int]
    panel: str | None
    """The table's label, if they have a panel there."""


def _line(table: Listed) -> str:
    scene, where = table.scene, table.scene.whereabouts
    match table.standing:
        case Standing.YOUR_TURN if table.deadline:
            ends = timestamp(table.deadline)
            return tr("{table}: **your turn**, ends {when}", table=where, when=ends)
        case Standing.YOUR_TURN:
            return tr("{table}: **your turn**", table=where)
        case Standing.TAKE_SEAT_BACK:
            return tr("{table}: paused until you **take your seat back**", table=where)
        case Standing.VOTE:
            return tr("{table}: **your vote** is wanted", table=where)
        case Standing.RULE:
            return tr("{table}: a dispute wants **your ruling**", table=where)
        case Standing.OVER if len(table.winners) == 1:
            return tr("{table}: over, won by {who}", table=where, who=scene.names[table.winners[0]])
        case Standing.OVER:
            return tr("{table}: over", table=where)
        case Standing.AUTOPILOT:
            return tr("{table}: on autopilot", table=where)
        case Standing.WAITING if len(scene.due) == 1:
            return tr("{table}: waiting for {who}", table=where, who=scene.names[scene.due[0]])
        case Standing.WAITING:
            return tr("{table}: waiting for the others", table=where)
        case Standing.PAUSED:
            return tr("{table}: paused", table=where)
        case Standing.LOBBY:
            return tr("{table}: in the lobby", table=where)


GAMES_A_PAGE = 12


def games_screen(tables: Sequence[Listed], page: int, stopped: int, has_notices: bool) -> Screen:
    row = [buttons.notices()] if has_notices else []
    if not tables and not stopped:
        none = tr("You are at no table. `/new` opens one, and `/help` teaches a game.")
        return Screen(none, rows=button_rows(row))
    pages = max(1, -(-len(tables) // GAMES_A_PAGE))
    page = min(max(page, 1), pages)
    shown = list(enumerate(tables, 1))[(page - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]
    urgent = sum(table.standing.waits_on_them for table in tables)
    faulty = trn("And {n} table stopped by a fault.", "And {n} tables stopped by a fault.", stopped)
    text = lines(
        trn(
            "**{n} table**, {urgent} waiting on you.",
            "**{n} tables**, {urgent} waiting on you.",
            len(tables),
            urgent=urgent,
        ),
        *(f"{n}. {_line(table)}" for n, table in shown),
        small(faulty) if stopped else "",
    )
    panels = (
        controls.Open(table.panel).option(
            f"{n}. {table.scene.presenter.title}", ", ".join(map(isolated, table.scene.names.raw))
        )
        for n, table in shown
        if table.panel
    )
    turners = buttons.pager(
        controls.Games(page - 1) if page > 1 else None,
        controls.Games(page + 1) if page < pages else None,
    )
    return Screen(text, rows=[*menu(tr("Open a panel…"), panels), *button_rows([*turners, *row])])


def notices_screen(kept: Sequence[tuple[float, int | None, str]], back: list[Button]) -> Screen:
    """List notices by their time, channel and words."""
    told = [
        lines(
            f"**{timestamp(at)}** {channel_link(channel) if channel else ''}".rstrip(),
            clip(words, NOTICE_LENGTH),
        )
        for at, channel, words in kept
    ]
    note = Note(tr("Your latest notices"), lines(*told) or tr("None."))
    return Screen(notes=[note], rows=button_rows(back))
