"""What the expert thinks a ship's position and stock are worth, in points."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp

from engine.orion_trail.pack import Effect, EventCard, Result, Space, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import FIRST_ARRIVAL_POINTS, LATER_ARRIVAL_POINTS, LEG
from engine.orion_trail.stock import GOODS, Resource, Stock
from engine.orion_trail.view import View

PACE = 3.0
"""Steps in an ordinary round."""
RACE = 2 * (FIRST_ARRIVAL_POINTS - LATER_ARRIVAL_POINTS) + 1
"""What arriving first is worth against arriving second, with the tie-break."""
MONEY = 0.3
BOOST = 0.3
"""What a fuel is worth when it is burnt on a boost in some later round."""
FRESH_START = 5.0
"""What a ship that starts again can expect to bring to Orion."""
MATCHED = 0.4
"""How often a later card will match an event."""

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
        return self.loads[_index(stock)] + self.money * stock.money


def prospect(view: View, position: int) -> Prospect:
    options = view.options
    ahead = view.trail[position + 1 :]
    known = tuple([view.pack.cards[card] for card in ahead])
    left = options.orion - position
    return _prospect(view.pack.events, view.me.capacity, options.harsh, options.orion, left, known)


@lru_cache(maxsize=512)
def _prospect(
    events: tuple[EventCard, ...],
    room: Stock,
    harsh: bool,
    orion: int,
    left: int,
    known: tuple[Space, ...],
) -> Prospect:
    """Work back from Orion over the cards that are face up, and an average of the rest."""
    if not left:
        return Prospect([float(load.settlers + load.supplies) for load in _LOADS], 0.0)
    then = _prospect(events, room, harsh, orion, left - 1, known[1:])
    doom = FRESH_START - (orion - left) / PACE - RACE / 2
    cards = known[:1] or ((*events, None) if (left - 1) % LEG else (None,))
    tables = [
        _crossed(card, then, doom, room, harsh) if isinstance(card, EventCard) else then.loads
        for card in cards
    ]
    loads = [sum(values) / len(tables) for values in zip(*tables, strict=True)]
    if left % 3 == 1 and left > 1:  # about once a round
        loads = [
            max(value, loads[n - _LESS_FUEL] + BOOST) if _LOADS[n].fuel else value
            for n, value in enumerate(loads)
        ]
    return Prospect(loads, MONEY if left > LEG else 0.02)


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
    event: EventCard, then: Prospect, doom: float, room: Stock, harsh: bool
) -> list[float]:
    """Value each load before an event, rerolling whenever that pays."""
    worth, money = [*then.loads, doom], then.money
    results = (
        [
            worth[a] + money * x if a == b else max(worth[a] + money * x, worth[b] + money * y)
            for a, x, b, y in _sequels(event.effect(result), room)
        ]
        for result in Result
    )
    p_bad, p_neutral, p_good = _usual_odds(harsh)
    loads: list[float] = []
    for load, bad, neutral, good in zip(_LOADS, *results, strict=True):
        if load.fuel:
            again = loads[-_LESS_FUEL]
            bad, neutral = (max(again, bad)), (max(again, neutral))
        loads.append(p_bad * bad + p_neutral * neutral + p_good * good)
    return loads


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
    return 1.2 * stock.settlers + 0.4 * stock.supplies + 0.5 * stock.fuel + MONEY * stock.money


def _yield_of(effect: Effect) -> float:
    gain = _rough_worth(effect.gain)
    if effect.pay:
        return max(gain - _rough_worth(effect.pay), 0) / 2
    return 0.6 * gain - _rough_worth(effect.lose)


@lru_cache(maxsize=1 << 10)
def edge(event: EventCard, speed: int, matched: bool, harsh: bool) -> float:
    """Estimate how much better than usual a card crosses an event, whatever the stock."""
    faces = dict(odds.chances(speed, matched, harsh))
    return sum(
        (faces.get(result, 0) / 6 - usual) * _yield_of(event.effect(result))
        for result, usual in zip(Result, _usual_odds(harsh), strict=True)
    )


def rounds_to_go(left: int, reach: int) -> float:
    """Estimate the rounds that a ship needs, if it can fly `reach` steps in the next one."""
    if left <= reach:
        return 1.0 if left else 0.0
    return max(1.6, left / PACE + 0.45)


def race(rounds: float, rival_rounds: float | None) -> float:
    """Value the rounds still needed, against those of the nearest rival for first place."""
    if rival_rounds is None:
        return -rounds
    spread = 0.3 + 0.25 * float(min(rounds, rival_rounds) ** 0.7)
    return RACE / (1 + exp((rounds - rival_rounds) / spread)) - rounds
