"""Screens for looking things up: the rules, the board, the log and the export."""

from collections.abc import Mapping, Sequence

from engine.public_log import Numbering
from render.fitting import clip
from render.host import buttons, controls
from render.host.layout import compose, in_parts
from render.host.tables.scene import Scene
from render.host.tables.story import Line, round_title
from render.language import Phrase, tr
from render.presenter import AnyPresenter
from render.screen import BoardStyle, Button, Note, Screen, button_rows, menu
from render.wording import lines

PAGE_LENGTH = 3000

BOARD = Phrase("Show this channel's game")
LOG = Phrase("What has happened in this game")
RULES = Phrase("Read the rules")
EXPORT = Phrase("Download this channel's current or latest game")
STYLE = Phrase("Prose suits screen readers")
PAGE = Phrase("The latest, if left out")
GAME = Phrase("Which game")

SO_FAR = Phrase("The game so far. Secrets, the seed and the hashes are left out until it is over.")
WHOLE_GAME = Phrase("The whole game. Check it with `starhost verify {file}`.")

_AS_STYLE = {
    BoardStyle.EMOJI: Phrase("As emoji"),
    BoardStyle.TEXT: Phrase("As text"),
    BoardStyle.PROSE: Phrase("As prose"),
}


def which_rules(presenters: Mapping[str, AnyPresenter]) -> Screen:
    row = [controls.Rules(name).button(p.title) for name, p in presenters.items()]
    return Screen(tr("The rules of which game?"), rows=[row])


def rules_screen(
    game: str, title: str, pages: Sequence[Note], number: int, back: list[Button]
) -> Screen:
    number = min(max(number, 1), len(pages))
    contents = (controls.Rules(game, n).option(page.title) for n, page in enumerate(pages, 1))
    onward = [
        controls.Rules(game, number + 1).button(tr("Next: {page}", page=page.title))
        for page in pages[number:][:1]
    ]
    return Screen(
        tr("**{game}** rules, {page} of {pages}", game=title, page=number, pages=len(pages)),
        [pages[number - 1]],
        [*menu(tr("Jump to…"), contents), *button_rows([*onward, *back])],
    )


def board_screen(
    scene: Scene, style: BoardStyle, back: list[Button], result: Screen | None
) -> Screen:
    board = scene.presenter.board(scene.view, scene.names, style)
    styles = [controls.Board(s).button(_AS_STYLE[s]()) for s in BoardStyle if s is not style]
    if result:
        notes = [Note("", result.text), *result.notes]
        return compose("", (), Screen(board.text, notes), [*result.rows, styles])
    head = scene.heading(scene.names.of(scene.due), scene.due)
    return compose(head, (), board, [[*back, buttons.log(), buttons.rules()], styles])


def log_screen(
    told: Sequence[Line], numbers: Numbering, at: controls.Log, pages: int, others: list[Button]
) -> Screen:
    rows, last = [], -1
    for line in told:
        heading = f"**{round_title(line.round)}**" if line.round != last else ""
        number = "🔒" if line.secret else f"`{numbers.of(line.n)}`"
        rows.append(lines(heading, f"{number} {clip(line.text, 1000)}"))
        last = line.round
    parts = in_parts(rows, PAGE_LENGTH)
    part, earlier, later = turning(at.page, pages, at.part, len(parts))
    turners = buttons.pager(earlier and controls.Log(*earlier), later and controls.Log(*later))
    title = tr("Log, page {page} of {pages}", page=at.page, pages=pages)
    note = Note(title, lines(*parts[part - 1]) or tr("Nothing yet."))
    return Screen(notes=[note], rows=button_rows([*turners, *others]))


Place = tuple[int, int]


def turning(page: int, pages: int, part: int, parts: int) -> tuple[int, Place | None, Place | None]:
    """Return the part to show, and the page and part before and after it."""
    part = part if 0 < part <= parts else parts
    earlier = (page, part - 1) if part > 1 else (page - 1, 0) if page > 1 else None
    later = (page, part + 1) if part < parts else (page + 1, 1) if page < pages else None
    return part, earlier, later
