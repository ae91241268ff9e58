"""The star field in three styles, and the captains' standings."""

from collections.abc import Collection
from functools import cache
from unicodedata import category

from engine.star_truck.board import COLUMNS, Board
from engine.star_truck.expansions.contracts.tactics import as_paid
from engine.star_truck.pack import Pack
from engine.star_truck.state import Step
from engine.star_truck.view import Truck, View
from render.escaping import ZERO_WIDTH, Names
from render.fitting import clip, length
from render.language import Phrase, number, tr, trn
from render.pack_words import pack_text
from render.presenter import NOTES_ROOM, TEXT_ROOM
from render.screen import BoardStyle, Note, Screen
from render.star_truck.expansions import contracts, expanded, pirates
from render.star_truck.words import MARKERS, dotted, named, papers, place, planet_emoji
from render.wording import lines, listed, ordinal

# Small marks, so that trucks and planets stand out. Sectors that touch differ in shape.
SPACE = ("▪️", "🔹", "🔹", "▪️")
IN_REACH = "🟩"
EMOJI_ROOM = 186
"""Discord cuts a message off near its 200th emoji, and the host adds a few."""
KEY_ROOM = 50
"""For the line that says what the standings count."""
SECTORS = (
    Phrase("**{sector}**, top left: {planets}"),
    Phrase("**{sector}**, top right: {planets}"),
    Phrase("**{sector}**, bottom left: {planets}"),
    Phrase("**{sector}**, bottom right: {planets}"),
)


def grid(view: View, style: BoardStyle, reach: Collection[int] = ()) -> str:
    """Draw the map, with a seat's own destinations and any squares in reach. Prose has no map."""
    if style is BoardStyle.EMOJI:
        return _emoji_grid(view, reach)
    return _text_grid(view, reach) if style is BoardStyle.TEXT else ""


@cache
def _empty_space(board: Board) -> tuple[str, ...]:
    return tuple(SPACE[board.sector(square)] for square in range(len(board.names)))


def _own_last(view: View) -> list[tuple[int, Truck]]:
    """Of two trucks that share a planet after a launch, the reader's is drawn on top."""
    return sorted(enumerate(view.trucks), key=lambda each: each[0] == view.seat)


def _emoji_grid(view: View, reach: Collection[int]) -> str:
    pack, board, width = view.pack, view.pack.board, view.pack.width
    cells = list(_empty_space(board))
    for square in reach:
        cells[square] = IN_REACH
    for square, mark in pirates.marks(view, BoardStyle.EMOJI, reach).items():
        cells[square] = mark
    drawn = {pack.square_of[name]: emoji for name, emoji in planet_emoji(pack).items()}
    for _, truck in _own_last(view):
        if truck.marker and truck.square is not None:
            drawn[truck.square] = MARKERS[truck.marker][0]
    if view.extras and (raider := view.extras.hunt.at) is not None:
        drawn[raider] = cells[raider]
    pointers = {-1: "👉", 1: "👈", -width: "👇", width: "👆"}
    for square in () if reach else dict.fromkeys(_destinations(view)):
        sides = (square + step for step in pointers if square + step not in drawn)
        if free := [side for side in sides if side in board.neighbours[square]]:
            side = min(free, key=lambda side: cells[side] not in SPACE)  # sooner not on a mark
            drawn[side] = pointers[side - square]
    for square, mark in drawn.items():
        cells[square] = mark
    # Letter emoji that touch would fuse into flags.
    letters = ZERO_WIDTH.join(chr(0x1F1E6 + column) for column in range(width))
    rows = ("".join(cells[r * width : (r + 1) * width]) + f" {r + 1}" for r in range(board.height))
    return lines(letters, *rows)


def _destinations(view: View) -> list[int]:
    return [view.pack.square_of[job.to] for job in as_paid(view).cargo.values()]


