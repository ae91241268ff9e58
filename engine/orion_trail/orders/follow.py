"""Playing a turn by a player's standing orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import Followed, Habit
from engine.notation import Action
from engine.orion_trail.actions import Boost, Choose, Decline, Fly, Keep, Reroll, Stop, Trade
from engine.orion_trail.computers import steady
from engine.orion_trail.orders import instructions as o
from engine.orion_trail.orders.instructions import MOST_STEPS, Orders, Policy, Rerolls, Snag
from engine.orion_trail.pack import Result, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import Step
from engine.orion_trail.stock import NOTHING, ONE_FUEL
from engine.orion_trail.view import View


def follow(view: View, orders: Orders) -> Followed[Orders]:
    if orders.sealed not in (0, view.round):
        orders = replace(orders, card=0, sealed=0)
    choice = _choice(view, orders) if orders.fly(view.round) else None
    if not isinstance(choice, Snag):
        return Followed(choice, orders)
    if orders.autoplay:
        return Followed(steady.decide(view), orders)
    assert view.seat is not None
    halted = replace(orders, card=0, sealed=0, halted=view.round)
    return Followed(None, halted, o.OrderStopped(view.seat, choice))


def _choice(view: View, orders: Orders) -> Action | Snag | None:
    if view.step is Step.CHOOSE:
        if not orders.sealed:
            return steady.decide(view) if orders.autoplay else None
        return Choose(orders.card) if orders.card in view.hand else Snag.OTHER_CARD
    if orders.sealed and orders.card != view.me.played and not orders.autoplay:
        return Snag.OTHER_CARD
    match view.step:
        case Step.START:
            return _shop(view, orders) or _set_off(view, orders)
        case Step.ROLLED:
            return _roll(view, orders)
        case Step.OFFER:
            auto = orders.trades is Policy.AUTO and steady.trades(view)
            return Trade() if auto or orders.trades is Policy.ALWAYS else Decline()
        case Step.UNDER_WAY:
            return _step(view, orders)
        case _:
            return _shop(view, orders) or _take(view, orders)


def _shop(view: View, orders: Orders) -> Action | None:
    if orders.shopping is None:
        return steady.purchase(view, steady.shopping_list(view, view.me.position))
    # The ship may have been changed for a smaller one since the order was given.
    return steady.purchase(view, [orders.shopping.plus(NOTHING, view.me.capacity)])


def _set_off(view: View, orders: Orders) -> Action | Snag:
    stock, ahead = view.me.stock, view.space(view.me.position + 1)
    if view.boosted or orders.boost is Policy.NEVER:
        return Fly()
    if orders.boost is Policy.AUTO:
        return Boost() if steady.wants_boost(view, view.crew, stock) else Fly()
    if not stock.fuel:
        return Snag.NO_FUEL
    risky = view.doom(ahead, view.crew, view.speed + 1, stock.less(ONE_FUEL))
    return Snag.LAST_SETTLER if risky else Boost()


def _roll(view: View, orders: Orders) -> Action | Snag:
    if not view.reroll_can_gain:
        return Keep()
    stock = view.me.stock
    deaths = odds.deaths(stock, view.effect)
    if deaths >= stock.settlers:
        return Snag.LAST_SETTLER if orders.reroll is Rerolls.NEVER else Reroll()
    match orders.reroll:
        case Rerolls.AUTO:
            wanted = steady.rerolls(view)
        case Rerolls.BAD:
            # A loss of one fuel is not worth a fuel to avoid.
            trifle = view.effect.lose == ONE_FUEL and not view.effect.stop
            wanted = bool(deaths) or (view.result is Result.BAD and not trifle)
        case _:
            wanted = bool(deaths) and orders.reroll is Rerolls.SETTLERS
    if wanted and view.doom(view.event, view.crew, view.speed, stock.less(ONE_FUEL)):
        return Snag.LAST_SETTLER
    return Reroll() if wanted else Keep()


def _step(view: View, orders: Orders) -> Action | Snag:
    me = view.me
    unboosted = orders.boost is Policy.ALWAYS and not (view.boosted or me.stock.fuel)
    if unboosted and view.moved == 1 and not orders.autoplay:
        return Snag.NO_FUEL  # with an empty tank the first step was no choice, so tell of it now
    if not orders.steps:
        return Fly() if steady.flies_on(view) else Stop()
    far_enough = orders.steps < MOST_STEPS and view.moved >= orders.steps
    if far_enough or (orders.dock and isinstance(view.space(me.position), Station)):
        return Stop()
    risky = view.doom(view.space(me.position + 1), view.crew, view.speed, me.stock)
    return Snag.LAST_SETTLER if risky else Fly()


def _take(view: View, orders: Orders) -> Action | Snag:
    wanted = [card for card in orders.ranking if card in view.reach]
    if orders.ranking and not wanted and len(view.reach) > 1:
        return Snag.CREW_GONE
    return view.new_card(wanted + steady.ranked(view, (c for c in view.reach if c not in wanted)))


def plan(view: View, orders: Orders, habit: Habit, action: Action) -> Iterator[Action]:
    """Seal a whole turn with the card, decided from what can be seen before it is played."""
    if habit is not Habit.FULL or not isinstance(action, Choose):
        return
    me, crew = view.me, view.pack.crew_card[action.card]
    stock = steady.shopped(view, me.stock, me.position)
    boost = steady.wants_boost(view, crew, stock)
    dock = False
    for position, space in enumerate(view.ahead(crew.speed + boost), me.position + 1):
        if isinstance(space, Station):
            # Expect to have burnt a fuel on the way.
            stock = stock.less(ONE_FUEL)
            bought = steady.shopped(view, stock, position)
            stock, dock = bought, stock.money - bought.money >= 2
    yield o.OrderBoost(Policy.ALWAYS if boost else Policy.NEVER)
    yield o.OrderSteps(MOST_STEPS if me.stock.settlers > 1 else 0, dock)
    yield o.OrderReroll(Rerolls.AUTO)
    yield o.OrderShopping(stock.settlers, stock.fuel, stock.supplies)
    # The new card is for the road beyond this move.
    moved = replace(me, position=min(me.position + crew.speed + boost, view.options.orion - 1))
    later = replace(view, ships=tuple(moved if ship is me else ship for ship in view.ships))
    yield o.OrderCrew(tuple(steady.ranked(later, view.pack.crew_card)))
    yield o.Seal(action.card)
