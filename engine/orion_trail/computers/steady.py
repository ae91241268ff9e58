"""The steady captain: rules of thumb that make a sensible game, and the suggested move."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.computers import outlook
from engine.orion_trail.pack import CrewCard, Effect, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import LEG, Step
from engine.orion_trail.stock import ONE_FUEL, Resource, Stock
from engine.orion_trail.view import View

RESERVE = 2
"""The supplies that cover a loss."""
STEPS_A_FUEL = 2.5
"""How often a reroll is worth its fuel."""
STEP, FUEL, SPARE_FUEL, MONEY = 0.6, 0.9, 0.15, 0.4
"""What each is worth, in points."""
SETTLERS = (0.0, 4.0, 5.8, 7.0)
"""What each number of settlers is worth, with the risk of a restart."""


def decide(view: View) -> Action:
    if not view.moving:
        return a.Choose(ranked(view, view.hand)[0])
    if view.market and (wanted := purchase(view, shopping_list(view, view.me.position))):
        return wanted
    match view.step:
        case Step.START:
            return (
                a.Boost()
                if not view.boosted and wants_boost(view, view.crew, view.me.stock)
                else a.Fly()
            )
        case Step.ROLLED:
            return a.Reroll() if rerolls(view) else a.Keep()
        case Step.OFFER:
            return a.Trade() if trades(view) else a.Decline()
        case Step.UNDER_WAY:
            return a.Fly() if flies_on(view) else a.Stop()
        case _:
            return view.new_card(ranked(view, view.reach))


def ranked(view: View, cards: Iterable[int]) -> list[int]:
    """Order crew cards for the road ahead, the best first."""
    return sorted(cards, key=lambda card: -_merit(view, view.pack.crew_card[card]))


def _merit(view: View, crew: CrewCard) -> float:
    ahead = view.ahead(outlook.SIGHT)
    danger = view.doom(ahead[0], crew, crew.speed, view.me.stock) if ahead else 0
    to_orion, harsh = min(view.to_orion, LEG), view.options.harsh
    return outlook.promise(crew, tuple(ahead), to_orion, view.pack.events, harsh) - danger


def shopping_list(view: View, position: int) -> tuple[Stock, ...]:
    """Return the levels to stock up to at a station, the most pressing first."""
    full, station = view.me.capacity, view.space(position)
    needs = Stock(full.settlers), Stock(supplies=RESERVE)
    if position >= view.options.orion - LEG:
        return *needs, Stock(fuel=1), full
    if not isinstance(station, Station):
        return ()
    fuel = full.fuel if station.fuel == 1 else RESERVE + 1
    return *needs, Stock(fuel=fuel), Stock(supplies=RESERVE + 2 * (station.supplies == 1))


def basket(stock: Stock, station: Station, levels: Iterable[Stock]) -> Stock:
    """Return the stock after buying toward each level in turn, as far as the money goes."""
    for level in levels:
        for good in (Resource.SETTLERS, Resource.SUPPLIES, Resource.FUEL):
            price = station.price(good)
            if (amount := min(level[good] - stock[good], stock.money // price)) > 0:
                stock = stock.changed(good, amount).changed(Resource.MONEY, -amount * price)
    return stock


def shopped(view: View, stock: Stock, position: int) -> Stock:
    """Return the stock after the usual shopping at a position, if it is a station."""
    here = view.space(position)
    return (
        basket(stock, here, shopping_list(view, position)) if isinstance(here, Station) else stock
    )


def purchase(view: View, levels: Iterable[Stock]) -> a.Buy | None:
    """Return the next thing to buy toward these levels. Shopping is over once boosted to go."""
    if view.market is None or (view.boosted and view.step is Step.START):
        return None
    more = basket(view.me.stock, view.market, levels).less(view.me.stock)
    return next((a.Buy(good, more[good]) for good in Resource if more[good]), None)


def wants_boost(view: View, crew: CrewCard, stock: Stock) -> bool:
    if not stock.fuel or view.to_orion <= crew.speed:
        return False
    ahead = view.ahead(crew.speed + 1)
    if any(view.doom(space, crew, crew.speed + 1, stock.less(ONE_FUEL)) for space in ahead):
        return False
    gain = _merit(view, replace(crew, speed=crew.speed + 1)) - _merit(view, crew)
    if view.to_orion == crew.speed + 1:
        gain += STEP  # it could save a whole round
    return gain > _worth(view, stock) - _worth(view, stock.less(ONE_FUEL))


def rerolls(view: View) -> bool:
    """Reroll if one more roll is worth its fuel on average, but never stake the last settler."""
    stock = view.me.stock
    if odds.deaths(stock, view.effect) >= stock.settlers:
        return True
    event, paid = view.event, stock.less(ONE_FUEL)
    if view.doom(event, view.crew, view.speed, paid) or not view.reroll_can_gain:
        return False
    again = sum(
        faces / 6 * _outcome(view, paid, event.effect(result))
        for result, faces in view.chances(event, view.crew, view.speed)
    )
    return again > _outcome(view, stock, view.effect)


def _outcome(view: View, stock: Stock, effect: Effect) -> float:
    room = view.me.capacity
    stock = odds.after(stock, effect, room)
    worth = max(_worth(view, stock), _worth(view, odds.traded(stock, effect, room) or stock))
    steps = odds.onward(effect, view.steps_left, view.to_orion)
    round_saved = outlook.PACE if steps == view.to_orion else 0
    return worth + STEP * (steps + round_saved)


def trades(view: View) -> bool:
    me = view.me
    stock = odds.traded(me.stock, view.effect, me.capacity)
    return stock is not None and _worth(view, stock) > _worth(view, me.stock)


def _worth(view: View, stock: Stock) -> float:
    """Price a stock in points. Fuel and money are worth less as Orion nears."""
    useful = min(stock.fuel, view.to_orion / STEPS_A_FUEL)
    fuel = FUEL * useful + SPARE_FUEL * (stock.fuel - useful)
    money = MONEY * stock.money if view.to_orion >= LEG else 0
    return SETTLERS[stock.settlers] + stock.supplies + fuel + money


def flies_on(view: View) -> bool:
    me = view.me
    if me.stock.money - shopped(view, me.stock, me.position).money >= 2:
        return False
    return not view.doom(view.space(me.position + 1), view.crew, view.speed, me.stock)
