"""The star field in three styles, and the captains' standings."""

from collections.abc import Collection
from functools import cache, lru_cache

from engine.star_truck.board import COLUMNS, Board
from engine.star_truck.pack import Pack
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import tr
from render.presenter import NOTES_ROOM
from render.screen import BoardStyle, Note, Screen
from render.star_truck.expansions import contracts, faces, pirates
from render.star_truck.words import MARKERS, papers, place, planet_label
from render.text import ZERO_WIDTH, Names, clip, count, length, lines, listed, plain

# Small marks that show in both themes, so that trucks and planets stand out against them.
SPACE = ("🔹", "🔸", "🔸", "🔹")
PLANET = "🌍"
IN_REACH = "🟩"
PLANET_IN_REACH = "🎯"
CORNERS = ("top left", "top right", "bottom left", "bottom right")


def grid(view: View, style: BoardStyle, reach: Collection[int] = ()) -> str:
    """Draw the map with the squares in reach marked. Prose has no map."""
    if style is BoardStyle.EMOJI:
        return _emoji_grid(view, reach)
    return _text_grid(view, reach) if style is BoardStyle.TEXT else ""


@cache
def _empty_space(board: Board) -> tuple[str, ...]:
    return tuple(SPACE[board.sector(square)] for square in range(len(board.names)))


def _emoji_grid(view: View, reach: Collection[int]) -> str:
    board = view.pack.board
    cells = list(_empty_space(board))
    for square in reach:
        cells[square] = IN_REACH
    for square, mark in pirates.marks(view, BoardStyle.EMOJI, reach).items():
        cells[square] = mark
    for square in view.pack.planet_at:
        cells[square] = PLANET_IN_REACH if square in reach else PLANET
    for truck in view.trucks:
        if truck.square is not None and truck.marker:
            cells[truck.square] = MARKERS[truck.marker][0]
    # Letter emoji that touch would fuse into flags.
    letters = ZERO_WIDTH.join(chr(0x1F1E6 + column) for column in range(board.width))
    width = board.width
    rows = ("".join(cells[r * width : (r + 1) * width]) + f" {r + 1}" for r in range(board.height))
    return lines(letters, *rows)


def _text_grid(view: View, reach: Collection[int]) -> str:
    board = view.pack.board
    cells = ["+" if square in reach else "." for square in range(len(board.names))]
    for square, mark in pirates.marks(view, BoardStyle.TEXT, reach).items():
        cells[square] = mark
    for square in view.pack.planet_at:
        cells[square] = "@" if square in reach else "O"
    for seat, truck in enumerate(view.trucks):
        if truck.square is not None:
            cells[truck.square] = str(view.order.index(seat) + 1)
    width, half = board.width, board.width // 2

    def row(label: str, marks: list[str], divider: str = "|") -> str:
        return f"{label:>2} {' '.join(marks[:half])}{divider}{' '.join(marks[half:])}"

    rows = [row(str(r + 1), cells[r * width : (r + 1) * width]) for r in range(board.height)]
    rows.insert(board.height // 2, f"   {'-' * (width - 1)}+{'-' * (width - 1)}")
    return lines("```", row("", list(COLUMNS[:width]), " "), *rows, "```")


def reach_key(view: View, style: BoardStyle) -> str:
    assert view.seat is not None
    you = f"-# {_badge(view, view.seat, style)} you"
    if style is BoardStyle.EMOJI:
        return f"{you} · {IN_REACH} in reach · {PLANET_IN_REACH} planet in reach"
    return f"{you} · `+` in reach · `@` planet in reach" if style is BoardStyle.TEXT else ""


def _badge(view: View, seat: int, style: BoardStyle) -> str:
    if style is BoardStyle.TEXT:
        return f"`{view.order.index(seat) + 1}`"
    marker = view.trucks[seat].marker
    return MARKERS[marker][0] if marker else "❔"


def _in_play(view: View) -> list[int]:
    return [seat for seat in view.order if not view.trucks[seat].removed]


def _richest_first(view: View) -> list[int]:
    return sorted(_in_play(view), key=lambda seat: -view.trucks[seat].wealth)


def _still_to_play(view: View, names: Names) -> str:
    """Name those who have yet to finish a shift, once somebody has."""
    if not (view.options.overlap and view.round and 0 < len(view.due) < len(_in_play(view))):
        return ""
    return tr("-# Still to finish this shift: {captains}", captains=names.of(view.due))


def _standings(view: View, names: Names, style: BoardStyle) -> str:
    entries = []
    for seat in _richest_first(view):
        truck, badge = view.trucks[seat], _badge(view, seat, style)
        where = "choosing" if truck.square is None else view.pack.board.names[truck.square]
        entries.append(f"{badge} {names[seat]} **{truck.wealth:,}** · {where}")
    return lines(*entries)


def _holdings(view: View, names: Names) -> str:
    entries = []
    for seat in _in_play(view):
        truck = view.trucks[seat]
        load = f"{truck.credits:,} credits, hold {truck.cargoes}/{truck.holds}"
        owned = " · ".join([papers(truck), *faces.holdings(view, seat)])
        entries.append(f"**{names[seat]}:** {load}\n{owned}")
    return lines(*entries)


def _captains_in_prose(view: View, names: Names) -> str:
    entries = []
    for seat in _richest_first(view):
        truck, holdings = view.trucks[seat], faces.holdings(view, seat)
        where = "choosing" if truck.square is None else f"at {place(view.pack, truck.square)}"
        entries.append(
            f"{names[seat]} is {where}, with {count(truck.credits, 'credit')} and "
            f"{count(truck.cargoes, 'cargo', 'cargoes')}, and is worth {truck.wealth:,}. "
            f"Ministry cards: {papers(truck)}."
            + (f" Also owns {'; '.join(holdings)}." if holdings else "")
        )
    return lines(*entries)


@lru_cache(maxsize=256)
def _planets(pack: Pack, style: BoardStyle) -> str:
    entries = []
    for sector, name in enumerate(pack.sectors):
        planets = [plain(planet_label(pack, pack.planet_at[s])) for s in pack.planets_in(sector)]
        if style is BoardStyle.PROSE:
            entries.append(f"{plain(name)}, {CORNERS[sector]}, has {listed(planets)}.")
        else:
            entries.append(f"**{plain(name)}**, {CORNERS[sector]}: {', '.join(planets)}")
    key = "`O` is a planet, and numbers are trucks." if style is BoardStyle.TEXT else ""
    return lines(*entries, key)


def board(view: View, names: Names, style: BoardStyle, brief: bool = False) -> Screen:
    size = view.pack.board
    extent = f"The map runs from A1 at the top left to {size.names[-1]} at the bottom right."
    if style is BoardStyle.PROSE:
        notes = [Note("Captains", _captains_in_prose(view, names))]
    else:
        notes = [Note("Wealth", _standings(view, names, style))]
        if not brief:
            notes.append(Note("Credits and cards", _holdings(view, names)))
    notes[0].text = lines(notes[0].text, _still_to_play(view, names))
    notes += filter(None, [contracts.on_the_board(view, names)])
    if view.step is Step.SETUP or not brief:
        notes.append(Note("Planets", _planets(view.pack, style)))
    longest = max(notes, key=lambda note: length(note.text))
    over = sum(length(note.title) + length(note.text) for note in notes) - NOTES_ROOM
    longest.text = clip(longest.text, length(longest.text) - over)
    return Screen(lines(grid(view, style) or extent, pirates.sighting(view, style)), notes)