def _text_grid(view: View, reach: Collection[int]) -> str:
    board, bound_for = view.pack.board, _destinations(view)
    cells = ["+" if square in reach else "." for square in range(len(board.names))]
    for square, mark in pirates.marks(view, BoardStyle.TEXT, reach).items():
        cells[square] = mark
    for square in view.pack.planet_at:
        cells[square] = "$" if square in bound_for else "@" if square in reach else "O"
    shared = {*view.pack.planet_at, view.extras.hunt.at if view.extras else None}
    for seat, truck in _own_last(view):
        if truck.square is not None:
            under = cells[truck.square][0] if truck.square in shared else ""
            cells[truck.square] = under + str(view.order.index(seat) + 1)
    width, half = board.width, board.width // 2

    def row(label: str, marks: list[str], divider: str = "|") -> str:
        padded = (mark.ljust(2, divider if n == half else " ") for n, mark in enumerate(marks, 1))
        return f"{label:>2} {''.join(padded)}".rstrip()

    rows = [row(str(r + 1), cells[r * width : (r + 1) * width]) for r in range(board.height)]
    rows.insert(board.height // 2, f"   {'-' * (width - 1)}+{'-' * (width - 1)}")
    return lines("```", row("", list(COLUMNS[:width]), " "), *rows, "```")


def chart(view: View, style: BoardStyle, reach: Collection[int] = ()) -> str:
    """Draw the map, and under it what the raider's marks mean and whom it covers."""
    raider, covered = view.extras.hunt.at if view.extras else None, ""
    for seat, truck in enumerate(view.trucks):
        if style is BoardStyle.EMOJI and raider is not None and truck.square == raider:
            covered = tr("-# {truck} is on the raider's square.", truck=badge(view, seat, style))
    return lines(grid(view, style, reach), pirates.sighting(view, style, bool(reach)), covered)


def reach_key(style: BoardStyle) -> str:
    if style is BoardStyle.EMOJI:
        return tr("-# {mark} is in reach.", mark=IN_REACH)
    return tr("-# `+` and `@` are in reach.") if style is BoardStyle.TEXT else ""


def badge(view: View, seat: int, style: BoardStyle) -> str:
    """Return what stands for a seat's truck on the map."""
    if style is BoardStyle.TEXT:
        return f"`{view.order.index(seat) + 1}`"
    marker = view.trucks[seat].marker
    return "" if style is BoardStyle.PROSE else MARKERS[marker][0] if marker else "❔"


def whereabouts(view: View, seat: int, style: BoardStyle) -> str:
    """Give a truck's square, and the planet that it covers on the map."""
    pack, square = view.pack, view.trucks[seat].square
    if square is None:
        return ""
    if style is BoardStyle.PROSE:
        return place(pack, square)
    docked = style is BoardStyle.EMOJI and square in pack.planet_at
    under = f"{planet_emoji(pack)[pack.planet_at[square]]}\N{NO-BREAK SPACE}" if docked else ""
    return under + pack.board.names[square]


def lead(view: View, names: Names) -> str:
    """Say where the seat stands in the race, and who leads."""
    mine = view.me.wealth
    rivals = [seat for seat in richest_first(view) if seat != view.seat]
    gap = mine - view.trucks[rivals[0]].wealth if rivals else 0
    if gap >= 0:
        return tr("you lead by {gap}", gap=number(gap)) if gap else tr("joint first")
    rank = ordinal(1 + sum(view.trucks[seat].wealth > mine for seat in rivals))
    facts = {"place": rank, "gap": number(-gap), "captain": names[rivals[0]]}
    return tr("{place}, {gap} behind {captain}", **facts)


def richest_first(view: View) -> list[int]:
    return sorted(view.seated, key=lambda seat: -view.trucks[seat].wealth)


def _still_to_play(view: View, names: Names) -> str:
    """Name those who have yet to finish a shift, once somebody has."""
    if not (view.options.overlap and view.round and 0 < len(view.due) < len(view.seated)):
        return ""
    return tr("-# Still to finish this shift: {captains}", captains=names.of(view.due))


def _wealth_line(view: View, names: Names, style: BoardStyle, seat: int) -> str:
    truck, pack = view.trucks[seat], view.pack
    wealth = number(truck.wealth)
    if style is BoardStyle.PROSE:
        if truck.square is None:
            return tr("{captain} has yet to launch.", captain=names[seat])
        facts = {"captain": names[seat], "wealth": wealth, "place": place(pack, truck.square)}
        return tr("{captain} is worth {wealth}, and is at {place}.", **facts)
    where = whereabouts(view, seat, style)
    return dotted(f"{badge(view, seat, style)} {names[seat]} **{wealth}**", where)


def _holdings(view: View, names: Names) -> str:
    entries = []
    for seat in richest_first(view):
        truck = view.trucks[seat]
        credits = trn("{n} credit", "{n} credits", truck.credits)
        cargoes = trn("{n} cargo", "{n} cargoes", truck.cargoes)
        owned = dotted(papers(view.pack, truck), *expanded.holdings(view, seat))
        entries.append(f"**{names[seat]}:** {credits}, {cargoes}\n-# {owned}")
    return lines(*entries)


def _planets(pack: Pack, style: BoardStyle, with_emoji: bool) -> str:
    entries = []
    for sector, name in enumerate(pack.sectors):
        shown = style if with_emoji else BoardStyle.TEXT
        planets = listed([named(pack, pack.planet_at[s], shown) for s in pack.planets_in(sector)])
        entries.append(SECTORS[sector](sector=pack_text(pack, name), planets=planets))
    if style is BoardStyle.TEXT:
        entries.append(tr("`O` is a planet, and `O2` is truck 2 docked on it."))
    elif style is BoardStyle.EMOJI:
        entries.append(tr("-# A docked truck covers its planet."))
    else:
        corner = pack.board.names[-1]
        entries.append(tr("The map runs from A1, top left, to {corner}.", corner=corner))
    return lines(*entries)


def board(view: View, names: Names, style: BoardStyle, brief: bool = False) -> Screen:
    entries = (_wealth_line(view, names, style, seat) for seat in richest_first(view))
    standings = lines(*entries, _still_to_play(view, names))
    text, notes = chart(view, style), []
    if length(text) + length(standings) + KEY_ROOM < TEXT_ROOM:
        key = "" if style is BoardStyle.PROSE else tr("-# Wealth, permits included")
        text = lines(text, key, standings)
    else:
        notes.append(Note(tr("Wealth"), standings))
    picking = view.round and any(view.trucks[seat].square is None for seat in view.seated)
    if not (brief and picking):  # the first post has just told of them
        notes += filter(None, [contracts.on_the_board(view, names, style)])
    if not brief:
        notes.append(Note(tr("Credits and cards"), _holdings(view, names)))
    if not brief or (style is BoardStyle.PROSE and (picking or view.step is Step.SETUP)):
        used = sum(category(c) == "So" for c in text + "".join(note.text for note in notes))
        room = used + len(view.pack.planets) <= EMOJI_ROOM
        notes.append(Note(tr("Planets"), _planets(view.pack, style, room)))
    if (over := sum(length(note.title) + length(note.text) for note in notes) - NOTES_ROOM) > 0:
        longest = max(notes, key=lambda note: length(note.text))
        longest.text = clip(longest.text, length(longest.text) - over)
    return Screen(text, notes)
