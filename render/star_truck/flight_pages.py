"""The panel after the roll: the few moves worth making, and the pages that hold the rest."""

from collections.abc import Iterable

from engine.notation import Action
from engine.star_truck.actions import Move
from engine.star_truck.computers import navigation
from engine.star_truck.computers.expanded import stand_in
from engine.star_truck.expansions.contracts.tactics import as_cargo, as_decreed, as_paid, calls_from
from engine.star_truck.expansions.pirates.tactics import in_danger
from engine.star_truck.expansions.upgrades.rules import Nudge
from engine.star_truck.orders.expanded import follow
from engine.star_truck.orders.instructions import Head, amend
from engine.star_truck.view import View
from render.language import tr
from render.screen import Button, Look, Option, Row, Screen, button, menu, option, page
from render.star_truck import chores, words
from render.star_truck.board import chart, reach_key
from render.star_truck.expansions import expanded
from render.star_truck.expansions.presenter import TruckSight
from render.wording import lines

ELSEWHERE, SQUARES = "elsewhere", "squares"
MOVES_SHOWN = 3


def _docks(view: View) -> list[int]:
    """Return the planets in reach: deliveries by their pay, then by the odds that follow."""
    planet_at, pays = view.pack.planet_at, navigation.payable(view)
    ruinous = navigation.ruinous(view, pays)

    def merit(square: int) -> tuple[bool, int, bool, float]:
        planet, safe = planet_at[square], not in_danger(view, square)
        return planet not in ruinous, pays.get(planet, 0), safe, words.next_odds(view, square)

    return sorted(
        (s for s in navigation.reachable(view) if s in planet_at), key=merit, reverse=True
    )


def _worth_showing(view: View, suggested: Action) -> list[Action]:
    """Return the moves that differ in kind: the deliveries, or a call for work and a wait."""
    pack, pays, docks = view.pack, navigation.payable(view), _docks(view)
    usual = suggested if isinstance(suggested, Move) else stand_in(view)
    assert isinstance(usual, Move)
    first = pack.board.squares[usual.square]
    deliveries = [square for square in docks if pack.planet_at[square] in pays]
    squares = [first, *deliveries]
    calls = [square for square in docks if square not in deliveries]
    if first not in calls and not deliveries:
        squares += calls[:1]
    if pays and not deliveries and first in pack.planet_at:
        waits = {navigation.toward(view, planet) for planet in pays} - pack.planet_at.keys()
        wait = max(sorted(waits), key=lambda square: words.next_odds(view, square), default=first)
        if words.next_odds(view, wait) > words.next_odds(view, first):
            squares.append(wait)
    moves = (Move(pack.board.names[square]) for square in squares)
    return list(dict.fromkeys([suggested, *moves]))[:MOVES_SHOWN]


def _one_of_each_kind(view: View) -> list[Action]:
    """Return the landings that pay, then the best odds from a planet and from open space."""
    paid, pack, reach = as_paid(view), view.pack, navigation.reachable(view)
    pays, docks = navigation.payable(paid), _docks(paid)
    squares = [square for square in docks if pack.planet_at[square] in pays]
    berths = sorted(reach, key=lambda square: words.next_odds(paid, square))
    by_contract = {(c.to, c.fee): square for square in berths for c in calls_from(view, square)}
    squares += by_contract.values()
    calls = [square for square in docks if square not in squares]
    space = [square for square in reach if square not in docks]
    on_the_way = {navigation.toward(paid, planet) for planet in pays}
    waits = [square for square in space if not squares and square in on_the_way]
    room = min(max(len(set(squares)), 2), MOVES_SHOWN)  # each is a line under the map
    squares += calls[:1]
    squares += sorted(waits, key=lambda square: -words.next_odds(paid, square))[:1]
    squares += calls[1:]
    if not squares:
        squares = [max(space, key=lambda s: navigation.odds_of_docking(view, pack.square_of, s))]
    shown = _in_map_order(view, list(dict.fromkeys(squares))[:room])
    return [Move(pack.board.names[square]) for square in shown]


def _in_map_order(view: View, squares: Iterable[int]) -> list[int]:
    return sorted(squares, key=lambda square: (square % view.pack.width, square))


