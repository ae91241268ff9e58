"""Docking odds and the choice of a square, for captains, standing orders and the panel."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from engine.star_truck.actions import Move
from engine.star_truck.board import Board, select
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import DEFAULT_ROUNDS, Ending
from engine.star_truck.view import View

ROLLS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
ROUNDS_WHEN_TIME_IS_SHORT = 3
FURTHEST = 22
LONG_STAY = 3
"""A rival who has ended this many turns on a planet is not expected to leave it soon."""
DRAWS_A_TURN = 0.85
DELIVERIES_A_TURN = 0.45
"""The pace of a captain who is doing well."""
DOCKS_A_TURN = 0.33
"""The chance in one turn of docking at a given planet, for a truck that also calls at others."""


def rounds_ahead(view: View) -> int:
    """Estimate the rounds still to play, this one included, under whichever limit comes first."""
    options, rounds = view.options, view.rounds_left
    if options.wealth:
        gap = options.wealth - max(truck.wealth for truck in view.trucks)
        rounds = min(rounds, 1 + ceil(gap / (DELIVERIES_A_TURN * view.pack.mean_pay)))
    if options.deck_passes:
        seated = [truck for truck in view.trucks if not truck.removed]
        one_pass = len(view.pack.cards) - sum(truck.cargoes for truck in seated)
        draws = view.deck_size + 1 + (options.deck_passes - view.passes - 1) * one_pass
        rounds = min(rounds, ceil(draws / (DRAWS_A_TURN * len(seated))))
    if Ending.TIME in view.warned:
        rounds = min(rounds, ROUNDS_WHEN_TIME_IS_SHORT)
    elif options.time_limit:  # the view has no clock, so expect a game of the usual length
        rounds = min(rounds, max(DEFAULT_ROUNDS - view.round + 1, DEFAULT_ROUNDS // 2))
    now = max(view.round, 1)
    return options.end_of_shift(now + max(rounds, 1) - 1) - now + 1


def chance_in_time(turns: int) -> float:
    """Estimate the chance of delivering a cargo within this many turns, wherever it is for."""
    return 1 - (1 - DOCKS_A_TURN) ** max(turns, 0)


@lru_cache(maxsize=4096)
def share_of_work(pack: Pack, permits: tuple[str, ...], sector: int) -> float:
    """Return how much of the work that these permits open is bound for a sector."""
    jobs = [job for job in pack.work_orders if set(job.permits) <= set(permits)]
    return sum(pack.board.sector(pack.square_of[job.to]) == sector for job in jobs) / len(jobs)


@cache
def dock_odds(distance: int) -> float:
    """Return the chance that one roll can end on a planet this far away."""
    return sum(p for roll, p in ROLLS.items() if roll >= distance and (roll - distance) % 2 == 0)


def _reach(view: View, roll: int, start: int | None = None) -> int:
    """Return the set of squares where a roll could end, going round the other trucks."""
    me, limit = view.me, view.options.dock_limit
    assert me.square is not None
    blocked = [t.square for t in view.trucks if t is not me and t.square is not None]
    if start is not None:
        return view.pack.board.reach(start, roll, blocked)
    squares = view.pack.board.reach(me.square, roll, blocked)
    return squares & ~(1 << me.square) if limit is not None and me.parked >= limit else squares


def reach_with(view: View, roll: int) -> list[int]:
    return select(_reach(view, roll), range(len(view.pack.board.names)))


def reach_by_roll(view: View) -> dict[int, list[int]]:
    return {roll: reach_with(view, roll) for roll in ROLLS}


def odds_of_docking(view: View, planets: Collection[str], start: int | None = None) -> float:
    """Return the exact chance that a roll, now or from `start`, can end on one of these planets."""
    targets = sum(1 << view.pack.square_of[planet] for planet in planets)
    return sum(p for roll, p in ROLLS.items() if _reach(view, roll, start) & targets)


def can_dock(view: View, planets: Collection[str]) -> bool:
    """Say whether any roll now can end on one of these planets."""
    targets = sum(1 << view.pack.square_of[planet] for planet in planets)
    # Backtracking lets a roll end wherever a smaller one of the same parity can.
    return bool(_reach(view, 12) & targets or _reach(view, 11) & targets)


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


@cache
def _nearness(board: Board, planet: int) -> list[int]:
    """Rank each square by the turns that it takes to dock from there, and then by distance."""
    turns = _turns_to(board, planet)
    scores = [(round(t, 6), board.distance(square, planet)) for square, t in enumerate(turns)]
    return list(map(sorted(set(scores)).index, scores))


class Landing(NamedTuple):
    """What ending the move on a planet would do."""

    delivered: list[WorkOrder]
    lost: list[WorkOrder]

    @property
    def pay(self) -> int:
        return sum(job.pay for job in self.delivered)


def landing(view: View, planet: str) -> Landing:
    credits, result = view.me.credits, Landing([], [])
    jobs = [job for job in view.cargo.values() if job.to == planet]
    for job in sorted(jobs, key=lambda job: job.dock):
        if credits < job.dock or view.unmet(job):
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
    credits = view.me.credits
    pays: dict[str, int] = {}
    doubtful = []
    for job in view.cargo.values():
        pays[job.to] = pays.get(job.to, 0) + job.pay
        if credits < job.dock or view.unmet(job):
            doubtful.append(job.to)
    for planet in doubtful:
        if landing(view, planet).lost:
            pays.pop(planet, None)
    return pays


def ruinous(view: View, pays: Collection[str]) -> list[str]:
    """Return the planets where a cargo would be lost, given those that are `payable`."""
    return [job.to for job in view.cargo.values() if job.to not in pays]


def parked_on(view: View, turns: int) -> list[str]:
    """Return the planets where a rival has been parked for this many turns or more."""
    me, planet_at = view.me, view.pack.planet_at
    return [
        planet_at[truck.square]
        for truck in view.trucks
        if truck.parked >= turns and truck is not me and truck.square in planet_at
    ]


def occupied(view: View) -> list[str]:
    return parked_on(view, 0)


def taken(view: View) -> list[str]:
    """Return the planets that a rival is expected to be on still at the seat's next turn."""
    # Within a shift the next turn follows at once.
    return occupied(view) if view.round < view.end_of_shift else parked_on(view, LONG_STAY)


