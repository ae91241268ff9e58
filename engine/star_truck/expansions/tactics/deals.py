"""What an offer is worth, and which offer to make."""

from collections.abc import Iterable
from random import Random

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck import navigation, steady
from engine.star_truck.expansions import deals
from engine.star_truck.expansions.deals import AcceptOffer, DeclineOffer, Propose
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.expansions.tactics import worth
from engine.star_truck.jobs import unmet
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import PERMIT_PRICE, PERMIT_REFUND
from engine.star_truck.view import Truck, View

LEAST_SURPLUS = 0.08
"""An offer must promise this share of the cargo's pay to be worth anybody's time."""
MAKERS_SHARE = 0.4
CROWDING = 0.9
"""What each unseen cargo in a rival's hold leaves of the worth of another."""
WHIM = 0.05


def inbox(view: View) -> list[Offer]:
    """Return the offers that await the seat's answer."""
    return [o for o in present(view.extras).offers if o.to == view.seat and not o.accepted]


def obstacle(view: View, offer: Offer) -> IllegalAction | None:
    """Return the refusal that accepting an offer would meet now."""
    jobs, union = present(view.extras).shown | view.cargo, view.options.union
    try:
        asks = deals.chosen(offer.asks, view.cargo)
        deals.check_side(view.me, asks, offer.gives, jobs, union, mine=True)
        deals.check_side(view.trucks[offer.maker], offer.gives, asks, jobs, union, mine=False)
    except IllegalAction as refusal:
        return refusal
    return None


def _later(planets: int, turns: int) -> float:
    # With turns to come, new work will crowd the hold too.
    return worth.in_time(planets + (turns > 2), turns)


def _hold_worth(view: View, jobs: Iterable[WorkOrder], permits: Iterable[str]) -> float:
    """Estimate what these jobs will pay: the coming roll exactly, and the later ones roughly."""
    pack, me, held = view.pack, view.me, set(permits)
    pays: dict[int, int] = {}
    for job in jobs:
        if not unmet(job, held, me.member, view.options.union):
            pays[pack.square_of[job.to]] = pays.get(pack.square_of[job.to], 0) + job.pay
    gaps = [(pack.board.distance(present(me.square), at), pay) for at, pay in pays.items()]
    turns, total, expected = navigation.rounds_ahead(view) - 1, sum(pays.values()), 0.0
    for roll, p in navigation.ROLLS.items():
        now = max((pay for gap, pay in gaps if gap <= roll and (roll - gap) % 2 == 0), default=0)
        expected += p * (now + (total - now) * _later(len(pays) - bool(now), turns))
    return expected


def _permit_price(view: View, permit: str) -> float:
    """A permit is worth no less than the Ministry pays, and no more than it charges."""
    return min(PERMIT_PRICE, PERMIT_REFUND + steady.permit_worth(view, permit))


def gain(view: View, offer: Offer) -> float:
    """Estimate what accepting an offer, at the start of its turn, adds to the seat's wealth."""
    gets, gives, me = offer.gives, deals.chosen(offer.asks, view.cargo), view.me
    kept = [job for card, job in view.cargo.items() if card not in gives.cargo]
    hold = kept + [present(view.extras).shown[card] for card in gets.cargo]
    permits = {*me.permits, *gets.permits} - {*gives.permits}
    return (
        gets.credits
        - gives.credits
        + sum(_permit_price(view, permit) for permit in gets.permits)
        - sum(_permit_price(view, permit) for permit in gives.permits)
        + _hold_worth(view, hold, permits)
        - _hold_worth(view, view.cargo.values(), me.permits)
    )


def answer(view: View) -> Action | None:
    """Accept the best offer that pays, or else decline one."""
    offers = inbox(view)
    gains = {
        offer.number: gain(view, offer)
        for offer in offers
        if not obstacle(view, offer)
        and (not offer.asks.credits or worth.can_spare(view, offer.asks.credits))
    }
    best = max(gains, key=gains.__getitem__, default=None)
    if best and gains[best] > 0:
        return AcceptOffer(best)
    return DeclineOffer(offers[0].number) if offers else None


def _worth_to_rival(view: View, rival: Truck, job: WorkOrder, turns: int) -> float:
    if unmet(job, rival.permits, rival.member, view.options.union) or turns < 1:
        return 0
    gap = view.pack.board.distance(present(rival.square), view.pack.square_of[job.to])
    at_once = navigation.dock_odds(gap)
    odds = at_once + (1 - at_once) * _later(rival.cargoes + 1, turns - 1)
    return job.pay * odds * CROWDING**rival.cargoes


def _worth_to_keep(view: View, card: int, turns: int) -> float:
    """Estimate what a cargo adds to the hold if this turn's roll does not deliver it."""

    def total(jobs: list[WorkOrder]) -> float:
        jobs = [job for job in jobs if not view.unmet(job)]
        return sum(job.pay for job in jobs) * _later(len({job.to for job in jobs}), turns)

    rest = [job for other, job in view.cargo.items() if other != card]
    return max(0, total([*rest, view.cargo[card]]) - total(rest))


def best_offer(view: View) -> Propose | None:
    """Offer a cargo to the rival who is better placed to deliver it, and split the gain."""
    extras, turns = present(view.extras), navigation.rounds_ahead(view) - 1
    if not extras.offers_left:
        return None
    keep = {card: _worth_to_keep(view, card, turns) for card in view.cargo}
    to_play = view.order[view.order.index(view.current) + 1 :]
    surpluses: dict[Propose, float] = {}
    for seat, rival in enumerate(view.trucks):
        if rival is view.me or rival.removed or seat in extras.approached:
            continue
        for card, job in view.cargo.items():
            surplus = _worth_to_rival(view, rival, job, turns + (seat in to_play)) - keep[card]
            price = min(
                deals.LARGEST_PRICE, 10 + round(keep[card] + MAKERS_SHARE * surplus) // 10 * 10
            )
            fits = rival.cargoes < rival.holds and price <= rival.credits
            if fits and surplus > LEAST_SURPLUS * job.pay:
                surpluses[Propose(seat, -price, (card,))] = surplus
    return max(surpluses, key=surpluses.__getitem__, default=None)


def on_a_whim(view: View, whim: Random) -> Action | None:
    """Answer any offer at random, and now and then make one."""
    extras = present(view.extras)
    if offers := inbox(view):
        offer = whim.choice(offers)
        takes = whim.random() < 0.5 and not obstacle(view, offer)
        return AcceptOffer(offer.number) if takes else DeclineOffer(offer.number)
    if whim.random() > WHIM or not extras.offers_left or not view.cargo:
        return None
    seat, card = whim.randrange(len(view.trucks)), whim.choice(list(view.cargo))
    rival, pays = view.trucks[seat], Goods(whim.randint(1, max(1, view.cargo[card].pay)))
    try:
        deals.check_side(rival, pays, Goods(cargo=(card,)), view.cargo, view.options.union, False)
    except IllegalAction:
        return None
    return None if rival is view.me else Propose(seat, -pays.credits, (card,))
