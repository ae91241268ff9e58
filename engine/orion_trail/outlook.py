"""What the expert thinks a ship's position and stock are worth, in points."""

from functools import lru_cache
from math import exp

from engine.orion_trail import odds
from engine.orion_trail.pack import Effect, EventCard, Station
from engine.orion_trail.state import FIRST_ARRIVAL_POINTS, LATER_ARRIVAL_POINTS, LEG
from engine.orion_trail.stock import GOODS, Resource, Stock

PACE = 2.9
"""Steps in an ordinary round."""
RACE = 2 * (FIRST_ARRIVAL_POINTS - LATER_ARRIVAL_POINTS) + 1
"""What arriving first is worth against arriving second, with the tie-break."""
FUEL = 0.55
MONEY = 0.5
SETTLER_RISK = (0.0, 3.0, 0.8, 0.0)
"""What the threat of a restart costs, by the number of settlers left."""
CUSHION = (0.0, 0.6, 0.8)
"""What the first supplies are worth beyond their points, as cover for losses."""


@lru_cache(maxsize=1 << 16)
def worth(stock: Stock, left: int) -> float:
    """Value a stock with so many steps left to fly and any shopping here done."""
    exposure = min(left / LEG, 1.0)
    # Each further unit of fuel is less likely to be burnt before Orion.
    fuel = sum(FUEL * min(1.0, left / (3.0 * unit)) for unit in range(1, stock.fuel + 1))
    money = MONEY * stock.money if left > LEG else 0.15 * exposure * min(stock.money, 3)
    safety = CUSHION[min(stock.supplies, 2)] - SETTLER_RISK[stock.settlers]
    safety += 0.4 * bool(stock.fuel) + 0.3 * (min(stock.money, 2) / 2)
    return stock.settlers + stock.supplies + fuel + money + exposure * safety


@lru_cache(maxsize=1 << 14)
def shopped(stock: Stock, station: Station, capacity: Stock, left: int) -> Stock:
    """Return the best stock that the money can buy at a station."""
    baskets = (
        shopped(
            stock.changed(good, 1).changed(Resource.MONEY, -station.price(good)),
            station,
            capacity,
            left,
        )
        for good in GOODS
        if stock[good] < capacity[good] and stock.money >= station.price(good)
    )
    return max((stock, *baskets), key=lambda basket: worth(basket, left))


def _plain_worth(stock: Stock) -> float:
    return 1.8 * stock.settlers + 1.1 * stock.supplies + FUEL * stock.fuel + MONEY * stock.money


def _yield_of(effect: Effect) -> float:
    gain = _plain_worth(effect.gain)
    if effect.pay:
        return 0.7 * max(gain - _plain_worth(effect.pay), 0)
    return 0.8 * gain - _plain_worth(effect.lose)


@lru_cache(maxsize=1 << 10)
def crossing(event: EventCard, speed: int, matched: bool, harsh: bool) -> float:
    """Return what crossing an event brings a well-stocked ship, on average."""
    chances = odds.chances(speed, matched, harsh)
    return sum(faces * _yield_of(event.effect(result)) for result, faces in chances) / 6


@lru_cache(maxsize=1 << 8)
def usual(event: EventCard, harsh: bool) -> float:
    """Return what an event brings if it is left for a later turn and an unknown card."""
    return 0.65 * crossing(event, 3, False, harsh) + 0.35 * crossing(event, 3, True, harsh)


def rounds_to_go(left: int, reach: int) -> float:
    """Estimate the rounds that a ship needs, if it can fly `reach` steps in the next one."""
    if left <= reach:
        return 1.0 if left else 0.0
    return max(1.6, left / PACE + 0.45)


def race(rounds: float, rival_rounds: float | None) -> float:
    """Value the rounds still needed, against those of the nearest rival for first place."""
    if rival_rounds is None:
        return -rounds
    spread = 0.3 + 0.25 * min(rounds, rival_rounds) ** 0.7
    return RACE / (1 + exp((rounds - rival_rounds) / spread)) - rounds
