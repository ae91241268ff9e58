"""The steady captain: sound habits, a clean record and no long plans. It is the suggested move."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from operator import sub

from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation, risks, rivals
from engine.star_truck.pack import Pack, Seal, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.terms import with_perks
from engine.star_truck.state import MEMBERSHIP_FEE, PERMIT_PRICE, PERMIT_REFUND, Step
from engine.star_truck.view import View

RESERVE = 150
"""Credits kept back for dock charges and bills."""
DRAWS_A_ROUND = 0.85
ROUNDS_TO_DELIVER = 3
PERMIT_COST = PERMIT_PRICE - PERMIT_REFUND
"""What buying a permit takes off a captain's wealth."""
SAFE_ODDS = 0.6
"""Below this, a rush job with a heavy penalty is a gamble, even if it pays on average."""

ROLL, STAY = a.Roll(), a.Stay()


def open_jobs(view: View, permits: Collection[str], member: bool) -> list[WorkOrder]:
    """Return the work orders in the whole deck that such a captain could take."""
    union = view.options.union
    return [job for job in view.pack.work_orders if not unmet(job, permits, member, union)]


def _decided_by(job: WorkOrder, held: tuple[str, ...], member: bool, union: bool) -> Sequence[str]:
    """Return the permits whose purchase or sale alone would open or close a job."""
    if not job.permits or unmet(job, job.permits, member, union):
        return ()
    missing = [permit for permit in job.permits if permit not in held]
    return () if len(missing) > 1 else missing or job.permits


@lru_cache(maxsize=1024)
def _pay_by_permit(pack: Pack, held: tuple[str, ...], member: bool, union: bool) -> dict[str, int]:
    """Add up what each permit earns in one pass of the deck, by its jobs and by its perk."""
    pays = dict.fromkeys(pack.permits, 0)
    for job in pack.work_orders:
        for permit in _decided_by(job, held, member, union):
            pays[permit] += round(risks.usual_worth(job))
    for permit in {perk.permit for perk in pack.perks}:
        others = [other for other in held if other != permit]
        for job in pack.work_orders:
            if not unmet(job, (*others, permit), member, union):
                both = (with_perks(pack, hand, job) for hand in ((*others, permit), others))
                pays[permit] += round(sub(*map(risks.usual_worth, both)))
    return pays


def _outlook(view: View) -> tuple[float, float]:
    """Estimate how often any one job will be drawn in time, and the odds for one now aboard."""
    rounds = navigation.rounds_ahead(view)
    draws = DRAWS_A_ROUND * max(0, rounds - ROUNDS_TO_DELIVER)
    return draws / len(view.pack.cards), min(1, rounds / ROUNDS_TO_DELIVER)


def permit_worths(view: View) -> dict[str, float]:
    """Estimate what holding each permit earns in the rest of the game, cargo aboard included."""
    me, (passes, in_time) = view.me, _outlook(view)
    pays = _pay_by_permit(view.pack, me.permits, me.member, view.options.union)
    worths = {permit: passes * pay for permit, pay in pays.items()}
    for job in view.cargo.values():
        for permit in _decided_by(job, me.permits, me.member, view.options.union):
            worths[permit] += in_time * job.pay
    return worths


def dearest_charge(view: View) -> int:
    return max([job.dock for job in view.cargo.values()], default=0)


@lru_cache(maxsize=64)
def _bills_waived(pack: Pack) -> Counter[str | None]:
    """Add up, by permit, what the cards that it settles would cost a truck with one cargo."""
    bills = Counter[str | None]()
    cheapest = min(job.pay for job in pack.work_orders)
    for card in pack.events:
        bills[card.unless] += cheapest * card.spoils_cargo - card.credits - card.per_cargo
    return bills


