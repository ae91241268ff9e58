"""The messages that the bot sends unasked: summonses, news, calls and hands."""

from collections.abc import Sequence

from msgspec.structs import replace

from render.fitting import clip, latest, length
from render.host import buttons
from render.host.layout import MESSAGE_LENGTH, compose, small
from render.host.notices.telling import Said, Telling
from render.host.tables.recap import Brief
from render.host.tables.scene import Scene
from render.language import tr
from render.screen import BUTTONS_IN_A_ROW, Note, Screen, button_rows
from render.wording import lines, paragraphs

NOTE_LENGTH = 3000
LONE_NOTE_LENGTH = 4000
ROWS = 5


def summons(telling: Telling, news: Sequence[str], moves: Sequence[str], board: Screen) -> Screen:
    """`moves` has a line for each player of a shift, so what the board crowds out gets a box."""
    scene = telling.scene
    head = scene.heading(telling.who, scene.due)
    screen = compose(head, [*news, *moves], board, [scene.table_buttons()])
    if moves and not all(line in screen.text for line in (*news, *moves)):
        screen = compose(head, news, board, [scene.table_buttons()])
        told = latest(moves, NOTE_LENGTH if board.notes else LONE_NOTE_LENGTH)
        screen.notes = [Note(tr("Since last time"), told), *screen.notes]
    return screen


def news(telling: Telling, story: Sequence[str], board: bool) -> Screen:
    """The story comes first: a board that would crowd it out is left off."""
    scene = telling.scene
    if not scene.due:
        return compose(telling.who, story, Screen())
    body = Screen(scene.why_paused or small(scene.waiting_for))
    if board:
        drawn = scene.brief_board()
        text = paragraphs(body.text, drawn.text)
        told = sum(length(line) + 3 for line in story)
        if length(telling.who) + told + length(text) + 4 <= MESSAGE_LENGTH:
            body = Screen(text, drawn.notes)
    return compose(telling.who, story, body, [scene.table_buttons()])


def call(said: Said, who: str, story: Sequence[str]) -> Screen:
    head = lines(who, said.words) if said.call is None else said.call
    return compose(head, story, Screen(), button_rows(said.buttons))


def hand(heading: str, scene: Scene, changes: Brief, cards: Screen) -> Screen:
    row = [buttons.my_panel(), *changes.buttons]
    return compose(lines(heading, small(scene.whereabouts)), changes.lines, cards, [row])


def with_link(screen: Screen, scene: Scene) -> Screen:
    """Lead to the table from a message that is somewhere else, if it has room for a button."""
    rows, link = screen.rows, scene.link()
    if rows and isinstance(last := rows[-1], list) and len(last) < BUTTONS_IN_A_ROW:
        rows = [*rows[:-1], [*last, *link]]
    elif link and len(rows) < ROWS:
        rows = [*rows, link]
    return replace(screen, rows=rows)


def by_dm(screen: Screen, scene: Scene) -> Screen:
    """Say which table a message is about, since a DM does not show it."""
    where = small(scene.whereabouts)
    text = lines(clip(screen.text, MESSAGE_LENGTH - length(where) - 1), where)
    return Screen(text, screen.notes, screen.rows)


def unwordable(who: str) -> Screen:
    text = tr("Something has happened at this table that I cannot put into words.")
    return Screen(lines(who, text), rows=[[buttons.my_panel(), buttons.log()]])
