"""The trail, the ships and the crew line, in three styles."""

from engine.orion_trail.pack import SYMBOLS, EventCard, Station
from engine.orion_trail.state import LEG, Ship, Step
from engine.orion_trail.view import View
from render.language import tr
from render.orion_trail import words
from render.screen import BoardStyle, Note, Screen
from render.text import Names, lines, listed, ordinal, plain

SHIPS = ("🔴", "🟡", "🟢")
LETTERS = "abc"
NO_SHIP = "🔹"
MARKS = {
    "asteroids": ("☄️", "AS"),
    "nebula": ("🌀", "NE"),
    "sickness": ("🤢", "SI"),
    "disease": ("🦠", "DI"),
    "malfunction": ("💥", "MA"),
    "derelict": ("👻", "AB"),
    "friendly": ("👽", "FR"),
    "hostile": ("👾", "HO"),
    "clear": ("✨", "--"),
    "start": ("🌍", "[]"),
    "station": ("🏪", "[]"),
    "orion": ("🏁", "OR"),
    "unseen": ("❔", "??"),
}


def _kind(view: View, position: int) -> str:
    if position == view.options.orion:
        return "orion"
    if position % LEG == 0:
        return "station" if position else "start"
    if position >= len(view.trail):
        return "unseen"
    space = view.space(position)
    return space.kind if isinstance(space, EventCard) else "clear"


def _seats_at(view: View, position: int) -> list[int]:
    return [
        s for s, ship in enumerate(view.ships) if ship.position == position and not ship.removed
    ]


def _legs(view: View) -> list[range]:
    """Return the positions in each row. Independence leads the first."""
    return [
        range(end - LEG + (end > LEG), end + 1) for end in range(LEG, view.options.orion + 1, LEG)
    ]


def _emoji_trail(view: View) -> str:
    rows = []
    for leg in _legs(view):
        indent = NO_SHIP * (LEG + 1 - len(leg))
        rows.append(indent + "".join(MARKS[_kind(view, p)][0] for p in leg) + f" {leg[-1]}")
        here = [_seats_at(view, position) for position in leg]
        for depth in range(max(map(len, here))):
            row = (SHIPS[seats[depth]] if depth < len(seats) else NO_SHIP for seats in here)
            rows.append(indent + "".join(row).rstrip(NO_SHIP) + " ↑")
    return lines(*rows)


def _text_trail(view: View) -> str:
    rows = []
    for leg in _legs(view):
        marks = " ".join(MARKS[_kind(view, p)][1] for p in leg)
        rows.append(f"{marks:>23} {leg[-1]:>2}")
        here = ["".join(LETTERS[seat] for seat in _seats_at(view, p)) for p in leg]
        rows.append("".join(seats.ljust(3) for seats in here).rjust(24).rstrip())
    return "```\n" + "\n".join(rows).rstrip() + "\n```"


def _prose_trail(view: View) -> str:
    rear = min((ship.position for ship in view.ships if ship.racing), default=view.options.orion)
    said = [f"Orion is step {view.options.orion}."]
    for leg in _legs(view):
        steps = [
            f"{p}, {plain(words.place(view.pack, view.trail[p]))}"
            for p in leg
            if rear < p < len(view.trail)
        ]
        if steps:
            said.append(f"Step {'; '.join(steps)}.")
    return lines(*said)


def _where(view: View, seat: int) -> str:
    ship = view.ships[seat]
    if ship.arrival:
        return f"{ordinal(ship.arrival)} at Orion, {ship.score(view.round).total} points"
    here = plain(words.place(view.pack, view.trail[ship.position]))
    return f"step {ship.position}, {here}"


def _doing(view: View, seat: int) -> str:
    ship = view.ships[seat]
    if view.step is Step.OVER or ship.arrival:
        return ""
    if view.options.overlap:
        return tr("has flown") if view.ready[seat] else tr("yet to fly")
    if ship.played:
        card = view.pack.crew_card[ship.played]
        verb = "flying with" if view.queue[0] == seat else "to fly with"
        return f"{verb} {plain(card.name)} ({card.symbol}, speed {card.speed})"
    if view.ready[seat]:
        return "has chosen"
    return "choosing" if view.step is Step.CHOOSE else "flown"


