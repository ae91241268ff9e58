"""How long a game takes people who look in now and then, and play all that they can."""

from collections.abc import Collection
from statistics import fmean
from typing import Any, NamedTuple

from engine.game import AnyGame
from engine.playout import Simulation

SAMPLE_GAMES = 12
SAMPLE_ACTIONS = 2000
"""No game of a sample starts after this many. Long games vary least, so fewer of them will do."""


class Visits(NamedTuple):
    each: int
    """How many times each person looked in, the last time counted for all of them."""
    decisions: list[int]
    """How many were made in each visit that found something to decide."""


def play_by_visits(simulation: Simulation, computers: Collection[int] = ()) -> Visits:
    """Play to the end. Everyone looks in once, in a fresh random order, again and again.

    Computers and standing orders wait for no visit: they move as soon as their seat is due.
    """
    visits, decisions = 0, []
    asked: set[int] = set()
    """The seats whose orders have left the next move to their owner."""

    def play_unattended() -> None:
        while True:
            asked.intersection_update(simulation.due)
            ready = [s for s in simulation.due if s not in asked and simulation.may_play(s)]
            if not ready:
                return
            seat = min(ready, key=order.index)
            if seat in computers:
                simulation.decide(seat)
            elif not simulation.follow(seat):
                asked.add(seat)

    order = simulation.random_order()
    play_unattended()
    while simulation.due:
        visits += 1
        order = simulation.random_order()
        for seat in order:
            made = 0
            while simulation.may_play(seat):
                simulation.decide(seat)
                made += 1
                asked.discard(seat)
                play_unattended()
            if made:
                decisions.append(made)
    return Visits(visits, decisions)


def typical_visits(game: AnyGame, pack: Any, options: Any, seats: int, people: int) -> float:
    """Return how many times each person looks in, over a few games that are always the same.

    The seats beyond `people` are computers. There is no clock, so a time limit ends no game.
    """
    visits: list[int] = []
    actions = 0
    while len(visits) < SAMPLE_GAMES and actions < SAMPLE_ACTIONS:
        simulation = Simulation(game, pack, options, ["steady"] * seats, f"typical/{len(visits)}")
        visits.append(play_by_visits(simulation, range(people, seats)).each)
        actions += simulation.actions
    return fmean(visits)
