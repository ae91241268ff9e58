"""What the expert thinks a ship's position and stock are worth, in points."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp
from typing import NamedTuple

from engine.orion_trail.pack import CrewCard, Effect, EventCard, Pack, Result, Space, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import FIRST_ARRIVAL_POINTS, LATER_ARRIVAL_POINTS, LEG, Options
from engine.orion_trail.stock import GOODS, Resource, Stock

PACE = 3.0
"""Steps in an ordinary round, where no event adds any."""
CHOSEN = 1.15
"""How much further a ship flies for choosing its card and boosting."""
MONEY = 0.5
"""What money is worth in an event's trade or gift."""
PURSE, SPARE = 4, 0.4
"""Money beyond this much may never be spent, and counts for only this share."""
BOOST = 0.6
"""The steps that a fuel gains when it is burnt on a boost in some later round."""
FRESH_START = 5.0
"""What a ship that starts again can expect to bring to Orion."""
STEP = 0.7
"""What a step in a later turn is worth."""
FUEL = 1.0
"""What a fuel is worth when the tank is not known."""
SIGHT = 5
"""How many spaces ahead a card is judged by."""
PLANNING = 0.15
"""What one more card to choose from is worth."""
MATCHED = 0.4
"""How often a later card will match an event."""

Deck = tuple[EventCard, ...]


class Stakes(NamedTuple):
    prize: float
    """What arriving first is taken to be worth."""
    step: float
    money: float
    """While there is still a station to spend it at."""


WINNING = Stakes(12, 0.55, 0.3)
"""Arriving first counts for more than its points, because it nearly always wins."""
POINTS = Stakes(FIRST_ARRIVAL_POINTS - LATER_ARRIVAL_POINTS, 0.25, 0.2)


# Every load of goods that a ship can have, in the order of `_index`, with a little money.
_LOADS = [Stock(p, f, s, 2) for p in range(1, 4) for f in range(7) for s in range(6)]
_DOOMED = len(_LOADS)
_LESS_FUEL = 6


def _index(stock: Stock) -> int:
    if not stock.settlers:
        return _DOOMED
    return ((stock.settlers - 1) * 7 + stock.fuel) * 6 + stock.supplies


@dataclass(frozen=True, eq=False, slots=True)
class Prospect:
    """The points that each load can expect to bring to Orion from one position."""

    loads: list[float]
    money: float

    def worth(self, stock: Stock) -> float:
        money = stock.money if stock.money < PURSE else PURSE + SPARE * (stock.money - PURSE)
        return self.loads[_index(stock)] + self.money * money


def prospect(
    pack: Pack, options: Options, stakes: Stakes, room: Stock, ahead: tuple[int, ...], left: int
) -> Prospect:
    known = tuple([pack.cards[card] for card in ahead])
    return _prospect(pack.events, stakes, room, options.harsh, options.orion, left, known)


@lru_cache(maxsize=2048)
def _prospect(
    events: Deck,
    stakes: Stakes,
    room: Stock,
    harsh: bool,
    orion: int,
    left: int,
    known: tuple[Space, ...],
) -> Prospect:
    """Work back from Orion over the cards that are face up, and an average of the rest."""
    if not left:
        return Prospect([float(load.settlers + load.supplies) for load in _LOADS], 0.0)
    then = _prospect(events, stakes, room, harsh, orion, left - 1, known[1:])
    doom = FRESH_START - (orion - left) / PACE - stakes.prize / 2
    cards = known[:1] or ((*events, None) if (left - 1) % LEG else (None,))
    tables = [
        _crossed(card, then, doom, stakes.step, room, harsh)
        if isinstance(card, EventCard)
        else then.loads
        for card in cards
    ]
    loads = [sum(values) / len(tables) for values in zip(*tables, strict=True)]
    if left % 3 == 1 and left > 1:  # about once a round
        loads = [
            max(value, loads[n - _LESS_FUEL] + BOOST * stakes.step) if _LOADS[n].fuel else value
            for n, value in enumerate(loads)
        ]
    return Prospect(loads, stakes.money if left > LEG else 0.02)


@lru_cache(maxsize=256)
def _sequels(effect: Effect, room: Stock) -> list[tuple[int, int, int, int]]:
    """For each load: the load and the change of money, without a trade and with one."""
    sequels = []
    for load in _LOADS:
        kept = odds.after(load, effect, room)
        traded = odds.traded(kept, effect, room) or kept
        sequels.append(
            (_index(kept), kept.money - load.money, _index(traded), traded.money - load.money)
        )
    return sequels


@cache
def _usual_odds(harsh: bool) -> list[float]:
    matched, unmatched = (dict(odds.chances(round(PACE), m, harsh)) for m in (True, False))
    return [(MATCHED * matched.get(r, 0) + (1 - MATCHED) * unmatched.get(r, 0)) / 6 for r in Result]