def _kind_of(ship: Ship) -> str:
    return f"{ship.hull.capitalize()}, {ship.difficulty}"


def _in_brief(view: View, seat: int) -> str:
    ship = view.ships[seat]
    if ship.arrival:
        return _where(view, seat)
    doing = f"speed {view.pack.crew_card[ship.played].speed}" if ship.played else _doing(view, seat)
    return " · ".join(filter(None, [f"step {ship.position}", doing]))


def _in_play(view: View) -> list[tuple[int, Ship]]:
    return [(seat, ship) for seat, ship in enumerate(view.ships) if not ship.removed]


def _ships(view: View, names: Names, style: BoardStyle) -> str:
    entries = []
    for seat, ship in _in_play(view):
        badge = SHIPS[seat] if style is BoardStyle.EMOJI else f"`{LETTERS[seat]}`"
        entries.append(f"{badge} **{names[seat]}** · {_in_brief(view, seat)}")
        entries.append(words.hold(ship.stock, ship.capacity, style))
    return lines(*entries)


def _positions(view: View, names: Names, style: BoardStyle) -> str:
    entries = []
    for seat, ship in _in_play(view):
        hold, doing = words.hold(ship.stock, ship.capacity, style), _doing(view, seat)
        status = f" {doing[0].upper()}{doing[1:]}." if doing else ""
        carrying = f", with {hold}" if style is BoardStyle.PROSE else ""
        entries.append(f"{names[seat]}: {_where(view, seat)}. {_kind_of(ship)}{carrying}.{status}")
    return lines(*entries)


def crew_line(view: View, style: BoardStyle, length: int | None = None) -> str:
    cards = (view.pack.crew_card[card] for card in view.line[:length])
    return lines(*(f"{n}. {words.crew(card, style)}" for n, card in enumerate(cards, 1)))


def _key(view: View, style: BoardStyle) -> str:
    def mark(kind: str) -> str:
        emoji, letters = MARKS[kind]
        if style is BoardStyle.PROSE:
            return ""
        return f"{emoji}\u00a0" if style is BoardStyle.EMOJI else f"`{letters}`\u00a0"

    entries = []
    for symbol in SYMBOLS:
        events = [mark(e.kind) + plain(e.name) for e in view.pack.events if e.symbol == symbol]
        badge = f"{words.SYMBOLS[symbol]} " if style is BoardStyle.EMOJI else ""
        entries.append(f"{badge}{symbol.capitalize()}: {listed(events)}")
    if style is not BoardStyle.PROSE:
        entries.append(f"{mark('clear')}clear · {mark('station')}station · {mark('orion')}Orion")
    rear = min((ship.position for ship in view.ships if ship.racing), default=len(view.trail))
    entries += (
        f"{plain(station.name)}, step {position}: {prices(station)}"
        for position in range(0, len(view.trail), LEG)
        if position >= rear and isinstance(station := view.space(position), Station)
    )
    return lines(*entries)


def prices(station: Station) -> str:
    return f"fuel {station.fuel}, supply {station.supplies}, settler {station.settlers}"


_TRAILS = {
    BoardStyle.EMOJI: _emoji_trail,
    BoardStyle.TEXT: _text_trail,
    BoardStyle.PROSE: _prose_trail,
}


def board(view: View, names: Names, style: BoardStyle, brief: bool = False) -> Screen:
    if style is BoardStyle.PROSE:
        notes = [Note("Ships", _positions(view, names, style))]
    else:
        notes = [Note("Ships", _ships(view, names, style))]
        if not brief:
            notes.append(Note("Positions", _positions(view, names, style)))
    if view.step is not Step.OVER:
        if not brief:
            notes.append(Note("Crew line", crew_line(view, style)))
        if view.setting_up or not brief:
            notes.append(Note("Events and stations", _key(view, style)))
    return Screen(_TRAILS[style](view), notes)
