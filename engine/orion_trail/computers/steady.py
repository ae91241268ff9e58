"""The steady captain: rules of thumb that make a sensible game, and the suggested move."""

from collections.abc import Iterable

from engine.notation import Action
from engine.orion_trail.actions import (
    Boost,
    Buy,
    Choose,
    Decline,
    Fly,
    Keep,
    Reroll,
    Stop,
    Trade,
)
from engine.orion_trail.pack import CrewCard, EventCard, Result, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import LEG, Step
from engine.orion_trail.stock import ONE_FUEL, Resource, Stock
from engine.orion_trail.view import View

RESERVE = 2
"""Fuel that is kept for rerolls rather than burnt on a boost."""


def decide(view: View) -> Action:
    if not view.moving:
        return Choose(ranked(view, view.hand)[0])
    if view.market and (wanted := purchase(view, shopping_list(view, view.me.position))):
        return wanted
    match view.step:
        case Step.START:
            return Boost() if not view.boosted and boosts(view) else Fly()
        case Step.ROLLED:
            return Reroll() if rerolls(view) else Keep()
        case Step.OFFER:
            return Trade() if trades(view) else Decline()
        case Step.UNDER_WAY:
            return Fly() if flies_on(view) else Stop()
        case _:
            return view.new_card(ranked(view, view.reach))


def ranked(view: View, cards: Iterable[int]) -> list[int]:
    """Order crew cards for the road ahead, the best first."""
    return sorted(cards, key=lambda card: -_merit(view, view.pack.crew_card[card]))


def _merit(view: View, crew: CrewCard) -> float:
    ahead = view.ahead(crew.speed)
    helps = sum(isinstance(space, EventCard) and space.symbol == crew.symbol for space in ahead)
    danger = view.doom(ahead[0], crew, crew.speed, view.me.stock) if ahead else 0
    return min(crew.speed, view.options.orion - view.me.position) + 0.6 * helps - danger


def shopping_list(view: View, position: int) -> tuple[Stock, ...]:
    """Return the levels to stock up to at a station, the most pressing first."""
    full = view.me.capacity
    if position >= view.options.orion - LEG:
        return Stock(full.settlers), Stock(fuel=RESERVE), full
    return Stock(full.settlers), Stock(fuel=RESERVE, supplies=2), Stock(fuel=full.fuel)


def basket(stock: Stock, station: Station, levels: Iterable[Stock]) -> Stock:
    """Return the stock after buying toward each level in turn, as far as the money goes."""
    for level in levels:
        for good in (Resource.SETTLERS, Resource.SUPPLIES, Resource.FUEL):
            price = station.price(good)
            if (amount := min(level[good] - stock[good], stock.money // price)) > 0:
                stock = stock.changed(good, amount).changed(Resource.MONEY, -amount * price)
    return stock


def purchase(view: View, levels: Iterable[Stock]) -> Buy | None:
    """Return the next thing to buy toward these levels. Shopping is over once boosted to go."""
    if view.market is None or (view.boosted and view.step is Step.START):
        return None
    more = basket(view.me.stock, view.market, levels).less(view.me.stock)
    return next((Buy(good, more[good]) for good in Resource if more[good]), None)


def boosts(view: View) -> bool:
    return wants_boost(view, view.crew, view.me.stock)


def wants_boost(view: View, crew: CrewCard, stock: Stock) -> bool:
    left = view.options.orion - view.me.position
    if not stock.fuel or left <= crew.speed:
        return False
    ahead = view.ahead(crew.speed + 1)
    if any(view.doom(space, crew, crew.speed + 1, stock.less(ONE_FUEL)) for space in ahead):
        return False
    return left == crew.speed + 1 or (stock.fuel > RESERVE and crew.speed < 3)


def rerolls(view: View) -> bool:
    stock = view.me.stock
    if odds.deaths(stock, view.effect):
        return True
    if view.doom(view.event, view.crew, view.speed, stock.less(ONE_FUEL)):
        return False
    return view.result is Result.BAD and view.effect.lose != ONE_FUEL


def trades(view: View) -> bool:
    me = view.me
    stock = odds.traded(me.stock, view.effect, me.capacity)
    last_leg = me.position > view.options.orion - LEG
    return stock is not None and _worth(stock, last_leg) > _worth(me.stock, last_leg)


def _worth(stock: Stock, last_leg: bool) -> float:
    """Price a stock in money, which with no station ahead buys nothing."""
    money = 0 if last_leg else stock.money
    return 4 * stock.settlers + 2.5 * stock.supplies + (0.5 if last_leg else 1) * stock.fuel + money


def flies_on(view: View) -> bool:
    me = view.me
    here = view.space(me.position)
    if isinstance(here, Station):
        stock = basket(me.stock, here, shopping_list(view, me.position))
        if me.stock.money - stock.money >= 2:
            return False
    return not view.doom(view.space(me.position + 1), view.crew, view.speed, me.stock)