def _safe(view: View, pays: dict[str, int]) -> list[int]:
    """Return the reachable squares that risk no cargo idly, or all of them if none is safe."""
    squares = reachable(view)
    risky = [view.pack.square_of[planet] for planet in ruinous(view, pays)]
    if any(job.fine for job in view.cargo.values()):  # no card is worth a search
        risky += [square for planet, square in view.pack.square_of.items() if planet not in pays]
    return ([s for s in squares if s not in risky] or squares) if risky else squares


def toward(view: View, planet: str) -> int:
    """Return the planet's square if it is in reach, or else the one with the best odds of it."""
    return _toward(view.pack, planet, _safe(view, payable(view)))


def toward_each(view: View) -> dict[str, int]:
    """Return what `toward` gives for every planet."""
    squares = _safe(view, payable(view))
    return {planet: _toward(view.pack, planet, squares) for planet in view.pack.square_of}


def best_square(view: View) -> int:
    """Return where to end the move, making for the best target."""
    pays = payable(view)
    squares = _safe(view, pays)
    return _toward(view.pack, _best_target(view, pays, squares), squares)


def _toward(pack: Pack, planet: str, squares: list[int]) -> int:
    target = pack.square_of[planet]
    if target in squares:
        return target
    return min(squares, key=_nearness(pack.board, target).__getitem__)


def _pressing(view: View, pays: dict[str, int]) -> dict[str, int]:
    """Add to each planet's pay what putting it off would risk."""
    for job in view.cargo.values():
        if job.risky and job.to in pays:
            risk = 4 * (job.pay + job.late) // job.rush if job.rush else job.pay + job.fine
            pays = pays | {job.to: pays[job.to] + risk}
    return pays


def _best_target(view: View, pays: dict[str, int], squares: list[int]) -> str:
    pack, pays = view.pack, _pressing(view, pays)
    planet_at = pack.planet_at
    in_reach = [planet_at[square] for square in squares if square in planet_at]
    if deliveries := [planet for planet in in_reach if planet in pays]:
        return max(deliveries, key=pays.__getitem__)
    if blocked := taken(view):
        pays = {planet: pay for planet, pay in pays.items() if planet not in blocked}
    if in_reach and (not pays or (view.free_bays > 0 and view.rounds_left > 2)):
        return max(in_reach, key=lambda planet: _pull(pack, pays, pack.square_of[planet]))
    if not pays:
        shunned = {*blocked, *(job.to for job in view.cargo.values())}
        pays = dict.fromkeys([p for p in pack.square_of if p not in shunned] or pack.square_of, 1)
    return max(pays, key=lambda planet: pays[planet] / _soonest(pack, planet, squares))


def _soonest(pack: Pack, planet: str, squares: Iterable[int]) -> float:
    return min(map(_turns_to(pack.board, pack.square_of[planet]).__getitem__, squares))


def _pull(pack: Pack, pays: dict[str, int], square: int) -> float:
    pull = 0.0
    for planet, pay in pays.items():
        pull += pay / _turns_to(pack.board, pack.square_of[planet])[square]
    return pull
