"""What each point of one move is worth, over every roll that is left in it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from engine.orion_trail.computers import outlook
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Pack, Result, Space, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import ANY_REROLL, LEG, Options, Ship, Step
from engine.orion_trail.stock import ONE_FUEL, Stock
from engine.orion_trail.view import View

NEXT_CARD = 0.7
"""How much of a card's promise counts when it is for the next turn."""
SPARE_CARD = 0.3
"""The same for the card that will stay in the hand, on a trail not yet known."""
HAND = 0.5
"""How much of a hand's promise is a gain. The good stretch ahead of it gets flown anyway."""
MOST_STAKES = 1.5
"""How far a close race can raise the worth of a later step."""
MOST_LEFT = 4
"""The search loses count of steps in hand beyond this, since few flights could use them."""
SIGHT, STRIDE = 9, 5
"""How far the search looks from where a move began, and how much further at each stride."""


def any_card(pack: Pack, hand: Sequence[int]) -> Sequence[int]:
    return hand


class Aim(NamedTuple):
    stakes: outlook.Stakes = outlook.WINNING
    playable: Callable[[Pack, Sequence[int]], Sequence[int]] = any_card
    """The cards of a hand that the captain is willing to play."""


class Road(NamedTuple):
    """The part of a view that stays the same through a move, so that its search can be kept."""

    aim: Aim
    pack: Pack
    options: Options
    any_reroll: bool
    trail: tuple[int, ...]
    room: Stock
    rival: float | None
    """The rounds that the nearest rival needs, while first place is open."""

    def space(self, position: int) -> Space:
        return self.pack.cards[self.trail[position]] if position < len(self.trail) else None

    def prospect(self, position: int) -> outlook.Prospect:
        ahead, left = self.trail[position + 1 :], self.options.orion - position
        return outlook.prospect(self.pack, self.options, self.aim.stakes, self.room, ahead, left)

    def hand_value(self, hand: Sequence[int], position: int) -> float:
        """Estimate what a hand would bring to a move from a position, and to those after it."""
        pack, to_orion = self.pack, self.options.orion - position
        if not to_orion:
            return 0.0
        ahead = tuple([pack.cards[card] for card in self.trail[position + 1 :][: outlook.SIGHT]])
        cards, deck, harsh = pack.crew_card, pack.events, self.options.harsh
        spare = SPARE_CARD * min(1.0, (to_orion - 1) / (3 * outlook.PACE))
        return max(
            NEXT_CARD * outlook.promise(cards[card], ahead, min(to_orion, LEG), deck, harsh)
            + spare * outlook.promise(cards[sum(hand) - card], (), LEG, deck, harsh)
            for card in self.aim.playable(pack, hand)
        )

    def race_worth(self, position: int, hand: float) -> float:
        """Value a move that ends short of Orion, with a hand of that promise."""
        pace = outlook.pace(self.pack, self.options.harsh)
        rounds = outlook.rounds_to_go(self.options.orion - position, pace)
        worth = outlook.race(rounds, self.rival, self.aim.stakes.prize)
        # A step in a later turn counts for as much as it could change the race.
        a_round = worth - outlook.race(rounds + 1, self.rival, self.aim.stakes.prize)
        return worth + min(HAND * a_round / pace / outlook.STEP, MOST_STAKES) * hand


def _rounds(view: View, ship: Ship) -> float:
    """Estimate the rounds after this one that a rival needs, with a half for the order of play."""
    left, pace = view.options.orion - ship.position, outlook.pace(view.pack, view.options.harsh)
    if view.step is Step.CHOOSE or view.options.overlap:
        return outlook.rounds_to_go(left, pace) - 1
    if ship.played:
        left = max(left - view.pack.crew_card[ship.played].speed, 0)
        return outlook.rounds_to_go(left, pace) if left else 0.5
    return outlook.rounds_to_go(left, pace)


def _rivals(view: View) -> list[Ship]:
    return [ship for seat, ship in enumerate(view.ships) if seat != view.seat and ship.racing]


def road_of(view: View, aim: Aim) -> Road:
    rivals = [] if any(ship.arrival for ship in view.ships) else _rivals(view)
    rival = min([_rounds(view, ship) for ship in rivals], default=None)
    any_reroll = view.rules_version >= ANY_REROLL
    return Road(aim, view.pack, view.options, any_reroll, view.trail, view.me.capacity, rival)


