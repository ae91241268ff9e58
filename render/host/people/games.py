"""A person's list of tables, and the notices kept for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from render.escaping import isolated, plain
from render.fitting import clip, length
from render.host import buttons, controls
from render.host.layout import MESSAGE_LENGTH, channel_link, in_parts, small
from render.host.lobbies.lobby_controls import Sit
from render.host.lobbies.pace import Pace, pace_line
from render.host.people.prefs import back_button
from render.host.tables.scene import Scene
from render.language import Phrase, tr, trn
from render.screen import Button, Look, Note, Option, Row, Screen, button_rows, menu
from render.wording import lines, paragraphs, timestamp

GAMES = Phrase("Your tables, those waiting on you first, and the lobbies that you can join")
NOTICE_LENGTH = 380
BOX_LENGTH = 4000
PLAYERS_LENGTH = 40


class Situation(Enum):
    """How a table stands for one person, the most pressing first."""

    YOUR_TURN = auto()
    ASKED = auto()
    TAKE_SEAT_BACK = auto()
    VOTE = auto()
    RULE = auto()
    DECREE = auto()
    MEND = auto()
    START = auto()
    SEAT_OFFERED = auto()
    CONFIRM = auto()
    INVITED = auto()
    OVER = auto()
    AUTOPILOT = auto()
    WAITING = auto()
    PAUSED = auto()
    LOBBY = auto()
    OPEN = auto()
    """A lobby that they could join."""

    @property
    def waits_on_them(self) -> bool:
        return self.value < Situation.OVER.value


@dataclass(frozen=True)
class Listed:
    scene: Scene
    standing: Situation
    label: str
    has_panel: bool = False
    deadline: float | None = None
    winners: Sequence[int] = ()
    server: str = ""
    room: int = 0
    pace: Pace | None = None


def _line(table: Listed) -> str:
    scene = table.scene
    where = scene.whereabouts if table.standing is Situation.OPEN else scene.linked_whereabouts
    match table.standing:
        case Situation.YOUR_TURN if table.deadline:
            ends = timestamp(table.deadline)
            return tr("{table}: **your turn**, ends {when}", table=where, when=ends)
        case Situation.YOUR_TURN:
            return tr("{table}: **your turn**", table=where)
        case Situation.ASKED:
            return tr("{table}: **your answer** is wanted", table=where)
        case Situation.TAKE_SEAT_BACK:
            return tr("{table}: paused until you **take your seat back**", table=where)
        case Situation.VOTE:
            return tr("{table}: **your vote** is wanted", table=where)
        case Situation.RULE:
            return tr("{table}: a dispute wants **your ruling**", table=where)
        case Situation.DECREE:
            return tr("{table}: **pick a decree**", table=where)
        case Situation.MEND:
            return tr("{table}: paused, since **I cannot post there**", table=where)
        case Situation.START:
            return tr("{table}: waiting for **you to start it**", table=where)
        case Situation.SEAT_OFFERED:
            return tr("{table}: **you are offered a seat**", table=where)
        case Situation.OVER if len(table.winners) == 1:
            return tr("{table}: over, won by {who}", table=where, who=scene.names[table.winners[0]])
        case Situation.OVER:
            return tr("{table}: over", table=where)
        case Situation.AUTOPILOT:
            return tr("{table}: on autopilot", table=where)
        case Situation.WAITING if len(scene.due) == 1:
            return tr("{table}: waiting for {who}", table=where, who=scene.names[scene.due[0]])
        case Situation.WAITING:
            return tr("{table}: waiting for the others", table=where)
        case Situation.PAUSED:
            return tr("{table}: paused", table=where)
        case Situation.LOBBY:
            return tr("{table}: in the lobby", table=where)
        case Situation.CONFIRM:
            return tr("{table}: **will you still play?**", table=where)
        case Situation.INVITED:
            return tr("{table}: **you are invited**", table=where)
        case Situation.OPEN:
            seated = len(scene.names.raw)
            count = tr("{table}: {seated} of {room}", table=where, seated=seated, room=table.room)
            return lines(count, small(pace_line(table.pace)) if table.pace else "")


def _told_apart(table: Listed, tables: Sequence[Listed]) -> str:
    """Say where it is, who plays and how far they are, if another table goes by the same name."""
    scene = table.scene
    alike = [other.scene.guild for other in tables if _name(other.scene) == _name(scene)]
    if len(alike) == 1:
        return ""
    server = plain(clip(table.server, PLAYERS_LENGTH)) if len({*filter(None, alike)}) > 1 else ""
    progress = scene.presenter.progress(scene.view) if scene.view else ""
    players = plain(clip(", ".join(scene.names.raw), PLAYERS_LENGTH))
    return small(" · ".join(filter(None, [server, players, progress])))


def _name(scene: Scene) -> str:
    return isolated(scene.name) or scene.presenter.title


GAMES_A_PAGE = 12
JOIN_BUTTONS = 4
_JOINABLE = (Situation.CONFIRM, Situation.INVITED, Situation.OPEN)


def _entry(n: int, table: Listed, control: controls.Control) -> Option:
    scene = table.scene
    return control.option(f"{n}. {_name(scene)}", ", ".join(map(isolated, scene.names.raw)))


def _joins(shown: Sequence[tuple[int, Listed]]) -> list[Row]:
    joinable = [(n, table) for n, table in shown if table.standing in _JOINABLE]
    if len(joinable) > JOIN_BUTTONS:
        return menu(tr("Join…"), (_entry(n, table, Sit(table.label)) for n, table in joinable))
    alone = len(joinable) == 1
    return button_rows(
        [
            Sit(table.label).button(tr("Join") if alone else tr("Join {number}", number=n), Look.GO)
            for n, table in joinable
        ]
    )


def _first_offer(shown: Sequence[tuple[int, Listed]]) -> list[Row]:
    """Offers are answered one at a time, and numbered if there are several."""
    offers = [(n, table) for n, table in shown if table.standing is Situation.SEAT_OFFERED]
    if not offers:
        return []
    n, table = offers[0]
    answers = buttons.seat_offer(table.label)
    return [[replace(b, label=f"{n}. {b.label}") for b in answers] if offers[1:] else answers]


def _heading(tables: Sequence[Listed], stopped: int) -> str:
    own = [table for table in tables if table.standing is not Situation.OPEN]
    if not own and not stopped:
        if tables:
            return tr("You are at no table yet. Join one of these, or open your own with `/new`.")
        return tr("You are at no table. `/new` opens one, and `/help` teaches a game.")
    return trn(
        "**{n} table**, {urgent} waiting on you.",
        "**{n} tables**, {urgent} waiting on you.",
        len(own),
        urgent=sum(table.standing.waits_on_them for table in own),
    )


def games_screen(
    tables: Sequence[Listed], page: int, stopped: int, has_notices: bool, absence: str
) -> Screen:
    pages = max(1, -(-len(tables) // GAMES_A_PAGE))
    page = min(max(page, 1), pages)
    shown = list(enumerate(tables, 1))[(page - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]
    theirs = [(n, t) for n, t in shown if t.standing is not Situation.OPEN]
    own = lines(*(lines(f"{n}. {_line(t)}", _told_apart(t, tables)) for n, t in theirs))
    others = lines(*(f"**{n}.** {_line(t)}" for n, t in shown if t.standing is Situation.OPEN))
    faulty = trn("And {n} table stopped by a fault.", "And {n} tables stopped by a fault.", stopped)
    heading = lines(_heading(tables, stopped), absence)
    footnote = small(faulty) if stopped else ""
    listing = paragraphs(own, lines(tr("**Open lobbies**"), others) if others else "")
    screen = Screen(lines(heading, listing, footnote))
    if length(screen.text) > MESSAGE_LENGTH:  # long names: boxes hold more
        parts = in_parts(listing.splitlines(), BOX_LENGTH)
        screen = Screen(lines(heading, footnote), [Note("", lines(*part)) for part in parts])
    panels = (_entry(n, table, controls.Open(table.label)) for n, table in shown if table.has_panel)
    row = buttons.pager(
        controls.Games(page - 1) if page > 1 else None,
        controls.Games(page + 1) if page < pages else None,
    )
    row += [buttons.notices()] if has_notices else []
    row += [back_button()] if absence else []
    rows = [*menu(tr("Open a panel…"), panels), *_first_offer(shown), *_joins(shown)]
    waiting = sum(t.standing is Situation.YOUR_TURN and t.scene.channel is not None for t in tables)
    lead = buttons.next_table(waiting)
    screen.rows = [[*lead, *row], *rows] if lead else [*rows, *button_rows(row)]
    return screen


def all_done() -> Screen:
    row = [controls.Games().button(tr("My tables"))]
    return Screen(tr("**All done.** No table is waiting for your move."), rows=[row])


def trying(scene: Scene) -> Screen:
    channel = channel_link(scene.channel)
    text = tr("Trying {channel} again. If it works, the board will be there.", channel=channel)
    return Screen(text, rows=button_rows(scene.link()))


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
