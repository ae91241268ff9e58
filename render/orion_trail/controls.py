"""The buttons and menus of a panel. A label says what its move gains or risks."""

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.orders.instructions import Orders, next_turn
from engine.orion_trail.state import Step
from engine.orion_trail.view import View
from render.language import local, tr
from render.orion_trail import forecast, marks, order_pages, ranking, words
from render.presenter import Sight
from render.screen import BoardStyle, Button, Look, Row, button, button_rows, menu, option

TrailSight = Sight[View, Orders]
IN_MENUS = (a.Buy, a.PickShip, a.PickDifficulty)
ROLLING = (a.Choose, a.Fly, a.Boost, a.Reroll)


def _label(view: View, action: Action) -> tuple[str, str | None]:
    said = words.label(view, action)
    asks_first = isinstance(action, a.Choose) and not forecast.sets_off(view, action.card)
    if isinstance(action, ROLLING) and not asks_first and (goods := forecast.at_risk(view, action)):
        said = tr("{move}, risking {goods}", move=said, goods=goods)
    match action:
        case a.Choose(card):
            return said, marks.SYMBOLS[view.pack.crew_card[card].symbol]
        case a.Take(card) | a.Rank((card, *_)):
            crew = view.pack.crew_card[card]
            said = tr(
                "{card}, speed {speed}, planning {planning}",
                card=local(view.pack, crew.name),
                speed=crew.speed,
                planning=crew.planning,
            )
            return said, marks.SYMBOLS[crew.symbol]
        case a.Keep() if cost := forecast.cost_of_keeping(view):
            return tr("Keep it: {cost}", cost=cost), None
        case a.Buy(good):
            return said, marks.RESOURCES[good]
    return said, None


def move_button(view: View, action: Action, style: BoardStyle, suggested: bool = False) -> Button:
    label, emoji = _label(view, action)
    look = Look.SUGGESTED if suggested else Look.PLAIN
    return button(label, action, look, emoji if style is BoardStyle.EMOJI else None)


def worthwhile(view: View) -> list[Action]:
    """Return the legal moves, but for a reroll that cannot gain and a card with no round left."""
    if not view.legal or next_turn(view) > view.last_round:
        return []
    if view.step is Step.ROLLED and view.moving and not view.reroll_can_gain:
        return [a.Keep()]
    return list(view.legal)


def _moves(view: View, suggested: Action | None) -> list[Action]:
    """Return the moves that get a button. They keep their places whichever is suggested."""
    if view.step is Step.STOPPED and view.moving and view.places > 1:
        moves: list[Action] = [ranking.completed(view, [card]) for card in view.reach]
    else:
        moves = [move for move in worthwhile(view) if not isinstance(move, IN_MENUS)]
    return moves if suggested is None or suggested in moves else [suggested, *moves]


def controls(sight: TrailSight) -> list[Row]:
    view, suggested = sight.view, sight.suggested
    purchases = (move for move in view.legal if isinstance(move, a.Buy) and move != suggested)
    fittings = (
        option(words.label(view, move), move, words.hull(move.hull))
        if isinstance(move, a.PickShip)
        else option(words.label(view, move), move)
        for move in view.legal
        if isinstance(move, a.PickShip | a.PickDifficulty)
    )
    moves = _moves(view, suggested)
    return [
        *button_rows([move_button(view, move, sight.style, move == suggested) for move in moves]),
        *menu(tr("Buy…"), (option(words.label(view, buy), buy) for buy in purchases)),
        *menu(tr("Change ship or difficulty…"), fittings),
        *button_rows(order_pages.offers_in_play(view, sight.orders)),
    ]


def more(sight: TrailSight) -> list[Row]:
    view = sight.view
    offers = order_pages.offers(view, sight.orders) if view.moving else []
    return [*ranking.own_ranking(view), *button_rows(offers)]