def beaten(view: View, crew: CrewCard) -> float:
    """Return the chance that a rival plays a lower card, and so arrives and hires first."""
    if (view.moving and not view.options.overlap) or not _rivals(view):
        return 0  # whoever had a lower card has flown
    unseen = view.pack.crew_card.keys() - {*view.line, *view.hand}
    return sum([card < crew.number for card in unseen]) / len(unseen)


class Hiring(NamedTuple):
    """What decides the hand after a move."""

    kept: int
    line: tuple[int, ...]
    """The cards within reach, and one more."""
    late: float
    """The chance that a rival goes first."""


class Search:
    """Positions are those of the trail, up to `limit`."""

    def __init__(self, road: Road, crew: CrewCard, speed: int, hiring: Hiring, limit: int) -> None:
        self.road, self.hiring, self.limit = road, hiring, limit
        self.doom = road.race_worth(0, 0) + outlook.FRESH_START
        self._terms = speed, crew.symbol
        self._ends: dict[int, tuple[float, outlook.Prospect, Station | None]] = {}
        self._events: dict[int, list[tuple[float, Effect, bool]]] = {}
        self._rolls: dict[tuple[int, int, Stock], float] = {}

    def _end(self, position: int) -> tuple[float, outlook.Prospect, Station | None]:
        """Work out what ending the move here is worth in the race, and for each load."""
        road, (kept, line, late) = self.road, self.hiring
        if position == road.options.orion:
            worth = outlook.race(0, road.rival, road.aim.stakes.prize, late - 0.5)
        else:
            *within, beyond = (road.hand_value((kept, card), position) for card in line)
            hand = (1 - late) * max(within) + late * max([*within[1:], beyond])
            worth = road.race_worth(position, hand)
        space = road.space(position)
        end = worth, road.prospect(position), space if isinstance(space, Station) else None
        return self._ends.setdefault(position, end)

    def _results(self, position: int) -> list[tuple[float, Effect, bool]]:
        """List what a roll here can do: its chance, its effect, and whether it may be rerolled."""
        road, event, (speed, symbol) = self.road, self.road.space(position), self._terms
        results = []
        if isinstance(event, EventCard):
            results = [
                (faces / 6, event.effect(result), road.any_reroll or result is not Result.GOOD)
                for result, faces in odds.chances(speed, event.symbol == symbol, road.options.harsh)
            ]
        return self._events.setdefault(position, results)

    def stop(self, position: int, stock: Stock) -> float:
        worth, prospect, station = self._ends.get(position) or self._end(position)
        if station and stock.money:
            stock = outlook.shopped(stock, station, self.road.room, prospect)
        return worth + prospect.worth(stock)

    def rest(self, position: int, left: int, stock: Stock) -> float:
        """Value a ship that has dealt with a space, and may stop or fly `left` more steps."""
        if left and position < self.limit:
            return max(self.stop(position, stock), self.enter(position + 1, left - 1, stock))
        return self.stop(position, stock)

    def enter(self, position: int, left: int, stock: Stock) -> float:
        """Value a ship that is about to roll for a space, if it takes a roll."""
        left = min(left, MOST_LEFT, self.limit - position)
        if (value := self._rolls.get((position, left, stock))) is not None:
            return value
        results = self._events[position] if position in self._events else self._results(position)
        value = 0.0 if results else self.rest(position, left, stock)
        again = self.enter(position, left, stock.less(ONE_FUEL)) if stock.fuel and results else -inf
        for chance, effect, may_reroll in results:
            kept = self.keep(position, left, stock, effect)
            value += chance * (again if again > kept and may_reroll else kept)
        self._rolls[position, left, stock] = value
        return value

    def keep(self, position: int, left: int, stock: Stock, effect: Effect) -> float:
        stock = odds.after(stock, effect, self.road.room)
        if not stock.settlers:
            return self.doom
        left = 0 if effect.stop else left + effect.steps
        value = self.rest(position, left, stock)
        traded = odds.traded(stock, effect, self.road.room)
        return value if traded is None else max(value, self.rest(position, left, traded))


_search = lru_cache(maxsize=64)(Search)


def search(view: View, crew: CrewCard, boosted: bool, aim: Aim) -> Search:
    hiring = Hiring(
        sum(view.hand) - crew.number, view.line[: crew.planning + 1], beaten(view, crew)
    )
    moved = view.moved if view.moving else 0
    limit = min(view.me.position - moved % STRIDE + SIGHT, view.options.orion)
    return _search(road_of(view, aim), crew, crew.speed + boosted, hiring, limit)
