"""Standing orders on the panel: their own pages, and the offers made during play."""

from engine.orion_trail.orders.instructions import (
    MOST_STEPS,
    AutoShopping,
    ClearOrders,
    EveryTurn,
    OrderBoost,
    OrderCrew,
    OrderReroll,
    Orders,
    OrderShopping,
    OrderSteps,
    OrderTrades,
    Policy,
    Rerolls,
    Seal,
    Unseal,
    next_turn,
)
from engine.orion_trail.state import Step
from engine.orion_trail.stock import GOODS, NOTHING
from engine.orion_trail.view import View
from render.language import tr
from render.orion_trail import words
from render.presenter import ORDERS_PAGE
from render.screen import Button, Look, Option, Row, Screen, button, menu, option, page
from render.text import count, lines, listed, plain

CREW_PAGE = f"{ORDERS_PAGE}-crew"
BOOSTS = {
    Policy.AUTO: "Boost when it seems wise",
    Policy.ALWAYS: "Always boost",
    Policy.NEVER: "Never boost",
}
REROLLS = {
    Rerolls.AUTO: "Reroll when it seems wise",
    Rerolls.BAD: "Reroll every bad result",
    Rerolls.SETTLERS: "Reroll only to save a settler",
    Rerolls.NEVER: "Never reroll",
}
TRADES = {
    Policy.AUTO: "Trade when it seems wise",
    Policy.ALWAYS: "Accept every trade",
    Policy.NEVER: "Decline every trade",
}
AUTO_SHOPPING = "Buy what seems wise"
AUTO_CREW = "Take the card that seems best"


def _distance(steps: int, dock: bool) -> str:
    if not steps:
        return "Fly as far as seems wise"
    far = "at full speed" if steps == MOST_STEPS else f"up to {count(steps, 'step')}"
    return f"Fly {far}" + (", but stop at a station" if dock else "")


def _settings(orders: Orders) -> list[str]:
    shopping = AUTO_SHOPPING
    if orders.shopping is not None:
        levels = orders.shopping
        shopping = f"Stock up to {words.amounts(levels)}" if levels else "Buy nothing"
    ranking = ", then ".join(f"#{card}" for card in orders.ranking)
    return [
        BOOSTS[orders.boost],
        _distance(orders.steps, orders.dock),
        REROLLS[orders.reroll],
        TRADES[orders.trades],
        shopping,
        f"Take crew card {ranking}" if ranking else AUTO_CREW,
    ]


def _sealable(view: View) -> tuple[int, ...]:
    if view.step is Step.OVER or view.me.removed or view.me.position == view.options.orion:
        return ()
    if view.step is Step.FLOWN:
        return tuple(card for card in view.hand if card != view.me.played)
    played = view.me.played or view.chosen
    return (played,) if played else view.hand


def _armed(view: View, orders: Orders) -> bool:
    """Say whether the orders will fly the coming turn."""
    turn = next_turn(view)
    if orders.sealed == turn:
        return orders.card in _sealable(view)
    return orders.fly(turn)


def offers(view: View, orders: Orders) -> list[Button]:
    """Offer to seal the coming turn, or to take it back."""
    cards = _sealable(view)
    if not cards:
        return []
    if _armed(view, orders):
        return [button("Fly this turn myself", Unseal())]
    if view.moving:
        return [button("Finish my turn for me", Seal(cards[0]))]
    if view.step is Step.FLOWN:
        name = view.pack.crew_card[cards[0]].name
        return [button(tr("Seal next round: {card}", card=name), Seal(cards[0]))]
    if len(cards) == 1:
        return [button("Seal my whole turn", Seal(cards[0]), Look.GO)]
    return [button(f"Seal turn: {view.pack.crew_card[card].name}", Seal(card)) for card in cards]


def _saves_no_visit(view: View, orders: Orders) -> bool:
    """With overlap, a player who is there to choose a card can fly it in the same visit."""
    return view.options.overlap and view.step is Step.CHOOSE and not _armed(view, orders)


