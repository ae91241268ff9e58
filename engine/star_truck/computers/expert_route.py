"""The expert's route: each square is worth its pay, its card and the rolls that follow."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.star_truck.actions import Abandon
from engine.star_truck.computers import navigation, risks
from engine.star_truck.computers.expert_permits import prospects
from engine.star_truck.computers.navigation import ROLLS
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import CARGO_LIMIT
from engine.star_truck.view import View

SUREST = 0.9
"""Cargo aboard never counts for more of its pay than this: fees buy permits and free the hold."""
CRAMPED_TURNS = 1.5
"""How many more draws a crowded hold is expected to spoil, after the next one."""
CARGO_SHARE, ROUND_SHARE = 0.7, 0.25
"""What a rival's unseen cargo, and a round yet to play, are worth in average jobs."""
CAUTION = 0.16
"""Half the variance of a gamble of one average job, over the variance of one round."""
ENDGAME = 4
"""With this few turns to come, open space beside a delivery can be worth more than a card."""


@lru_cache(maxsize=64)
def docks_by_square(pack: Pack) -> list[list[tuple[int, float]]]:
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


class Stop(NamedTuple):
    """The cargo for one planet, valued as this turn ends."""

    now: float
    """If it is handed in this turn."""
    next_turn: float
    later: float
    """If it is still aboard when the next turn ends."""
    exposed: float
    """What the search at a landing is expected to cost."""
    bays: int


NO_STOP = Stop(0, 0, 0, 0, 0)


class Route:
    """The worth of each square that this turn could end on. Planets are named by square."""

    def __init__(self, view: View) -> None:
        pack, me = view.pack, view.me
        self.planets = pack.planet_at
        self.docks = docks_by_square(pack)
        self.turns = navigation.rounds_ahead(view) - 1
        self.surest = _surest(view)
        self.room = view.free_bays
        self.risky = any(job.risky for job in view.cargo.values())
        self.draw = prospects(pack, frozenset(me.permits), me.member, view.options.union)
        self.free = ~sum(1 << pack.square_of[planet] for planet in navigation.taken(view))
        self.stops: dict[int, Stop] = {}
        self.ruinous: set[int] = set()
        for planet in dict.fromkeys(job.to for job in view.cargo.values()):
            self._add_stop(pack.square_of[planet], navigation.landing(view, planet))
        self._worths: dict[int, float] = {}
        self._outlooks: dict[int | None, tuple[float, float, list[tuple[float, int]]]] = {}

    def _add_stop(self, square: int, landing: navigation.Landing) -> None:
        values = [self._values(job) for job in landing.delivered]
        if landing.lost:
            # A cargo that would be lost may yet be saved, by a fee or a permit.
            hope = sum(job.pay for job in landing.lost) * max(0.01, self._in_time(self.turns - 1))
            values.append(Stop(-hope, 0, 0, 0, sum(job.bays for job in landing.lost)))
            self.ruinous.add(square)
        self.stops[square] = Stop._make(map(sum, zip(*values, strict=True)))

    def _values(self, job: WorkOrder) -> Stop:
        if job.rush == 1:
            return Stop(job.pay, -job.late, -job.late, 0, job.bays)
        if self.turns < 1:
            return Stop(job.pay, 0, 0, risks.CAUGHT * job.fine, job.bays)
        left = min(self.turns - 1, job.rush - 2) if job.rush else self.turns - 1
        later = min(risks.worth(job, left), self.surest * job.pay)
        if job.fine:
            exposed = risks.CAUGHT * (job.fine + risks.worth(job, self.turns))
            return Stop(job.pay - risks.CAUGHT * job.pay / 2, job.pay, later, exposed, job.bays)
        return Stop(job.pay, job.pay, later, 0, job.bays)

    def _in_time(self, turns: int) -> float:
        """Return the share of its pay that a cargo is worth with this many turns to deliver it."""
        return min(self.surest, navigation.chance_in_time(turns))

    def _card(self, turns: int, room: int) -> float:
        """Return what a draw is worth with this many turns to come."""
        if turns < 1:
            return 0
        work = self.draw.work_by_room[max(0, min(room, CARGO_LIMIT))]
        return self.draw.events + work * self._in_time(turns)

    def _cards_to_come(self, room: int) -> float:
        """Return what the next turn's landing and the few after it are worth, for their cards."""
        return self._card(self.turns - 1, room) + CRAMPED_TURNS * self._card(self.turns - 2, room)

    def _outlook(self, unloaded: int | None) -> tuple[float, float, list[tuple[float, int]]]:
        """Value the next turn: if it ends in space, what any landing adds, and each delivery."""
        if unloaded not in self._outlooks:
            left = {at: stop for at, stop in self.stops.items() if at != unloaded}
            room = self.room + (0 if unloaded is None else self.stops[unloaded].bays)
            card, to_come = self._card(self.turns - 1, room), self._cards_to_come(room)
            landing = card - sum(stop.exposed for stop in left.values())
            gains = [
                (stop.next_turn - stop.later + self._cards_to_come(room + stop.bays) - to_come, at)
                for at, stop in left.items()
            ]
            self._outlooks[unloaded] = (
                sum(stop.later for stop in left.values()) + to_come - card,
                landing,
                sorted(((gain, 1 << at) for gain, at in gains), reverse=True),
            )
        return self._outlooks[unloaded]

    def worth(self, square: int, landed: bool = True) -> float:
        stop = self.stops.get(square) if landed else None
        total, landing, deliveries = self._outlook(square if stop else None)
        stop = stop or NO_STOP
        total += stop.now
        if square in self.planets:
            total += self._card(self.turns, self.room + stop.bays)
            if landed and self.risky:
                total -= sum(other.exposed for other in self.stops.values())
        if self.turns < 1:
            return total
        for planets, p in self.docks[square]:
            if planets := planets & self.free:
                best = landing
                for gain, bit in deliveries:
                    if planets & bit:
                        best += gain
                        break
                if best > 0:
                    total += p * best
        return total

    def _landed_worth(self, square: int) -> float:
        if square not in self._worths:
            self._worths[square] = self.worth(square)
        return self._worths[square]

    def best(self, squares: list[int]) -> int:
        planets = [s for s in squares if s in self.planets and s not in self.ruinous]
        delivers = not self.stops.keys().isdisjoint(planets)
        calls = self.room > 0 and self.turns > ENDGAME and not self.risky
        if planets and (delivers or not self.stops or calls):
            squares = [square for square in squares if square in self.planets]
        else:  # a planet first, so that it wins a tie
            squares = planets + squares
        return max(squares, key=self._landed_worth)


