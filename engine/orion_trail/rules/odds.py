"""The roll table, and what an effect does to a ship's stock."""

from functools import cache, lru_cache

from engine.orion_trail.pack import Effect, EventCard, Result
from engine.orion_trail.stock import ONE_FUEL, ONE_SETTLER, Stock

FACES = range(1, 7)


@cache
def result_of(face: int, speed: int, matched: bool, harsh: bool) -> Result:
    """Read the roll table. A roll equal to the speed is a low one only under `harsh`."""
    if face == 6:
        return Result.GOOD
    if face > speed or (face == speed and not harsh):
        return Result.GOOD if matched else Result.NEUTRAL
    return Result.NEUTRAL if matched else Result.BAD


@cache
def chances(speed: int, matched: bool, harsh: bool) -> tuple[tuple[Result, int], ...]:
    """Return the results that can come up, the worst first, with how many faces give each."""
    results = [result_of(face, speed, matched, harsh) for face in FACES]
    return tuple((result, results.count(result)) for result in Result if result in results)


@lru_cache(maxsize=1 << 13)
def after(stock: Stock, effect: Effect, capacity: Stock) -> Stock:
    """Apply what is forced. A loss that cannot be covered takes one settler instead."""
    if effect.pay:
        return stock
    if effect.lose:
        stock = stock.less(effect.lose if stock.covers(effect.lose) else ONE_SETTLER)
    return stock.plus(effect.gain, capacity) if effect.gain and stock.settlers else stock


@lru_cache(maxsize=1 << 13)
def traded(stock: Stock, effect: Effect, capacity: Stock) -> Stock | None:
    """Return the stock after a trade, or None if it cannot be paid for or nothing would fit."""
    if not (effect.pay and stock.covers(effect.pay)):
        return None
    paid = stock.less(effect.pay)
    result = paid.plus(effect.gain, capacity)
    return None if result == paid else result


def onward(effect: Effect, left: int, to_orion: int) -> int:
    """Return the steps that a ship may still fly after an effect, if it had `left` before."""
    return 0 if effect.stop else min(left + effect.steps, to_orion)


def _survivals(stock: Stock, effect: Effect, capacity: Stock) -> list[Stock]:
    """Return each stock that a ship could fly on with: none if its last settler dies."""
    left = after(stock, effect, capacity)
    if not effect.pay:
        return [left] if left.settlers else []
    return [each for each in (left, traded(stock, effect, capacity)) if each and each.settlers]


def could_be_better(
    event: EventCard,
    result: Result,
    terms: tuple[int, bool, bool],
    stock: Stock,
    capacity: Stock,
    left: int,
    to_orion: int,
) -> bool:
    """Say whether a reroll, once paid for, could leave more of anything than this result does.

    `terms` are the arguments of `chances`, and the last two are those of `onward`.
    """
    kept = _survivals(stock, event.effect(result), capacity)
    steps, paid = onward(event.effect(result), left, to_orion), stock.less(ONE_FUEL)
    for again, _ in reversed(chances(*terms)):
        effect = event.effect(again)
        for other in _survivals(paid, effect, capacity):
            if onward(effect, left, to_orion) > steps or all(map(other.less, kept)):
                return True
    return False


def could_score_more(
    event: EventCard, result: Result, terms: tuple[int, bool, bool], stock: Stock, capacity: Stock
) -> bool:
    """Say whether a reroll could leave more settlers and supplies than this result does."""

    def points(result: Result, stock: Stock) -> int:
        stocks = _survivals(stock, event.effect(result), capacity)
        return max((left.settlers + left.supplies for left in stocks), default=0)

    paid = stock.less(ONE_FUEL)
    return any(points(again, paid) > points(result, stock) for again, _ in chances(*terms))


def deaths(stock: Stock, effect: Effect) -> int:
    """Return how many settlers an effect would kill."""
    return min(effect.lose.settlers, stock.settlers) if stock.covers(effect.lose) else 1