def offers_in_play(view: View, orders: Orders) -> list[Button]:
    return [] if _saves_no_visit(view, orders) else offers(view, orders)


def offer_in_words(view: View, orders: Orders) -> str:
    """Explain the offer that comes with the choice of a crew card."""
    if _saves_no_visit(view, orders):
        return ""
    if not _armed(view, orders):
        return "-# Seal your turn, and your orders fly it so that nobody waits for you."
    return f"-# {_status(view, orders)}"


def _status(view: View, orders: Orders) -> str:
    if not _armed(view, orders):
        later = " They resume next round." if orders.every_turn else ""
        return f"Your turn is not sealed, so you will be asked at each step.{later}"
    if orders.sealed == next_turn(view):
        name = plain(view.pack.crew_card[orders.card].name)
        return f"Your round {orders.sealed} turn is sealed with {name}."
    return "Your orders fly every turn. You only choose the card."


def page_of(view: View, orders: Orders, name: str) -> Screen:
    if name == CREW_PAGE:
        return _crew_page(view, orders)
    text = lines(
        "**Standing orders** are private, and fly a sealed turn while you are away.",
        *(f"- {setting}" for setting in _settings(orders)),
        f"**{_status(view, orders)}**",
        "-# They ask you before taking a chance with your last settler.",
    )
    every = "Stop flying every turn" if orders.every_turn else "Fly every turn"
    buttons = [
        *offers(view, orders),
        button(every, EveryTurn(not orders.every_turn)),
        button("Rank crew cards…", page(CREW_PAGE)),
        button("Clear orders", ClearOrders()),
    ]
    distances = [(0, False), (MOST_STEPS, True), *((n, False) for n in range(MOST_STEPS, 0, -1))]
    flying = [option(said, OrderBoost(policy)) for policy, said in BOOSTS.items()]
    flying += [option(_distance(*far), OrderSteps(*far)) for far in distances]
    events = [option(said, OrderReroll(when)) for when, said in REROLLS.items()]
    events += [option(said, OrderTrades(policy)) for policy, said in TRADES.items()]
    rows: list[Row] = [
        buttons,
        *menu("Boost and distance…", flying),
        *menu("Rerolls and trades…", events),
        *menu("What to buy at stations…", _shopping(view, orders)),
    ]
    return Screen(text, rows=rows)


def _shopping(view: View, orders: Orders) -> list[Option]:
    room = view.me.capacity
    levels = (orders.shopping or NOTHING).plus(NOTHING, room)
    wishes = {NOTHING: "Buy nothing"}
    for good in GOODS:
        for level in range(room[good] + 1):
            if level != levels[good]:
                said = f"Stock up to {words.amount(level, good)}" if level else f"Buy no {good}"
                wishes.setdefault(levels.changed(good, level - levels[good]), said)
    return [
        option(AUTO_SHOPPING, AutoShopping()),
        *(
            option(said, OrderShopping(s.settlers, s.fuel, s.supplies))
            for s, said in wishes.items()
        ),
    ]


def _crew_page(view: View, orders: Orders) -> Screen:
    cards = view.pack.crew_card
    ranked = listed([plain(cards[card].name) for card in orders.ranking], "and then")
    text = lines(
        "**Rank the crew cards that you want.** Your orders take the first of them that your "
        "planning reaches, and ask you if it reaches none.",
        f"So far: {ranked}." if ranked else "",
    )
    options = [
        option(
            f"#{card} {cards[card].name}",
            OrderCrew((*orders.ranking, card)),
            words.talents(cards[card]) + (", in the line" if card in view.line else ""),
            words.SYMBOLS[cards[card].symbol],
        )
        for card in dict.fromkeys((*view.line, *cards))
        if card not in orders.ranking
    ]
    rows: list[Row] = [*menu("Add your next choice…", options), [button(AUTO_CREW, OrderCrew(()))]]
    return Screen(text, rows=rows)
