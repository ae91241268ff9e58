"""The expert's route: each square is worth its pay, its card and the rolls that follow."""

from functools import lru_cache

from engine.star_truck import navigation
from engine.star_truck.expert_permits import prospects
from engine.star_truck.navigation import ROLLS
from engine.star_truck.pack import Pack
from engine.star_truck.state import CARGO_LIMIT
from engine.star_truck.view import View

DOCKS_A_TURN = 0.33
"""The chance in one turn of docking at a given planet, for a truck that also calls at others."""
SUREST = 0.8
"""Cargo aboard never counts for more of its pay than this: fees buy permits and free the hold."""
ENDGAME = 5
"""With this few turns to come, open space beside a delivery can be worth more than a card."""


@lru_cache(maxsize=64)
def _docks(pack: Pack) -> list[list[tuple[int, float]]]:
    """By square: each set of planets (a bit for each square) that a roll offers, and its odds."""
    table = []
    for square in range(len(pack.board.names)):
        gaps = [(1 << planet, pack.board.distance(square, planet)) for planet in pack.planet_at]
        odds: dict[int, float] = {}
        for roll, p in ROLLS.items():
            planets = sum(bit for bit, gap in gaps if gap <= roll and (roll - gap) % 2 == 0)
            odds[planets] = odds.get(planets, 0) + p
        table.append(list(odds.items()))
    return table


def _in_time(turns: int) -> float:
    """Return the share of its pay that a cargo is worth with this many turns to deliver it."""
    return min(SUREST, 1 - (1 - DOCKS_A_TURN) ** max(turns, 0))


class Route:
    """The worth of each square that this turn's move could end on."""

    def __init__(self, view: View) -> None:
        pack, me = view.pack, view.me
        self.pack = pack
        self.turns = navigation.rounds_ahead(view) - 1
        self.pays: dict[int, int] = {}
        self.losses: dict[int, int] = {}
        for planet in dict.fromkeys(job.to for job in view.cargo.values()):
            landing, square = navigation.landing(view, planet), pack.square_of[planet]
            if landing.delivered:
                self.pays[square] = landing.pay
            if landing.lost:
                self.losses[square] = sum(job.pay for job in landing.lost)
        self.docks = _docks(pack)
        self.open = ~sum(1 << pack.square_of[planet] for planet in navigation.settled_on(view, 2))
        self.draw = prospects(pack, frozenset(me.permits), me.member, view.options.union)
        self.room = len(view.cargo) < CARGO_LIMIT

    def _card(self, turns: int, room: bool = True) -> float:
        """Return what a draw is worth with this many turns to come."""
        if turns < 1:
            return 0
        # A new job is for anywhere, so its first roll is a longer shot than one that was planned.
        return self.draw.events + room * self.draw.work * _in_time(turns) * (
            0.8 if turns < 2 else 1
        )

    def worth(self, square: int, landed: bool = True) -> float:
        pays, turns = self.pays, self.turns
        total: float = 0
        if landed:
            total = (
                pays.get(square, 0)
                - self.losses.get(square, 0) * _in_time(turns)
                - (square in self.losses)
            )
        if square in self.pack.planet_at:
            total += self._card(turns, self.room or (landed and square in pays))
        if turns < 1:
            return total
        later = _in_time(turns - 1)
        left = [(pay, 1 << at) for at, pay in pays.items() if not landed or at != square]
        left.sort(reverse=True)
        card = self._card(turns - 1)
        for planets, p in self.docks[square]:
            planets &= self.open
            if planets:
                total += p * card
                for pay, bit in left:
                    if planets & bit:
                        total += p * pay * (1 - later)
                        break
        return total + later * sum(pay for pay, _ in left)

    def best(self, squares: list[int]) -> int:
        if self.turns > ENDGAME and self.room:
            planets = self.pack.planet_at
            squares = [s for s in squares if s in planets and s not in self.losses] or squares
        return max(squares, key=self.worth)


def worth_rolling(view: View) -> bool:
    """Weigh every roll, with the other trucks in the way, against another card where it is."""
    route, here = Route(view), view.me.square
    assert here is not None
    reach = navigation.reach_by_roll(view)
    worths = {here: route.worth(here)}
    rolled = 0.0
    for roll, p in ROLLS.items():
        squares = reach[roll] or [here]
        squares = [s for s in squares if s in view.pack.planet_at] or squares
        for square in squares:
            if square not in worths:
                worths[square] = route.worth(square)
        rolled += p * max(map(worths.__getitem__, squares))
    return rolled > route.worth(here, landed=False)
