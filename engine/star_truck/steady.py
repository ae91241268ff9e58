"""The steady captain: sound habits and no long plans. It also makes the suggested move."""

from collections.abc import Collection
from functools import lru_cache

from engine.notation import Action
from engine.star_truck import navigation
from engine.star_truck.actions import (
    Abandon,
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
from engine.star_truck.pack import Pack, Seal, WorkOrder
from engine.star_truck.state import CARGO_LIMIT, MEMBERSHIP_FEE, PERMIT_PRICE, PERMIT_REFUND, Step
from engine.star_truck.view import View

RESERVE = 150
"""Credits kept back for dock charges and bills."""
DRAWS_A_ROUND = 0.6
ROUNDS_TO_DELIVER = 3
PERMIT_COST = PERMIT_PRICE - PERMIT_REFUND
"""What buying a permit takes off a captain's wealth."""

ROLL, STAY = Roll(), Stay()


def open_jobs(view: View, permits: Collection[str], member: bool) -> list[WorkOrder]:
    """Return the work orders in the whole deck that such a captain could take."""
    union = view.options.union
    return [job for job in view.pack.work_orders if not unmet(job, permits, member, union)]


def unlocked_by(view: View, permit: str) -> list[WorkOrder]:
    """Return the work orders that the seat can take with this permit, and not without."""
    me = view.me
    return [j for j in open_jobs(view, {*me.permits, permit}, me.member) if permit in j.permits]


@lru_cache(maxsize=1024)
def _pay_by_permit(pack: Pack, held: tuple[str, ...], member: bool, union: bool) -> dict[str, int]:
    """Add up the pay of the work orders that each permit unlocks, in one pass of the deck."""
    pays = dict.fromkeys(pack.permits, 0)
    for job in pack.work_orders:
        missing = [permit for permit in job.permits if permit not in held]
        if len(missing) < 2 and not unmet(job, job.permits, member, union):
            for permit in missing or job.permits:
                pays[permit] += job.pay
    return pays


def _passes_to_come(view: View) -> float:
    """Estimate how often the seat will draw any one card, with time left to deliver it."""
    rounds = max(0, navigation.rounds_ahead(view) - ROUNDS_TO_DELIVER)
    return DRAWS_A_ROUND * rounds / len(view.pack.cards)


def _permit_worths(view: View) -> dict[str, float]:
    me, passes = view.me, _passes_to_come(view)
    pays = _pay_by_permit(view.pack, me.permits, me.member, view.options.union)
    worths = {permit: passes * pay for permit, pay in pays.items()}
    for job in view.cargo.values():
        missing = [permit for permit in job.permits if permit not in me.permits]
        if len(missing) < 2 and not unmet(job, job.permits, me.member, view.options.union):
            for permit in missing or job.permits:
                worths[permit] += job.pay
    return worths


def permit_worth(view: View, permit: str) -> float:
    """Estimate what holding a permit earns in the rest of the game, cargo aboard included."""
    return _permit_worths(view)[permit]


def dearest_charge(view: View) -> int:
    return max([job.dock for job in view.cargo.values()], default=0)


def permit_to_buy(view: View) -> str | None:
    spare = view.me.credits - PERMIT_PRICE
    if spare < RESERVE or spare < dearest_charge(view):
        return None
    on_sale = [action.permit for action in view.legal if isinstance(action, Buy)]
    if not on_sale:
        return None
    worths = _permit_worths(view)
    best = max(on_sale, key=worths.__getitem__)
    return best if worths[best] > PERMIT_COST else None


def wants_to_join(view: View) -> bool:
    aboard = view.cargo.values()
    if any(job.seal is Seal.DENIED for job in aboard):
        return False
    inside, outside = (
        sum(job.pay for job in open_jobs(view, view.me.permits, member)) for member in (True, False)
    )
    saved = sum(job.pay for job in aboard if job.seal is Seal.UNION)
    return saved + _passes_to_come(view) * (inside - outside) > MEMBERSHIP_FEE


def helm(view: View) -> Action:
    """Stay docked for another card while there is nothing to deliver, and otherwise fly."""
    if ROLL not in view.legal:
        return STAY
    idle = view.planet is not None and not navigation.payable(view)
    return STAY if idle and STAY in view.legal else ROLL


def decide(view: View) -> Action:
    match view.step:
        case Step.MINISTRY:
            if permit := permit_to_buy(view):
                return Buy(permit)
            return way_out(view) or (Draw() if view.planet else helm(view))
        case Step.MOVE:
            return Move(view.pack.board.names[navigation.best_square(view)])
        case Step.HELM:
            return helm(view)
        case Step.OFFER:
            return Accept()
        case Step.UNION:
            return Union(wants_to_join(view))
        case Step.BILL:
            return Sell(min(view.me.permits, key=_permit_worths(view).__getitem__))
        case Step.DOCK:
            return _raise_dock_charge(view)
        case _:
            return view.legal[0]


def way_out(view: View) -> Action | None:
    """Return the sale or the abandonment that frees a truck which can deliver nothing."""
    me = view.me
    stuck = {c: job for c, job in view.cargo.items() if me.credits < job.dock or view.unmet(job)}
    if not stuck:
        return None
    pays = navigation.payable(view)
    if not pays:
        for job in stuck.values():
            if not view.unmet(job) and (permit := _permit_to_sell_for(view, [job])):
                return Sell(permit)
    # A hopeless cargo goes only once it is in the way: of new work, or of a fee on its planet.
    for card, job in sorted(stuck.items(), key=lambda held: held[1].pay):
        if Abandon(card) in view.legal and (view.unmet(job) or not pays):
            fee_there = navigation.landing(view, job.to).pay
            if len(view.cargo) >= CARGO_LIMIT or (fee_there and job.to not in pays):
                return Abandon(card)
    return None


def _permit_to_sell_for(view: View, jobs: list[WorkOrder]) -> str | None:
    """Return the permit to sell toward these jobs' first dock charge, if they are worth it."""
    me, worths = view.me, _permit_worths(view)
    spare = [p for p in me.permits if all(p not in job.permits for job in jobs)]
    spare = [permit for permit in spare if Sell(permit) in view.legal]
    if not spare or me.credits + PERMIT_REFUND * len(spare) < min(job.dock for job in jobs):
        return None
    least = min(spare, key=worths.__getitem__)
    # However much a permit is worth, selling it costs no more than buying it back.
    return least if min(worths[least], PERMIT_COST) < sum(job.pay for job in jobs) else None


def _raise_dock_charge(view: View) -> Action:
    here = [job for job in view.cargo.values() if job.to == view.planet]
    for jobs in (here, *([job] for job in sorted(here, key=lambda job: -job.pay))):
        if permit := _permit_to_sell_for(view, jobs):
            return Sell(permit)
    return Forfeit()
