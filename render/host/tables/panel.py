"""The host's frame around a game's own panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from engine.notation import Action, MalformedAction, Notation, split_moves
from render.escaping import plain
from render.host import buttons, controls
from render.host.layout import channel_link, compose, small
from render.host.tables.recap import Brief
from render.host.tables.scene import CHANNEL_LOST, Scene
from render.language import Phrase, tr
from render.presenter import ORDERS_PAGE, Sight
from render.screen import BUTTONS_IN_A_ROW, Button, Look, Screen, button
from render.wording import lines, paragraphs

CONFIRMED = "!"
"""Before a move's notation: its warning has been read."""

SHARED_ROW = 3
ROOM_FOR_A_TIP = 4
"""A recap of this many lines leaves none."""

STALE = Phrase("That button was out of date, so nothing happened. This is how things stand.")
ORDERS_SAVED = Phrase("Your orders are saved.")
TAKEN_BACK = Phrase("Taken back.")
NOTHING_TO_DECIDE = Phrase("There is nothing to decide just now.")
NO_HINTS = Phrase("This table plays without suggestions, so there is no Hint.")
ONLY_YOURS = Phrase("-# Private. `/games` reopens it.")
DMS_CLOSED = Phrase(
    "-# I cannot DM you, so your hand will only be here. Nothing else changes. "
    "To get DMs, allow them from this server and use `/prefs`."
)
MUST_WAIT = Phrase("That must wait until the game goes on.")
OTHER_GAME = Phrase("This table plays {game}: use `/{command}`.")
CANNOT_UNDO = Phrase(
    "You can only take back your own last move, and not once it has rolled dice, "
    "revealed a card or been followed by another player's."
)
NO_UNDOS_LEFT = Phrase("You have taken back {most} moves in this game, which is the limit.")

HAND = Phrase("Your private panel: your hand and your next move")
ORDERS = Phrase("Standing orders that play for you")
UNDO = Phrase("Take back your last move, if it revealed nothing")


@dataclass(frozen=True)
class Frame:
    """What the host knows of a panel's owner."""

    seat: int
    moves: Notation
    recap: Brief
    notices: Sequence[str]
    guided: bool
    tip: int | None
    on_autopilot: bool
    asked_to_vote: bool
    waiting_elsewhere: int
    """How many other tables wait for them, once their visit here is over."""


def panel(
    scene: Scene, frame: Frame, sight: Sight[object, object], page: str, row: list[Button] | None
) -> Screen:
    """Draw a page under its recap, with `row` in place of the usual last buttons."""
    body, deciding = scene.presenter.panel(sight, page), sight.suggested is not None
    if not page:
        advice = _advice(scene, frame, sight, body) if deciding else _status(scene, frame)
        body.text = paragraphs(advice, body.text)
    clock = scene.clock_line([frame.seat] if deciding else scene.due)
    where = channel_link(scene.channel) if scene.channel else ""
    header = filter(None, [where, scene.presenter.progress(sight.view), clock])
    if row is None and not page:
        row = _buttons(scene, frame, deciding)
    else:
        row = [*frame.recap.buttons, *(row or [buttons.back()])]
    last = body.rows[-1] if body.rows else None
    if isinstance(last, list) and len(last) + len(row) <= SHARED_ROW:  # a row less to scroll past
        body.rows, row = body.rows[:-1], [*last, *row]
    return compose(lines(small(" · ".join(header)), *frame.notices), frame.recap.lines, body, [row])


def _advice(scene: Scene, frame: Frame, sight: Sight[object, object], body: Screen) -> str:
    presenter, view, said = scene.presenter, sight.view, []
    if frame.guided and (guide := presenter.guide(view)):
        said.append(f"> {guide}")
    elif frame.tip is not None and len(frame.recap.lines) < ROOM_FOR_A_TIP:
        tip = presenter.tip(view, frame.tip)
        said.append(tip and tr("> **Tip:** {tip}", tip=tip))
    # A primary button always plays, so its warning is read beforehand.
    warned: dict[str, list[str]] = {}
    for row in (row for row in body.rows if isinstance(row, list)):
        for n, each in enumerate(row):
            if each.look is Look.SUGGESTED and (warning := _warning(scene, frame, view, each)):
                warned.setdefault(warning, []).append(each.label.partition(" · ")[0])
                row[n] = replace(each, command=CONFIRMED + each.command)
    for warning, labels in warned.items():
        if sight.suggestions:
            said.append(tr("**Careful:** {warning}", warning=warning))
        else:
            said.append(f"**{plain(' / '.join(labels))}:** {warning}")
    return lines(*said)