def _button(sight: TruckSight, move: Action) -> Button:
    view, pack = sight.view, sight.view.pack
    planet = pack.planet_at.get(pack.board.squares[move.square]) if isinstance(move, Move) else None
    look = Look.SUGGESTED if move == sight.suggested or not sight.suggestions else Look.PLAIN
    emoji = words.control_emoji(pack, planet, sight.style)
    return button(expanded.label(view, move), move, look, emoji)


def front(sight: TruckSight, suggested: Action) -> Screen:
    view, asked = sight.view, expanded.question(sight)
    heading = asked.text if asked else tr("**You rolled {roll}.**", roll=view.roll)
    if sight.suggestions:
        moves = _worth_showing(as_cargo(view), suggested)
    else:
        moves = _one_of_each_kind(view)
    buttons = [_button(sight, move) for move in moves]
    others = [button(tr("Elsewhere…"), page(ELSEWHERE))]
    return Screen(lines(heading, chart(view, sight.style)), rows=[buttons, others])


def elsewhere(sight: TruckSight) -> Screen:
    view, pack, docks = sight.view, sight.view.pack, _docks(sight.view)
    if not sight.suggestions:
        docks = _in_map_order(view, docks)
    landings = (
        option(
            expanded.label(view, move), move, emoji=words.control_emoji(pack, planet, sight.style)
        )
        for move, planet in ((Move(pack.board.names[s]), pack.planet_at[s]) for s in docks)
    )
    pays, toward = navigation.payable(as_decreed(view)), navigation.toward_each(view)
    ruinous = navigation.ruinous(view, pays)
    others = [p for p, square in pack.square_of.items() if square not in docks and p not in ruinous]
    if sight.suggestions:
        others = sorted(others, key=lambda planet: -pays.get(planet, 0))
    courses = (_course(sight, planet, pays.get(planet), toward[planet]) for planet in others)
    rows: list[Row] = [
        *menu(tr("Dock at a planet…"), landings),
        *menu(tr("Head toward a planet…"), courses),
        [button(tr("Exact square…"), page(SQUARES)), chores.step_by_step()],
    ]
    heading = tr(
        "**You rolled {roll}.** A course flies on by itself until it docks.", roll=view.roll
    )
    return Screen(lines(heading, chart(view, sight.style)), rows=rows)


def _course(sight: TruckSight, planet: str, pay: int | None, square: int) -> Option:
    view, pack, first = sight.view, sight.view.pack, None
    # The course may nudge the roll, go round the raider, or make a delivery meanwhile.
    if view.extras or view.cargo or planet in navigation.occupied(view):
        first = follow(view, amend(view, sight.orders, Head(planet))).action
        square = pack.board.squares[first.square] if isinstance(first, Move) else square
    if planet in navigation.taken(view):
        detail = tr("Taken: the course flies elsewhere until it is free")
    elif isinstance(first, Nudge):
        detail = words.dotted(expanded.label(view, first), tr("docks now"))
        square = pack.square_of[planet]
    else:
        detail = tr(
            "Fly to {square}: {odds} to dock next turn",
            square=pack.board.names[square],
            odds=words.percent(
                navigation.dock_odds(pack.board.distance(square, pack.square_of[planet]))
            ),
        )
    said = words.dotted(words.planet_label(pack, planet), words.signed(pay) if pay else "")
    detail = words.dotted(detail, _perils(view, square))
    return option(said, Head(planet), detail, words.control_emoji(pack, planet, sight.style))


def _perils(view: View, square: int) -> str:
    return words.dotted(words.perils(view, square), tr("raid!") if in_danger(view, square) else "")


def squares(sight: TruckSight) -> Screen:
    view, reach = sight.view, navigation.reachable(sight.view)
    names, planet_at = view.pack.board.names, view.pack.planet_at
    options = (
        option(
            tr("{move} (raid!)", move=names[square]) if in_danger(view, square) else names[square],
            Move(names[square]),
            words.dotted(planet_at.get(square, ""), words.perils(view, square)),
        )
        for square in _in_map_order(view, reach)
    )
    text = lines(
        tr("**You rolled {roll}.** Pick any square in reach.", roll=view.roll),
        chart(view, sight.style, set(reach)),
        reach_key(sight.style),
    )
    return Screen(text, rows=menu(tr("Square"), options))
