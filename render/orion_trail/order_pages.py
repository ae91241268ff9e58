"""Standing orders on the panel: their own pages, and the offers made during play."""

from msgspec.structs import replace

from engine.notation import Action
from engine.orion_trail.orders import instructions as o
from engine.orion_trail.orders.instructions import MOST_STEPS, Orders, Policy, Rerolls, StyleName
from engine.orion_trail.state import Step
from engine.orion_trail.stock import GOODS, NOTHING, Stock
from engine.orion_trail.view import View
from render.language import Phrase, choice, local, tr, trn
from render.order_styles import ALL_ORDERS_PAGE, OrderStyle, styles_page
from render.orion_trail import marks, trail, words
from render.pack_words import pack_text
from render.presenter import ORDERS_PAGE
from render.screen import BoardStyle, Button, Look, Option, Row, Screen, button, menu, option, page
from render.wording import lines, paragraphs

CREW_PAGE = f"{ORDERS_PAGE}-crew"
LOOK_AHEAD = 3
EXPLAINED_ROUNDS = 2
STYLES = {
    StyleName.PILOT: (Phrase("Pilot"), Phrase("you decide everything.")),
    StyleName.WAGON_MASTER: (
        Phrase("Wagon master"),
        Phrase("you choose each crew card, and your orders fly it."),
    ),
    StyleName.SETTLER: (Phrase("Settler"), Phrase("plays every turn, as seems wise.")),
    StyleName.TRAILBLAZER: (
        Phrase("Trailblazer"),
        Phrase("plays every turn, and flies every step that it can."),
    ),
}
BOOSTS = {
    Policy.AUTO: Phrase("Boost when it seems wise"),
    Policy.ALWAYS: Phrase("Always boost"),
    Policy.NEVER: Phrase("Never boost"),
}
REROLLS = {
    Rerolls.AUTO: Phrase("Reroll when it seems wise"),
    Rerolls.BAD: Phrase("Reroll every bad result"),
    Rerolls.SETTLERS: Phrase("Reroll only to save a settler"),
    Rerolls.NEVER: Phrase("Never reroll"),
}
TRADES = {
    Policy.AUTO: Phrase("Trade when it seems wise"),
    Policy.ALWAYS: Phrase("Accept every trade"),
    Policy.NEVER: Phrase("Decline every trade"),
}
AUTO_SHOPPING = Phrase("Buy what seems wise")
AUTO_CREW = Phrase("Take the card that seems best")


def _distance(steps: int, dock: bool) -> str:
    if not steps:
        return tr("Fly as far as seems wise")
    if steps == MOST_STEPS:
        return tr("Fly every step, but stop at a station") if dock else tr("Fly every step")
    if dock:
        return trn(
            "Fly up to {n} step, but stop at a station",
            "Fly up to {n} steps, but stop at a station",
            steps,
        )
    return trn("Fly up to {n} step", "Fly up to {n} steps", steps)


def _stock_up(levels: Stock) -> str:
    return tr("Stock up to {goods}", goods=words.amounts(levels)) if levels else tr("Buy nothing")


def _settings(orders: Orders) -> list[str]:
    ranking = ", ".join(f"#{card}" for card in orders.ranking)
    return [
        BOOSTS[orders.boost](),
        _distance(orders.steps, orders.dock),
        REROLLS[orders.reroll](),
        TRADES[orders.trades](),
        AUTO_SHOPPING() if orders.shopping is None else _stock_up(orders.shopping),
        tr("Take crew cards in this order: {cards}", cards=ranking) if ranking else AUTO_CREW(),
    ]


def _unusual(orders: Orders) -> list[str]:
    return [setting for setting in _settings(orders) if setting not in _settings(Orders())]


def _armed(view: View, orders: Orders) -> bool:
    """Say whether the orders will fly the coming turn."""
    turn = o.next_turn(view)
    if orders.sealed == turn:
        return orders.card in o.sealable(view)
    return orders.fly(turn)


def offers(view: View, orders: Orders) -> list[Button]:
    """Offer to seal the coming turn, or to take it back."""
    cards = o.sealable(view)
    if not cards:
        return []
    if _armed(view, orders):
        return [button(tr("Fly round {round} myself", round=o.next_turn(view)), o.Unseal())]
    if view.moving:
        return [button(tr("Finish my turn for me"), o.Seal(cards[0]))]
    if view.step is Step.FLOWN:
        name = words.crew_name(view.pack, cards[0])
        return [button(tr("Seal next round: {card}", card=name), o.Seal(cards[0]))]
    if view.options.overlap:  # nobody is waited for, so a seal is flown at once
        return [
            button(tr("Autoplay now: {card}", card=words.crew_name(view.pack, card)), o.Seal(card))
            for card in cards
        ]
    if len(cards) == 1:
        return [button(tr("Seal my whole turn"), o.Seal(cards[0]), Look.GO)]
    return [
        button(tr("Seal turn: {card}", card=words.crew_name(view.pack, card)), o.Seal(card))
        for card in cards
    ]


def road(view: View, orders: Orders, style: BoardStyle) -> str:
    """Show the steps ahead wherever a seal would choose the card."""
    unplayed = view.step is Step.FLOWN or not (view.me.played or view.chosen)
    chooses = unplayed and o.sealable(view) and not _armed(view, orders)
    return trail.ahead(view, style, LOOK_AHEAD) if chooses else ""


def _saves_no_visit(view: View, orders: Orders) -> bool:
    """With overlap, a player who is there to choose a card can fly it in the same visit."""
    return view.options.overlap and view.step is Step.CHOOSE and not _armed(view, orders)


def offers_in_play(view: View, orders: Orders) -> list[Button]:
    return [] if view.moving or _saves_no_visit(view, orders) else offers(view, orders)


