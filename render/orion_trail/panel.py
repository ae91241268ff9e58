"""A player's private panel: the crew cards, and the choice in front of them."""

from engine.notation import Action
from engine.orion_trail.actions import Buy, Choose, PickDifficulty, PickShip, Rank, Take
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.pack import Station
from engine.orion_trail.state import Step
from engine.orion_trail.stock import ONE_FUEL, STARTING_STOCK
from engine.orion_trail.view import View
from render.language import tr
from render.orion_trail import board, forecast, order_pages, ranking, words
from render.presenter import ORDERS_PAGE, Sight
from render.screen import (
    BoardStyle,
    Button,
    Look,
    Note,
    Row,
    Screen,
    button,
    button_rows,
    menu,
    option,
)
from render.text import count, lines, listed, paragraphs, plain

TrailSight = Sight[View, Orders]


def hand(view: View) -> Screen:
    if not view.me.racing:
        return Screen("Your crew has gone ashore, and you have no more cards to play.")
    cards = [view.pack.crew_card[card] for card in view.hand]
    text = lines(
        "**Your crew cards**",
        *(
            lines(words.crew(c, BoardStyle.TEXT), f"-# {plain(c.flavour)}" if c.flavour else "")
            for c in cards
        ),
    )
    playable = [_button(view, move, None) for move in view.legal if isinstance(move, Choose)]
    return Screen(text, rows=button_rows(playable))


def panel(sight: TrailSight, name: str) -> Screen:
    view, me = sight.view, sight.view.me
    if name.startswith(ORDERS_PAGE):
        return order_pages.page_of(view, sight.orders, name)
    if name.startswith(ranking.RANK_PAGE) and (asked := ranking.page_of(view, sight.style, name)):
        return asked
    text = _question(sight) if view.legal else _waiting(view)
    screen = Screen(text, rows=_controls(sight))
    if not me.removed:
        cards = (words.crew(view.pack.crew_card[card], sight.style) for card in view.hand)
        title = f"Your {me.hull.capitalize()} · step {me.position} of {view.options.orion}"
        hold = words.hold(me.stock, me.capacity, sight.style)
        screen.notes.append(Note(title, lines(hold, *(cards if me.racing else ()))))
    return screen


def _button(view: View, action: Action, suggested: Action | None) -> Button:
    look = Look.SUGGESTED if action == suggested else Look.PLAIN
    emoji = None
    if isinstance(action, Choose | Take):
        emoji = words.SYMBOLS[view.pack.crew_card[action.card].symbol]
    elif isinstance(action, Rank) and action.cards:
        emoji = words.SYMBOLS[view.pack.crew_card[action.cards[0]].symbol]
    return button(words.label(view, action), action, look, emoji)


def _controls(sight: TrailSight) -> list[Row]:
    view, suggested = sight.view, sight.suggested
    others = [action for action in view.legal if action != suggested]
    if view.places > 1:
        others = [action for action in others if not isinstance(action, Rank)]
    purchases = [action for action in others if isinstance(action, Buy)]
    fittings = [action for action in others if isinstance(action, PickShip | PickDifficulty)]
    moves = [suggested] if suggested else []
    moves += (a for a in others if not isinstance(a, Buy | PickShip | PickDifficulty))
    rows: list[Row] = [
        [_button(view, action, suggested) for action in moves],
        *ranking.own_ranking(view),
        *menu("Buy…", (option(words.label(view, buy), buy) for buy in purchases)),
        *menu(
            "Change ship or difficulty…",
            (
                option(words.label(view, a), a, f"It {words.hull(a.hull)}")
                if isinstance(a, PickShip)
                else option(words.label(view, a), a)
                for a in fittings
            ),
        ),
        order_pages.offers_in_play(view, sight.orders),
    ]
    return [row for row in rows if row]