def permit_to_buy(view: View) -> str | None:
    me = view.me
    spare = me.credits - PERMIT_PRICE
    if spare < RESERVE or spare < dearest_charge(view):
        return None
    best, most = None, float(PERMIT_COST)
    passes, waived = _outlook(view)[0], _bills_waived(view.pack)
    for permit, earned in permit_worths(view).items():
        worth = earned + passes * waived[permit]
        if worth > most and permit not in me.permits and a.Buy(permit) in view.legal:
            best, most = permit, worth
    return best


def lost_by_joining(view: View) -> WorkOrder | None:
    """Return a cargo that joining would cost: denied to members, or left short of its charge."""
    credits = view.me.credits
    for job in view.cargo.values():
        if job.seal is Seal.DENIED or credits - MEMBERSHIP_FEE < job.dock <= credits:
            return job
    return None


def wants_to_join(view: View) -> bool:
    if lost_by_joining(view):
        return False
    inside, outside = (
        sum(job.pay for job in open_jobs(view, view.me.permits, member)) for member in (True, False)
    )
    saved = sum(job.pay for job in view.cargo.values() if job.seal is Seal.UNION)
    passes, in_time = _outlook(view)
    return in_time * saved + passes * (inside - outside) > MEMBERSHIP_FEE


def helm(view: View) -> Action:
    """Stay docked for another card while there is nothing to deliver, and otherwise fly."""
    if ROLL not in view.legal:
        return STAY
    idle = view.planet is not None and not navigation.payable(view)
    return STAY if idle and STAY in view.legal else ROLL


def _a_gamble(view: View, job: WorkOrder) -> bool:
    return 2 * job.late > job.pay and risks.odds_on_time(view, job) < SAFE_ODDS


def decide(view: View) -> Action:
    match view.step:
        case Step.MINISTRY:
            if permit := permit_to_buy(view):
                return a.Buy(permit)
            return way_out(view) or (a.Draw() if view.planet else helm(view))
        case Step.MOVE:
            return a.Move(view.pack.board.names[navigation.best_square(view)])
        case Step.HELM:
            return helm(view)
        case Step.OFFER:
            sound = view.offer and not view.offer.fine and not _a_gamble(view, view.offer)
            return a.Accept() if sound and risks.worth_loading(view) else a.Reject()
        case Step.CHOICE:
            return risks.best_choice(view, blameless=True)
        case Step.CALL:
            return rivals.best_paid(view)
        case Step.UNION:
            return a.Union(wants_to_join(view))
        case Step.BILL:
            return a.Sell(min(view.me.permits, key=permit_worths(view).__getitem__))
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
                return a.Sell(permit)
    # A hopeless cargo goes only once it is in the way: of new work, or of a fee on its planet.
    for card, job in sorted(stuck.items(), key=lambda held: held[1].pay):
        if a.Abandon(card) in view.legal and (view.unmet(job) or not pays):
            fee_there = navigation.landing(view, job.to).pay
            if view.free_bays < 1 or (fee_there and job.to not in pays):
                return a.Abandon(card)
    return None


def _permit_to_sell_for(view: View, jobs: list[WorkOrder]) -> str | None:
    """Return the permit to sell toward these jobs' first dock charge, if they are worth it."""
    me, worths = view.me, permit_worths(view)
    spare = [p for p in me.permits if all(p not in job.permits for job in jobs)]
    spare = [permit for permit in spare if a.Sell(permit) in view.legal]
    if not spare or me.credits + PERMIT_REFUND * len(spare) < min(job.dock for job in jobs):
        return None
    least = min(spare, key=worths.__getitem__)
    # However much a permit is worth, selling it costs no more than buying it back.
    return least if min(worths[least], PERMIT_COST) < sum(job.pay for job in jobs) else None


def _raise_dock_charge(view: View) -> Action:
    here = [job for job in view.cargo.values() if job.to == view.planet]
    for jobs in (here, *([job] for job in sorted(here, key=lambda job: -job.pay))):
        if permit := _permit_to_sell_for(view, jobs):
            return a.Sell(permit)
    return a.Forfeit()
