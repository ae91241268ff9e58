"""The steady captain: sound habits and no long plans. It also makes the suggested move."""

from collections.abc import Collection

from engine.notation import Action
from engine.star_truck import navigation
from engine.star_truck.actions import (
    Accept,
    Buy,
    Draw,
    Forfeit,
    Move,
    Roll,
    Sell,
    Stay,
    Union,
)
from engine.star_truck.jobs import unmet
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import MEMBERSHIP_FEE, PERMIT_PRICE, PERMIT_REFUND, Step
from engine.star_truck.view import View

RESERVE = 150
"""Credits kept back for dock charges and bills."""
DRAWS_A_ROUND = 0.6
ROUNDS_TO_DELIVER = 3


def open_jobs(view: View, permits: Collection[str], member: bool) -> list[WorkOrder]:
    """Return the work orders in the whole deck that such a captain could take."""
    union = view.options.union
    return [job for job in view.pack.work_orders if not unmet(job, permits, member, union)]


def unlocked_by(view: View, permit: str) -> list[WorkOrder]:
    """Return the work orders that the seat can take with this permit, and not without."""
    me, union = view.me, view.options.union
    permits = {*me.permits, permit}
    return [
        job
        for job in view.pack.work_orders
        if permit in job.permits and not unmet(job, permits, me.member, union)
    ]


def _worth(view: View, jobs: list[WorkOrder]) -> float:
    """Estimate what being able to take these jobs earns in the rest of the game."""
    draws = DRAWS_A_ROUND * max(0, view.rounds_left - ROUNDS_TO_DELIVER)
    return draws * sum(job.pay for job in jobs) / len(view.pack.cards)


def permit_worth(view: View, permit: str) -> float:
    aboard = sum(job.pay for job in view.cargo.values() if permit in job.permits)
    return aboard + _worth(view, unlocked_by(view, permit))


def permit_to_buy(view: View) -> str | None:
    if view.me.credits < PERMIT_PRICE + RESERVE:
        return None
    worth = {a.permit: permit_worth(view, a.permit) for a in view.legal if isinstance(a, Buy)}
    best = max(worth, key=worth.__getitem__, default=None)
    return best if best and worth[best] > PERMIT_PRICE - PERMIT_REFUND else None


def wants_to_join(view: View) -> bool:
    if any(unmet(job, view.me.permits, True, True) for job in view.cargo.values()):
        return False
    inside, outside = (_worth(view, open_jobs(view, view.me.permits, m)) for m in (True, False))
    return inside - outside > MEMBERSHIP_FEE


def helm(view: View) -> Action:
    """Stay docked for another card while there is nothing to deliver, and otherwise fly."""
    idle = view.planet is not None and not navigation.payable(view)
    return Stay() if Roll() not in view.legal or (idle and Stay() in view.legal) else Roll()


def decide(view: View) -> Action:
    match view.step:
        case Step.MINISTRY:
            if permit := permit_to_buy(view):
                return Buy(permit)
            return Draw() if view.planet else helm(view)
        case Step.OFFER:
            return Accept()
        case Step.UNION:
            return Union(wants_to_join(view))
        case Step.HELM:
            return helm(view)
        case Step.MOVE:
            square = navigation.toward(view, navigation.best_target(view))
            return Move(view.pack.board.names[square])
        case Step.BILL:
            return Sell(min(view.me.permits, key=lambda permit: permit_worth(view, permit)))
        case Step.DOCK:
            return _raise_dock_charge(view)
        case _:
            return view.legal[0]


def _raise_dock_charge(view: View) -> Action:
    here = [job for job in view.cargo.values() if job.to == view.planet]
    spare = [p for p in view.me.permits if all(p not in job.permits for job in here)]
    least = min(spare, key=lambda permit: permit_worth(view, permit), default=None)
    if least is None or permit_worth(view, least) > sum(job.pay for job in here) + PERMIT_REFUND:
        return Forfeit()
    return Sell(least)
