"""The expert captain: it plans its permits and its route, with an eye on the end of the game."""

from engine.notation import Action
from engine.star_truck.actions import Accept, Buy, Draw, Launch, Move, Reject, Sell, Union
from engine.star_truck.computers import (
    expert_permits,
    expert_route,
    navigation,
    risks,
    rivals,
    steady,
)
from engine.star_truck.computers.steady import ROLL, STAY
from engine.star_truck.state import Step
from engine.star_truck.view import View


def decide(view: View) -> Action:
    match view.step:
        case Step.MINISTRY:
            if permit := expert_permits.permit_to_buy(view):
                return Buy(permit)
            dump = steady.way_out(view) or expert_route.cargo_to_dump(view)
            return dump or (Draw() if view.planet else _helm(view))
        case Step.MOVE:
            square = expert_route.Route(view).best(navigation.reachable(view))
            return Move(view.pack.board.names[square])
        case Step.OFFER:
            return Accept() if expert_route.worth_loading(view) else Reject()
        case Step.CHOICE:
            return risks.best_choice(view)
        case Step.CALL:
            return rivals.best_on_the_table(view)
        case Step.HELM:
            return _helm(view)
        case Step.UNION:
            gain = expert_permits.gain_from_joining(view)
            return Union(gain > 0 and not steady.lost_by_joining(view))
        case Step.BILL:
            return Sell(expert_permits.least_missed(view))
        case Step.SETUP:
            launches = [action for action in view.legal if isinstance(action, Launch)]
            return max(launches, key=lambda launch: reach_from(view, launch.planet))
        case _:
            return steady.decide(view)


def reach_from(view: View, planet: str) -> float:
    """Return the mean chance that one roll from this planet can dock at any given planet."""
    pack = view.pack
    gaps = [pack.board.distance(pack.square_of[planet], other) for other in pack.planet_at]
    return sum(map(navigation.dock_odds, gaps)) / len(gaps)


def _helm(view: View) -> Action:
    if ROLL not in view.legal or STAY not in view.legal:
        return steady.helm(view)
    return ROLL if not view.planet or expert_route.worth_rolling(view) else STAY
