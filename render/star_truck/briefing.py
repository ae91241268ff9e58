"""The race as a Minister with no stake is told of it."""

from engine.star_truck.expansions.contracts.terms import terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names
from render.language import number, tr
from render.star_truck.board import richest_first
from render.star_truck.words import dotted


def number_of(view: View) -> int:
    """Count a briefing for each decree's time in force, which with overlap is a shift."""
    if not view.options.contracts:
        return 0
    rounds = view.options.shift if view.options.overlap else terms(view.pack).decree_rounds
    return (view.round + rounds - 1) // rounds


def decrees_voted(pack: Pack) -> bool:
    return terms(pack).decrees_voted


def race(view: View, names: Names) -> list[str]:
    wealth = (f"{names[n]} **{number(view.trucks[n].wealth)}**" for n in richest_first(view))
    charters = (each.holder for each in present(view.extras).contracts)
    held = [tr("{captain} holds the charter.", captain=names[n]) for n in charters if n is not None]
    return [dotted(*wealth), *held]
