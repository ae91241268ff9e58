"""The expert's route: each square is worth its pay, its card and the rolls that follow."""

from functools import lru_cache

from engine.star_truck.computers import navigation
from engine.star_truck.computers.expert_permits import prospects
from engine.star_truck.computers.navigation import ROLLS
from engine.star_truck.pack import Pack
from engine.star_truck.view import View

SUREST = 0.9
"""Cargo aboard never counts for more of its pay than this: fees buy permits and free the hold."""
ENDGAME = 4
"""With this few turns to come, open space beside a delivery can be worth more than a card."""


@lru_cache(maxsize=64)
def _docks(pack: Pack) -> list[list[tuple[int, float]]]:
    """List by square the sets of planets (a bit for each square) that rolls offer, with odds."""
    table = []
    for square in range(len(pack.board.names)):
        gaps = [(1 << planet, pack.board.distance(square, planet)) for planet in pack.planet_at]
        odds: dict[int, float] = {}
        for roll, p in ROLLS.items():
            planets = sum(bit for bit, gap in gaps if gap <= roll and (roll - gap) % 2 == 0)
            odds[planets] = odds.get(planets, 0) + p
        table.append(list(odds.items()))
    return table


def _surest(view: View) -> float:
    """In shifts a rival can close a planet for several turns, so a fee in reach counts for more."""
    closed = len(navigation.occupied(view)) if view.options.turns_a_shift > 1 else 0
    return SUREST * (1 - closed / len(view.pack.planets))


class Route:
    """The worth of each square that this turn could end on. Planets are named by square."""

    def __init__(self, view: View) -> None:
        pack, me = view.pack, view.me
        self.planets = pack.planet_at
        self.docks = _docks(pack)
        self.turns = navigation.rounds_ahead(view) - 1
        self.surest = _surest(view)
        self.room = len(view.cargo) < me.holds
        self.draw = prospects(pack, frozenset(me.permits), me.member, view.options.union)
        self.free = ~sum(1 << pack.square_of[planet] for planet in navigation.taken(view))
        self.pays = {pack.square_of[p]: pay for p, pay in navigation.payable(view).items()}
        self.losses: dict[int, int] = {}
        for job in view.cargo.values():
            if (square := pack.square_of[job.to]) not in self.pays:
                landing = navigation.landing(view, job.to)
                self.pays[square] = landing.pay
                self.losses[square] = sum(lost.pay for lost in landing.lost)
        self.richest_first = sorted(((pay, 1 << at) for at, pay in self.pays.items()), reverse=True)
        self.later, self.later_card = (
            self._in_time(self.turns - 1),
            self._card(self.turns - 1, True),
        )

    def _in_time(self, turns: int) -> float:
        """Return the share of its pay that a cargo is worth with this many turns to deliver it."""
        return min(self.surest, navigation.chance_in_time(turns))

    def _card(self, turns: int, room: bool) -> float:
        """Return what a draw is worth with this many turns to come."""
        if turns < 1:
            return 0
        return self.draw.events + room * self.draw.work * self._in_time(turns)

    def worth(self, square: int, landed: bool = True) -> float:
        total, left, later = 0.0, self.richest_first, self.later
        unloads = landed and square in self.pays
        if unloads:
            # A cargo that would be lost may yet be saved, by a fee or a permit.
            total += self.pays[square] - self.losses.get(square, 0) * max(0.01, later)
            left = [(pay, bit) for pay, bit in left if bit != 1 << square]
        if self.turns < 1:
            return total
        if square in self.planets:
            total += self._card(self.turns, self.room or unloads)
        for planets, p in self.docks[square]:
            if planets := planets & self.free:
                total += p * self.later_card
                for pay, bit in left:
                    if planets & bit:
                        total += p * pay * (1 - later)
                        break
        for pay, _ in left:
            total += later * pay
        return total

    def best(self, squares: list[int]) -> int:
        planets = [s for s in squares if s in self.planets and s not in self.losses]
        delivers = not self.pays.keys().isdisjoint(planets)
        if planets and (delivers or not self.pays or (self.room and self.turns > ENDGAME)):
            squares = [square for square in squares if square in self.planets]
        else:  # a planet first, so that it wins a tie
            squares = planets + squares
        return max(squares, key=self.worth)


def worth_rolling(view: View) -> bool:
    """Say whether a docked truck should roll, or stay for another card."""
    pays = navigation.payable(view)
    if not view.cargo or (pays and navigation.can_dock(view, pays)):
        return bool(pays)
    route, here = Route(view), view.me.square
    assert here is not None
    if not any(route.pays.values()):
        return False
    rolled = 0.0
    for roll, squares in navigation.reach_by_roll(view).items():
        rolled += ROLLS[roll] * route.worth(route.best(squares or [here]))
    return rolled > route.worth(here, landed=False)