def _helm_worths(view: View, reach: dict[int, list[int]]) -> tuple[float, float]:
    """Return what rolling is worth, and what staying is."""
    route, here = Route(view), view.me.square
    assert here is not None
    rolled = sum(ROLLS[roll] * route.worth(route.best(to or [here])) for roll, to in reach.items())
    return rolled, route.worth(here, landed=False)


def worth_rolling(view: View) -> bool:
    """Say whether a docked truck should roll, or stay for another card."""
    pays = navigation.payable(view)
    if not any(navigation.landing(view, job.to).pay for job in view.cargo.values()):
        return False
    if pays and navigation.can_dock(view, pays) and not any(j.fine for j in view.cargo.values()):
        return True
    rolled, stayed = _helm_worths(view, navigation.reach_by_roll(view))
    return rolled > stayed


def _gain(view: View, cargo: dict[int, WorkOrder]) -> float:
    """Return what the rest of the game gains if this becomes the hold, just before the helm."""
    reach = navigation.reach_by_roll(view)
    return max(_helm_worths(replace(view, cargo=cargo), reach)) - max(_helm_worths(view, reach))


def worth_loading(view: View) -> bool:
    job = view.offer
    assert job is not None
    if job.plain:
        return True
    dumped = view.left_behind(job)
    kept = {card: held for card, held in view.cargo.items() if card not in dumped}
    return _gain(view, kept | {-1: job}) >= _caution(view, job)


def _caution(view: View, job: WorkOrder) -> float:
    """Return what a gamble must gain: more for a captain who leads, and less for one who trails."""
    if not job.risky:
        return 0

    def outlook(seat: int) -> float:
        truck, played = view.trucks[seat], view.due.get(seat, view.end_of_shift + 1)
        behind = view.round - played if view.options.overlap else 0
        return truck.wealth + mean * (CARGO_SHARE * truck.cargoes + ROUND_SHARE * behind)

    mean = view.pack.mean_pay
    outlooks = {s: outlook(s) for s, truck in enumerate(view.trucks) if not truck.removed}
    lead = outlooks.pop(present(view.seat)) - max(outlooks.values())
    swing = (job.pay + job.late + job.fine) / mean
    caution = lead * swing**2 * CAUTION / navigation.rounds_ahead(view)
    return max(-mean / 2, min(caution, mean / 2))


def cargo_to_dump(view: View) -> Abandon | None:
    """Return contraband that has come to risk more than it can pay."""
    for card, job in view.cargo.items():
        if job.fine and Abandon(card) in view.legal:
            rest = {other: kept for other, kept in view.cargo.items() if other != card}
            if _gain(view, rest) > 0:
                return Abandon(card)
    return None