def _warning(scene: Scene, frame: Frame, view: object, pressed: Button) -> str:
    try:
        move = frame.moves.read(split_moves(pressed.command)[0])
    except MalformedAction:  # a page or an order
        return ""
    return scene.presenter.warning(view, move)


def _status(scene: Scene, frame: Frame) -> str:
    if frame.on_autopilot:
        return lines(scene.why_paused, tr("The autopilot is playing your seat."))
    return scene.why_paused or f"**{scene.waiting_for}**"


def _buttons(scene: Scene, frame: Frame, deciding: bool) -> list[Button]:
    """A decision shares its panel with as little as can be. **More…** has what is crowded out."""
    row = [] if deciding else [_board(), *[_orders()] * (not frame.waiting_elsewhere)]
    if not (deciding or scene.pauses):
        row.insert(0, controls.Nudge().button(tr("Nudge")))
    if CHANNEL_LOST in scene.pauses:
        row.insert(0, buttons.try_again())
    if frame.on_autopilot:
        row.insert(0, buttons.take_back())
    if frame.asked_to_vote:
        row.insert(0, controls.Votes().button(tr("Vote…"), Look.GO))
    row = [*buttons.next_table(frame.waiting_elsewhere), *frame.recap.buttons, *row]
    return [*row[: BUTTONS_IN_A_ROW - 1], controls.More().button(tr("More…"))]


def _board() -> Button:
    return controls.Board().button(tr("Board"))


def _orders() -> Button:
    return controls.Panel(ORDERS_PAGE).button(tr("Orders"))


def refused(why: str) -> str:
    return f"⛔ {why}"


def warned(warning: str, command: str) -> tuple[str, list[Button]]:
    anyway = button(tr("Do it anyway"), CONFIRMED + command, Look.DANGER)
    return f"⚠️ **{warning}**", [anyway, buttons.back()]


def hinted(action: Action, label: str, reason: str) -> tuple[str, list[Button]]:
    take = button(tr("Expert: {move}", move=label), action, Look.GO)
    return tr("💡 **Hint:** {reason}", reason=reason), [take, buttons.back()]


class Extras(NamedTuple):
    """Which of the More page's buttons would do anything."""

    undo: bool
    notices: bool
    votes: bool
    dispute: bool
    desk: bool


def more(scene: Scene, sight: Sight[object, object], extras: Extras) -> Screen:
    hint = [controls.Hint().button(tr("Hint"))] if sight.suggested and sight.suggestions else []
    play = [_board(), _orders(), *hint]
    if extras.undo:
        play.append(controls.Undo().button(tr("Undo")))
    look_up = [buttons.log(), buttons.rules(), controls.Prefs().button(tr("Preferences"))]
    if extras.notices:
        look_up.append(buttons.notices())
    if extras.votes:
        look_up.append(controls.Votes().button(tr("Vote…"), Look.GO))
    last = [controls.Leave().button(tr("Leave the game"), Look.DANGER), buttons.back()]
    if extras.dispute:
        last.insert(0, buttons.call_minister())
    if extras.desk:
        last.insert(0, buttons.desk())
    rows = [*scene.presenter.more(sight), play, look_up, last]
    return Screen(small(scene.whereabouts), rows=rows)


def votes(scene: Scene, asked: Sequence[tuple[str, list[Button]]]) -> Screen:
    text = lines(small(scene.whereabouts), *(request for request, _ in asked))
    rows = [*(ballot for _, ballot in asked), [buttons.back()]]
    return compose(text if asked else tr("No vote is open."), (), Screen(), rows)
