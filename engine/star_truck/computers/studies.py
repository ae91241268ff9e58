"""Captains with one fixed idea, to measure what the idea is worth in a pack."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck.actions import Accept, Buy, Draw, Move, Reject, Union
from engine.star_truck.computers import expert, navigation, rivals, steady
from engine.star_truck.state import MINISTRY_CARD_LIMIT, Step
from engine.star_truck.view import View


def _expert_without(view: View, shunned: Callable[[Buy], bool]) -> Action:
    if view.step is Step.MINISTRY:
        view = replace(
            view, legal=[a for a in view.legal if not (isinstance(a, Buy) and shunned(a))]
        )
    return expert.decide(view)


def blind(view: View) -> Action:
    """Play as an expert who names rivals without looking at them."""
    return rivals.next_seat(view) if view.step is Step.CALL else expert.decide(view)


def joiner(view: View) -> Action:
    """Play as an expert who keeps a slot free for the union, and always joins."""
    if view.step is Step.UNION:
        return Union(True)
    last_slot = view.options.union and len(view.me.permits) >= MINISTRY_CARD_LIMIT - 1
    return _expert_without(view, lambda _: last_slot)


def loner(view: View) -> Action:
    """Play as an expert who never joins the union."""
    return Union(False) if view.step is Step.UNION else expert.decide(view)


def buyer(view: View, index: int) -> Action:
    """Play as an expert who buys this one of the pack's permits before any other."""
    for permit in view.pack.permits[index : index + 1]:
        if view.round == 1 and Buy(permit) in view.legal:
            return Buy(permit)
    return expert.decide(view)


def shunner(view: View, index: int) -> Action:
    """Play as an expert who never buys this one of the pack's permits."""
    return _expert_without(view, lambda buy: buy.permit in view.pack.permits[index : index + 1])


def parker(view: View) -> Action:
    """Live on one planet: buy nothing, take only its own jobs, and fly only to land there again."""
    match view.step:
        case Step.MINISTRY:
            return Draw() if view.planet else steady.helm(view)
        case Step.OFFER if view.offer:
            return Accept() if view.offer.to == view.planet else Reject()
        case Step.UNION:
            return Union(False)
        case Step.MOVE if view.cargo:
            home = next(iter(view.cargo.values())).to
            return Move(view.pack.board.names[navigation.toward(view, home)])
        case _:
            return steady.decide(view)
