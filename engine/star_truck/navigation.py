"""Docking odds and the choice of a square, for captains, standing orders and the panel."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from engine.star_truck.actions import Move
from engine.star_truck.board import Board
from engine.star_truck.pack import WorkOrder
from engine.star_truck.view import View

ROLLS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
FURTHEST = 22
WANTS_WORK_BELOW = 2
"""With fewer cargoes than this, a landing is worth making for the card alone."""


def dock_odds(distance: int) -> float:
    """Return the chance that one roll can end on a planet this far away."""
    return sum(p for roll, p in ROLLS.items() if roll >= distance and (roll - distance) % 2 == 0)


def _expected_turns() -> list[float]:
    turns = [2.0] * (FURTHEST + 1)
    for _ in range(30):
        turns = [
            1
            + sum(
                p * min(turns[left] for left in _distances_after(distance, roll))
                for roll, p in ROLLS.items()
                if 0 not in _distances_after(distance, roll)
            )
            for distance in range(FURTHEST + 1)
        ]
    return turns


def _distances_after(distance: int, roll: int) -> range:
    nearest = distance - roll if distance >= roll else (roll - distance) % 2
    return range(nearest, min(distance + roll, FURTHEST) + 1, 2)


TURNS_TO_DOCK = _expected_turns()
"""By distance, under best play on an open board."""


@cache
def _turns_to(board: Board, planet: int) -> list[float]:
    return [TURNS_TO_DOCK[board.distance(square, planet)] for square in range(len(board.names))]


class Landing(NamedTuple):
    """What ending the move on a planet would do."""

    delivered: list[WorkOrder]
    lost: list[WorkOrder]

    @property
    def pay(self) -> int:
        return sum(job.pay for job in self.delivered)


def landing(view: View, planet: str) -> Landing:
    credits, result = view.me.credits, Landing([], [])
    for job in sorted((j for j in view.cargo.values() if j.to == planet), key=lambda j: j.dock):
        if view.unmet(job) or credits < job.dock:
            result.lost.append(job)
        else:
            credits += job.pay
            result.delivered.append(job)
    return result


def reachable(view: View) -> list[int]:
    squares = view.pack.board.squares
    return [squares[action.square] for action in view.legal if isinstance(action, Move)]


def payable(view: View) -> dict[str, int]:
    """Return what each planet would pay for the hold, where nothing would be lost."""
    landings = {job.to: landing(view, job.to) for job in view.cargo.values()}
    return {planet: result.pay for planet, result in landings.items() if not result.lost}


def _safe(view: View) -> list[int]:
    """Return the reachable squares that lose no cargo, or all of them if none is safe."""
    squares, pays = reachable(view), payable(view)
    ruinous = {view.pack.square_of[job.to] for job in view.cargo.values() if job.to not in pays}
    return [square for square in squares if square not in ruinous] or squares


def toward(view: View, planet: str) -> int:
    """Return the planet's square if it is in reach, or else the one with the best odds of it."""
    board, target = view.pack.board, view.pack.square_of[planet]
    squares = _safe(view)
    if target in squares:
        return target
    turns = _turns_to(board, target)
    return min(
        squares, key=lambda square: (round(turns[square], 6), board.distance(square, target))
    )


def best_target(view: View) -> str:
    """Return the planet to make for after a roll: the best delivery, or else the nearest work."""
    pack, pays, squares = view.pack, payable(view), _safe(view)
    in_reach = [pack.planet_at[square] for square in squares if square in pack.planet_at]
    if deliveries := [planet for planet in in_reach if planet in pays]:
        return max(deliveries, key=pays.__getitem__)
    if in_reach and len(pays) < WANTS_WORK_BELOW and view.rounds_left > 2:
        return max(in_reach, key=lambda planet: _pull(view, pays, pack.square_of[planet]))
    carried = {job.to for job in view.cargo.values()}
    targets = (
        pays or {p: 1 for p in pack.square_of if p not in carried} or {pack.planets[0].name: 1}
    )
    return max(targets, key=lambda planet: targets[planet] / _soonest(view, planet, squares))


def _soonest(view: View, planet: str, squares: Iterable[int]) -> float:
    turns = _turns_to(view.pack.board, view.pack.square_of[planet])
    return min(map(turns.__getitem__, squares))


def _pull(view: View, pays: dict[str, int], square: int) -> float:
    return sum(pay / _soonest(view, planet, [square]) for planet, pay in pays.items())
