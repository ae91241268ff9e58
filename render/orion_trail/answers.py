"""The answers to a panel's question, each as the moves that one press makes."""

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail import foresight
from engine.orion_trail.computers import steady
from engine.orion_trail.orders.instructions import next_turn
from engine.orion_trail.pack import EventCard, Station
from engine.orion_trail.state import Step
from engine.orion_trail.view import View
from render.orion_trail import ranking

Answer = tuple[Action, ...]

IN_MENUS = (a.Buy, a.PickShip, a.PickDifficulty)
MOST_FREE_STEPS = 5


def worthwhile(view: View) -> list[Action]:
    """Return the legal moves, but for a reroll that cannot gain and a card with no round left."""
    if not view.legal or next_turn(view) > view.last_round:
        return []
    if view.step is Step.ROLLED and view.moving and not view.reroll_can_gain:
        return [a.Keep()]
    return list(view.legal)


def sequel(view: View, move: Action) -> View | None:
    """Return the question after a card or a kept roll, if one press can answer that too."""
    if isinstance(move, a.Choose) and view.options.overlap:
        then = foresight.certain(view, move)
        return then if then and tuple(then.legal) == (a.Fly(), a.Boost()) else None
    if isinstance(move, a.Keep):
        then = foresight.certain(view, move)
        return then if then and then.step in (Step.UNDER_WAY, Step.OFFER) else None
    return None


def answers(view: View) -> list[Answer]:
    """List all but the purchases, in an order that says nothing of their worth."""
    if view.step is Step.STOPPED and view.moving and view.places > 1:
        return [(ranking.completed(view, [card]),) for card in view.reach]
    found: list[Answer] = []
    for move in worthwhile(view):
        if then := sequel(view, move):
            found += [(move, second) for second in then.legal]
        elif not isinstance(move, IN_MENUS):
            found.append((move,))
    return found


def fills(view: View) -> list[Answer]:
    """List, for each good on sale, the most of it that can be bought."""
    most = {move.good: move for move in view.legal if isinstance(move, a.Buy)}
    return [(move,) for move in most.values()]


def suggestion(view: View, first: Action) -> Answer:
    """Return the suggested move with those that `steady` would make in the same breath."""
    if then := sequel(view, first):
        return first, steady.decide(then)
    levels = steady.shopping_list(view, view.me.position)
    answer: Answer = (first,)
    while isinstance(answer[-1], a.Buy) and (then := foresight.certain(view, answer[-1])):
        if not (more := steady.purchase(then, levels)):
            break
        view, answer = then, (*answer, more)
    return answer


def _is_free(view: View) -> bool:
    """Say whether the next step can cost nothing, and passes no shop."""
    me, ahead = view.me, view.space(view.me.position + 1)
    shops = me.stock.money and isinstance(view.space(me.position), Station)
    if view.step is not Step.UNDER_WAY or shops or me.stock.settlers == 1:
        return False
    return not isinstance(ahead, EventCard) or not any(
        ahead.effect(result).lose for result, _ in view.chances(ahead, view.crew, view.speed)
    )


def with_free_steps(view: View, answer: Answer) -> Answer:
    """Add each further step that is free however the dice fall, if it is asked about at all."""
    flying = view.moving or view.options.overlap
    if not flying or isinstance(answer[-1], (*IN_MENUS, a.Take, a.Rank, a.Stop)):
        return answer
    views = [sequel(view, answer[0]) or view]
    for _ in range(MOST_FREE_STEPS):
        found = [foresight.outcomes(each, answer[-1]) for each in views]
        asked = (each for some in found for each in some or () if a.Fly() in each.legal)
        views = [*{(each.me, each.steps_left): each for each in asked}.values()]
        if None in found or not views or not all(map(_is_free, views)):
            break
        answer += (a.Fly(),)
    return answer