def _crossed(
    event: EventCard, then: Prospect, doom: float, step: float, room: Stock, harsh: bool
) -> list[float]:
    """Value each load before an event, rerolling whenever that pays."""
    worth, money = [*then.loads, doom], then.money
    results = (
        [
            steps + max(worth[a] + money * x, worth[b] + money * y)
            for a, x, b, y in _sequels(effect, room)
        ]
        for effect in map(event.effect, Result)
        for steps in [step * (effect.steps - effect.stop)]
    )
    p_bad, p_neutral, p_good = _usual_odds(harsh)
    # The pace already counts the steps that events usually give and take.
    usual = step * sum(
        chance * (event.effect(result).steps - event.effect(result).stop)
        for result, chance in zip(Result, _usual_odds(harsh), strict=True)
    )
    loads: list[float] = []
    for load, bad, neutral, good in zip(_LOADS, *results, strict=True):
        if load.fuel:
            again = loads[-_LESS_FUEL]
            bad, neutral = (max(again, bad)), (max(again, neutral))
        loads.append(p_bad * bad + p_neutral * neutral + p_good * good)
    return [value - usual for value in loads]


@lru_cache(maxsize=1 << 12)
def shopped(stock: Stock, station: Station, room: Stock, ahead: Prospect) -> Stock:
    """Return the best stock that the money can buy at a station."""
    baskets = (
        shopped(stock.changed(good, 1).changed(Resource.MONEY, -price), station, room, ahead)
        for good in GOODS
        if stock[good] < room[good] and stock.money >= (price := station.price(good))
    )
    return max((stock, *baskets), key=ahead.worth)


def _rough_worth(stock: Stock) -> float:
    return 1.2 * stock.settlers + 0.8 * stock.supplies + FUEL * stock.fuel + MONEY * stock.money


def _yield_of(effect: Effect) -> float:
    gain = _rough_worth(effect.gain)
    if effect.pay:
        return max(gain - _rough_worth(effect.pay), 0) / 2
    return 0.6 * gain - _rough_worth(effect.lose)


def promise(
    crew: CrewCard, ahead: tuple[Space, ...], to_orion: int, deck: Deck, harsh: bool
) -> float:
    """Estimate how much better than usual a card would fly from here, whatever the stock."""
    flown = _flown(crew, crew.speed, ahead, to_orion, deck, harsh)
    return flown - STEP * min(PACE, to_orion) + PLANNING * crew.planning


@lru_cache(maxsize=1 << 13)
def _flown(
    crew: CrewCard, left: int, ahead: tuple[Space, ...], to_orion: int, deck: Deck, harsh: bool
) -> float:
    """Value `left` more steps over the spaces ahead, and past them over any card of the deck."""
    if not (left and to_orion):
        return 0.0

    def then(steps: int) -> float:
        return max(0.0, _flown(crew, steps, ahead[1:], to_orion - 1, deck, harsh))

    def crossed(event: Space) -> float:
        if not isinstance(event, EventCard):
            return then(left - 1)
        results = [
            (faces / 6, _yield_of(effect) + then(odds.onward(effect, left - 1, to_orion - 1)))
            for result, faces in odds.chances(crew.speed, event.symbol == crew.symbol, harsh)
            for effect in [event.effect(result)]
        ]
        again = sum(chance * value for chance, value in results) - FUEL
        value = sum(chance * max(value, again) for chance, value in results)
        return value - _usual_yield(event, harsh)

    spaces = ahead[:1] or (*deck, None)
    return STEP + sum(map(crossed, spaces)) / len(spaces)


@lru_cache(maxsize=64)
def _usual_yield(event: EventCard, harsh: bool) -> float:
    chances = zip(Result, _usual_odds(harsh), strict=True)
    return sum(chance * _yield_of(event.effect(result)) for result, chance in chances)


@lru_cache(maxsize=64)
def pace(pack: Pack, harsh: bool) -> float:
    """Estimate the steps of an ordinary round with this pack."""
    deck, crew = pack.events, pack.crew

    @cache
    def flown(card: CrewCard, left: int, most: int) -> float:
        if not (left and most):
            return 0.0
        crossed = sum(
            faces / 6 * flown(card, odds.onward(event.effect(result), left - 1, most), most - 1)
            for event in deck
            for result, faces in odds.chances(card.speed, event.symbol == card.symbol, harsh)
        )
        return 1 + (crossed + flown(card, left - 1, most - 1)) / (len(deck) + 1)

    return CHOSEN * sum(flown(card, card.speed, 2 * LEG) for card in crew) / len(crew)


def rounds_to_go(left: int, pace: float) -> float:
    """Estimate the rounds that a ship needs. Even a few steps can take more than one."""
    return max(1 + left / pace / 4, left / pace + 0.45) if left else 0.0


def race(rounds: float, rival_rounds: float | None, prize: float, lateness: float = 0) -> float:
    """Value the rounds still needed, against those of the nearest rival for first place."""
    if rival_rounds is None:
        return -rounds
    spread = 0.3 + 0.25 * float(min(rounds, rival_rounds) ** 0.7)
    return prize / (1 + exp((rounds + lateness - rival_rounds) / spread)) - rounds
