"""The buttons and menus of a panel. A label says what its move gains or risks."""

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail import foresight
from engine.orion_trail.orders.instructions import EveryTurn, Orders, sealable
from engine.orion_trail.standing import cannot_win
from engine.orion_trail.state import Step
from engine.orion_trail.view import View
from render.language import local, tr
from render.orion_trail import answers, forecast, marks, order_pages, ranking, words
from render.orion_trail.answers import Answer
from render.presenter import Sight
from render.screen import BoardStyle, Button, Look, Row, button, button_rows, menu, option
from render.wording import listed

TrailSight = Sight[View, Orders]
ROLLING = (a.Choose, a.Fly, a.Boost, a.Reroll)
HOME = (EveryTurn(True),)


def _risking(said: str, view: View, move: Action) -> str:
    asks_first = isinstance(move, a.Choose) and not forecast.sets_off(view, move.card)
    if isinstance(move, ROLLING) and not asks_first and (goods := forecast.at_risk(view, move)):
        return tr("{move}, risking {goods}", move=said, goods=goods)
    return said


def _basket(view: View, answer: Answer) -> str:
    assert view.market
    buys = [move for move in answer if isinstance(move, a.Buy)]
    goods = listed([words.amount(buy.amount, buy.good) for buy in buys])
    cost = sum(buy.amount * view.market.price(buy.good) for buy in buys)
    return tr("Buy {goods} for {cost}", goods=goods, cost=cost)


def _after_keeping(cost: str, then: View, move: Action) -> str:
    match move:
        case a.Fly():
            said = tr("{cost}, fly on", cost=cost) if cost else tr("Keep, fly on")
            return _risking(said, then, move)
        case a.Stop():
            return tr("{cost}, stop here", cost=cost) if cost else tr("Keep, stop")
        case a.Decline():
            return tr("Keep, no trade")
    return words.label(then, move)


def _label(view: View, answer: Answer) -> tuple[str, str | None]:
    match answer:
        case (EveryTurn(),):
            return tr("Fly me home"), marks.FINISH
        case (a.Choose(card), a.Boost()):
            return tr("Boost #{card}", card=card), None
        case (a.Choose(card) as move, *_):
            said = _risking(words.label(view, move), view, move)
            return said, marks.SYMBOLS[view.pack.crew_card[card].symbol]
        case (a.Take(card) | a.Rank((card, *_)),):
            crew = view.pack.crew_card[card]
            said = tr(
                "{card}, speed {speed}, planning {planning}",
                card=local(view.pack, crew.name),
                speed=crew.speed,
                planning=crew.planning,
            )
            return said, marks.SYMBOLS[crew.symbol]
        case (a.Keep() as keep, move) if then := foresight.certain(view, keep):
            return _after_keeping(forecast.cost_of_keeping(view), then, move), None
        case (a.Keep(),) if cost := forecast.cost_of_keeping(view):
            return tr("Keep it: {cost}", cost=cost), None
        case (a.Buy(), *_):
            return _basket(view, answer), None
    return _risking(words.label(view, answer[0]), view, answer[0]), None


def card_button(view: View, move: a.Choose) -> Button:
    return button(_label(view, (move,))[0], move)


def may_fly_home(sight: TrailSight) -> bool:
    view = sight.view
    between_flights = not view.moving and bool(sealable(view))
    return between_flights and cannot_win(view, view.me) and not sight.orders.autoplay


def _offered(sight: TrailSight) -> tuple[list[Answer], list[Answer]]:
    """Return the answers that get a button, and those of them that are primary."""
    view, home = sight.view, [HOME] if may_fly_home(sight) else []
    found = [*answers.answers(view), *home]
    if sight.suggested is None:
        return found, []
    if not sight.suggestions:
        found = [*answers.fills(view), *found]
        return found, found
    # With a rival still under way, there is second place to race for.
    alone = home and sum(ship.racing for ship in view.ships) == 1
    best = HOME if alone else answers.suggestion(view, sight.suggested)
    return found if best in found else [best, *found], [best]


def controls(sight: TrailSight) -> list[Row]:
    view, (offered, primary) = sight.view, _offered(sight)

    def button_for(answer: Answer) -> Button:
        label, emoji = _label(view, answer)
        moves = answer if answer == HOME else answers.with_free_steps(view, answer)
        look = Look.SUGGESTED if answer in primary else Look.PLAIN
        return button(label, moves, look, emoji if sight.style is BoardStyle.EMOJI else None)

    purchases = (m for m in view.legal if isinstance(m, a.Buy) and (m,) not in offered)
    fittings = (
        option(words.label(view, move), move, words.hull(move.hull))
        if isinstance(move, a.PickShip)
        else option(words.label(view, move), move)
        for move in view.legal
        if isinstance(move, a.PickShip | a.PickDifficulty)
    )
    seals = [] if HOME in offered else order_pages.offers_in_play(view, sight.orders)
    boosts = [each for each in offered if each[1:] == (a.Boost(),)]
    return [
        *button_rows([button_for(each) for each in offered if each not in boosts]),
        *button_rows([*map(button_for, boosts)]),
        *menu(tr("Buy…"), (option(words.label(view, buy), buy) for buy in purchases)),
        *menu(tr("Change ship or difficulty…"), fittings),
        *button_rows(seals),
    ]


def more(sight: TrailSight) -> list[Row]:
    view = sight.view
    if not view.moving:
        return []
    flying = view.step is not Step.STOPPED
    singles = (move for move in answers.worthwhile(view) if not isinstance(move, answers.IN_MENUS))
    options = (option(_label(view, (move,))[0], move) for move in singles if flying)
    return [
        *menu(tr("Make one move only…"), options),
        *ranking.own_ranking(view),
        *button_rows(order_pages.offers(view, sight.orders)),
    ]
