"""The steps of the trail by name, each with the crew that helps there."""

from engine.orion_trail.pack import EventCard
from engine.orion_trail.view import View
from render.language import tr
from render.orion_trail import marks, words
from render.screen import BoardStyle
from render.wording import lines

LOOK_AHEAD = 4


def name(view: View, position: int, style: BoardStyle) -> str:
    if position >= len(view.trail):
        return marks.marked(marks.UNSEEN, tr("Uncharted"), style)
    card = view.trail[position]
    return marks.marked(marks.of_card(view.pack, card), words.place(view.pack, card), style)


def numbered(position: int, place: str) -> str:
    """Steps are counted from the start of the trail, on every screen."""
    return f"`{position:>2}` {place}"


def step(view: View, position: int, style: BoardStyle) -> str:
    space, place = view.space(position), numbered(position, name(view, position, style))
    if isinstance(space, EventCard):
        crew = marks.marked(marks.SYMBOLS[space.symbol], words.SYMBOLS[space.symbol](), style)
        if style is BoardStyle.PROSE:
            return tr("{place}, for the {crew}", place=place, crew=crew)
        return f"{place} · {crew}"
    return tr("{place} · shop", place=place) if space else place


def positions_ahead(view: View, count: int) -> range:
    """Return the next positions, up to Orion or the first that is face down."""
    first = view.me.position + 1
    return range(first, min(first + count, view.options.orion + 1, len(view.trail) + 1))


def ahead(view: View, style: BoardStyle, count: int = LOOK_AHEAD) -> str:
    return lines(*(step(view, position, style) for position in positions_ahead(view, count)))
