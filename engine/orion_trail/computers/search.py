"""What each point of one move is worth, over every roll that is left in it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.orion_trail.computers import outlook
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Pack, Result, Station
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
MOST_LEFT = 6
"""The search loses count of steps in hand beyond this, since few flights could use them."""


def any_card(pack: Pack, hand: Sequence[int]) -> Sequence[int]:
    return hand


class Aim(NamedTuple):
    prize: float = outlook.RACE
    """What arriving first is taken to be worth."""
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

    def prospect(self, position: int) -> outlook.Prospect:
        return outlook.prospect(self.pack, self.options, self.room, self.trail, position)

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
        worth = outlook.race(rounds, self.rival, self.aim.prize)
        # A step in a later turn counts for as much as it could change the race.
        a_round = worth - outlook.race(rounds + 1, self.rival, self.aim.prize)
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


@lru_cache(maxsize=1 << 13)
def _sequel(stock: Stock, effect: Effect, room: Stock) -> tuple[Stock, Stock | None]:
    """Return the stock after an effect, and after its trade if that can be made."""
    after = odds.after(stock, effect, room)
    return after, odds.traded(after, effect, room)


class Search:
    """Positions are those of the trail. `line` is what the card can hire, and one more."""

    def __init__(
        self, road: Road, crew: CrewCard, speed: int, kept: int, line: tuple[int, ...], late: float
    ) -> None:
        self.road, self.crew, self.speed = road, crew, speed
        self.kept, self.line, self.late = kept, line, late
        self.doom = road.race_worth(0, 0) + outlook.FRESH_START
        self.orion = road.options.orion
        self._ends: dict[int, tuple[float, outlook.Prospect]] = {}
        self._rolls: dict[tuple[int, int, Stock], float] = {}
        self._stops: dict[tuple[int, Stock], float] = {}

    def _end(self, position: int) -> tuple[float, outlook.Prospect]:
        """Return what ending the move here is worth in the race, and for each load."""
        road = self.road
        if position not in self._ends:
            *within, beyond = (road.hand_value((self.kept, card), position) for card in self.line)
            hand = (1 - self.late) * max(within) + self.late * max([*within[1:], beyond])
            worth = road.race_worth(position, hand)
            if position == self.orion:
                worth = outlook.race(0, road.rival, road.aim.prize, self.late - 0.5)
            self._ends[position] = worth, road.prospect(position)
        return self._ends[position]

    def _space(self, position: int) -> EventCard | Station | None:
        trail = self.road.trail
        return self.road.pack.cards[trail[position]] if position < len(trail) else None

    def stop(self, position: int, stock: Stock) -> float:
        if (value := self._stops.get((position, stock))) is None:
            space, (worth, prospect) = self._space(position), self._end(position)
            held = stock
            if isinstance(space, Station):
                held = outlook.shopped(stock, space, self.road.room, prospect)
            value = self._stops[position, stock] = worth + prospect.worth(held)
        return value

    def rest(self, position: int, left: int, stock: Stock) -> float:
        """Value a ship that has dealt with a space, and may stop or fly `left` more steps."""
        value = self.stop(position, stock)
        if left and position < self.orion:
            return max(value, self.enter(position + 1, left - 1, stock))
        return value

    def enter(self, position: int, left: int, stock: Stock) -> float:
        """Value a ship that is about to roll for a space, if it takes a roll."""
        if (value := self._rolls.get((position, left, stock))) is not None:
            return value
        event, road = self._space(position), self.road
        if not isinstance(event, EventCard):
            return self.rest(position, left, stock)
        value, matched = 0.0, event.symbol == self.crew.symbol
        again = self.enter(position, left, stock.less(ONE_FUEL)) if stock.fuel else None
        for result, faces in odds.chances(self.speed, matched, road.options.harsh):
            best = self.keep(position, left, stock, event.effect(result))
            if (
                again is not None
                and again > best
                and (road.any_reroll or result is not Result.GOOD)
            ):
                best = again
            value += faces * best / 6
        self._rolls[position, left, stock] = value
        return value

    def keep(self, position: int, left: int, stock: Stock, effect: Effect) -> float:
        stock, traded = _sequel(stock, effect, self.road.room)
        if not stock.settlers:
            return self.doom
        left = odds.onward(effect, left, min(self.orion - position, MOST_LEFT))
        value = self.rest(position, left, stock)
        return value if traded is None else max(value, self.rest(position, left, traded))


_search = lru_cache(maxsize=64)(Search)


def search(view: View, crew: CrewCard, boosted: bool, aim: Aim) -> Search:
    kept, line = sum(view.hand) - crew.number, view.line[: crew.planning + 1]
    return _search(road_of(view, aim), crew, crew.speed + boosted, kept, line, beaten(view, crew))