def _waiting(view: View) -> str:
    me = view.me
    if view.step is Step.OVER or me.removed:
        return ""
    if me.arrival:
        points = count(me.score(view.round).total, "point")
        return f"**You have reached Orion** with {points} so far, and gain 1 each round."
    if view.step is Step.FLOWN:
        if me.position == view.options.orion:
            return tr("**You have reached Orion!** You learn your place when everyone has flown.")
        return tr(
            "**You have flown.** Your flight stays secret until everyone has, and then you get "
            "your new card."
        )
    return f"**You are playing {plain(view.crew.name)}**, and fly when the lower numbers have."


def _question(sight: TrailSight) -> str:
    view = sight.view
    if not view.moving:
        return _choice(view, sight.orders)
    stock = view.me.stock
    match view.step:
        case Step.START:
            return lines(
                f"**Your move: up to {count(view.speed, 'step')}** with {plain(view.crew.name)}.",
                _market(view),
                forecast.next_step(view),
                _peril(view),
            )
        case Step.UNDER_WAY:
            here = view.space(view.me.position)
            return lines(
                f"**Fly on, or stop?** You have {count(view.steps_left, 'step')} left.",
                f"Stop here to trade: {board.prices(here)}." if isinstance(here, Station) else "",
                forecast.next_step(view),
                _peril(view),
            )
        case Step.ROLLED:
            return lines(
                f"**{plain(view.event.name)}: you rolled {view.roll}, {view.result}.**",
                _flavour(view),
                f"Keep it: {forecast.consequence(view.effect, stock)}.",
                f"Or reroll for 1 of your {stock.fuel} fuel:",
                forecast.table(view, view.event, view.speed, stock.less(ONE_FUEL)),
            )
        case Step.OFFER:
            pay, gain = words.amounts(view.effect.pay), words.amounts(view.effect.gain)
            return lines(f"**{plain(view.event.name)}: trade {pay} for {gain}?**", _flavour(view))
        case _ if view.options.overlap:
            return lines(_market(view), ranking.question(view, sight.style))
        case _:
            return lines(
                _market(view),
                "**Take a new crew card** to end your turn.",
                board.crew_line(view, sight.style, view.crew.planning),
                forecast.ahead(view),
            )


def _flavour(view: View) -> str:
    return f"*{text}*" if (text := plain(view.effect.text)) else ""


def _market(view: View) -> str:
    station = view.market
    return f"{plain(station.name)} sells: {board.prices(station)}." if station else ""


def _peril(view: View) -> str:
    me = view.me
    faces = view.doom(view.space(me.position + 1), view.crew, view.speed, me.stock)
    return f"**Warning: {faces} in 6 rolls there kill your last settler.**" if faces else ""


def _choice(view: View, orders: Orders) -> str:
    me, cards = view.me, view.pack.crew_card
    when = "this round" if view.step is Step.CHOOSE else "next round"
    if view.options.overlap:
        ask = tr("**Choose your crew card, and fly.** The choice is final.")
    elif view.chosen:
        ask = f"**You chose {plain(cards[view.chosen].name)}.** Change it until all have chosen."
    else:
        ask = f"**Choose your crew card for {when}**, in secret."
    fitted = (
        f"You have the **{me.hull.capitalize()}**, which {words.hull(me.hull)}, on "
        f"**{me.difficulty}** ({STARTING_STOCK[me.difficulty].money} money)."
    )
    if any(isinstance(action, PickShip | PickDifficulty) for action in view.legal):
        fitted += " Make any change before you choose a card."
    ahead = view.space(me.position + 1)
    perils = (
        f"**Warning:** with {plain(cards[card].name)}, {faces} in 6 rolls on your first step "
        "kill your last settler."
        for card in view.hand
        if (faces := view.doom(ahead, cards[card], cards[card].speed, me.stock))
    )
    next_crew = listed([plain(cards[card].name) for card in view.line[:3]])
    return paragraphs(
        fitted if view.setting_up else "",
        lines(ask, *perils),
        lines(
            f"-# **Ahead:** {forecast.road(view, 0, forecast.LOOK_AHEAD)}",
            f"-# **Next in the crew line:** {next_crew}",
            order_pages.offer_in_words(view, orders),
        ),
    )