def offer_in_words(view: View, orders: Orders) -> str:
    """Explain the offer that comes with the choice of a crew card."""
    if _saves_no_visit(view, orders):
        return ""
    if not _armed(view, orders):
        new = view.round <= EXPLAINED_ROUNDS
        return tr("-# A sealed turn flies itself.") if new else ""
    return f"-# {_status(view, orders)}"


def _status(view: View, orders: Orders) -> str:
    if not _armed(view, orders):
        if orders.every_turn:
            return tr(
                "You fly round {round} yourself. Then your orders resume.", round=o.next_turn(view)
            )
        return tr("Round {round} is not sealed: you fly it.", round=o.next_turn(view))
    if orders.sealed == o.next_turn(view):
        card = words.crew_text(view.pack, orders.card)
        return tr("Your round {round} turn is sealed with {card}.", round=orders.sealed, card=card)
    if orders.autoplay:
        return tr("Your orders play every turn, and choose the cards too.")
    return tr("Your orders fly each turn once you have chosen its card.")


def page_of_order(instruction: Action) -> str:
    return ORDERS_PAGE if isinstance(instruction, o.Style) else ALL_ORDERS_PAGE


def _styles_page(view: View, orders: Orders) -> Screen:
    standing = replace(orders, card=0, sealed=0, halted=0, ranking=())
    styles = [
        OrderStyle(o.Style(name), *said, o.STYLES[name] == standing, o.STYLES[name] != standing)
        for name, said in STYLES.items()
    ]
    if not any(style.in_force for style in styles):
        return styles_page(styles, [_status(view, orders), *_unusual(orders)])
    this_turn_differs = o.next_turn(view) in (orders.sealed, orders.every_turn and orders.halted)
    return styles_page(styles, [_status(view, orders)] if this_turn_differs else [])


def page_of(view: View, orders: Orders, style: BoardStyle, name: str) -> Screen:
    if not o.sealable(view):
        return Screen(tr("You have no turn left for standing orders to fly."))
    if name == ORDERS_PAGE:
        return _styles_page(view, orders)
    if name == CREW_PAGE:
        return _crew_page(view, orders)
    text = paragraphs(
        lines(
            tr("**Standing orders** are private. Unless set here, they make the suggested moves."),
            *(f"- {setting}" for setting in _unusual(orders)),
        ),
        lines(
            f"**{_status(view, orders)}**",
            "" if orders.every_turn else tr("-# **Autoplay every turn** chooses your cards too."),
        ),
        road(view, orders, style),
    )

    def options(*wishes: tuple[str, Action]) -> list[Option]:
        return [
            option(said, wish) for said, wish in wishes if o.amend(view, orders, wish) != orders
        ]

    buttons = offers(view, orders)
    if not orders.autoplay:
        buttons.append(button(tr("Autoplay every turn"), o.EveryTurn(True)))
    if orders.every_turn:
        buttons.append(button(tr("Stop autoplay"), o.EveryTurn(False)))
    if replace(orders, halted=0) != Orders():
        buttons.append(button(tr("Clear orders"), o.ClearOrders()))
    distances = [(0, False), (MOST_STEPS, True), *((n, False) for n in range(MOST_STEPS, 0, -1))]
    boosts = [(said(), o.OrderBoost(policy)) for policy, said in BOOSTS.items()]
    steps = [(_distance(*far), o.OrderSteps(*far)) for far in distances]
    rerolls = [(said(), o.OrderReroll(when)) for when, said in REROLLS.items()]
    trades = [(said(), o.OrderTrades(policy)) for policy, said in TRADES.items()]
    crew = option(tr("Rank crew cards…"), page(CREW_PAGE))
    rows: list[Row] = [
        buttons,
        *menu(tr("Boost and distance…"), options(*boosts, *steps)),
        *menu(tr("Rerolls and trades…"), options(*rerolls, *trades)),
        *menu(tr("New crew and shopping…"), [crew, *options(*_shopping(view, orders))]),
    ]
    return Screen(text, rows=rows)


def _shopping(view: View, orders: Orders) -> list[tuple[str, Action]]:
    room = view.me.capacity
    levels = (orders.shopping or NOTHING).plus(NOTHING, room)
    wishes = {NOTHING: _stock_up(NOTHING)}
    for good in GOODS:
        for level in range(room[good] + 1):
            if level != levels[good]:
                none = tr("Leave out {goods}", goods=choice(good))
                said = _stock_up(NOTHING.changed(good, level)) if level else none
                wishes.setdefault(levels.changed(good, level - levels[good]), said)
    return [
        (AUTO_SHOPPING(), o.AutoShopping()),
        *((said, o.OrderShopping(s.settlers, s.fuel, s.supplies)) for s, said in wishes.items()),
    ]


def _crew_page(view: View, orders: Orders) -> Screen:
    cards = view.pack.crew_card
    ranked = ", ".join(pack_text(view.pack, cards[card].name) for card in orders.ranking)
    text = lines(
        tr(
            "**Rank the crew cards that you want.** Your orders take the first of them that your "
            "planning reaches."
        ),
        tr("So far: {cards}.", cards=ranked) if ranked else "",
    )
    options = [
        option(
            f"#{card} {local(view.pack, cards[card].name)}",
            o.OrderCrew((*orders.ranking, card)),
            tr("In the line: {talents}", talents=talents) if card in view.line else talents,
            marks.SYMBOLS[cards[card].symbol],
        )
        for card in dict.fromkeys((*view.line, *cards))
        if card not in orders.ranking
        for talents in [words.talents(cards[card])]
    ]
    reset = [[button(AUTO_CREW(), o.OrderCrew(()))]] if orders.ranking else []
    return Screen(text, rows=[*menu(tr("Add your next choice…"), options), *reset])
