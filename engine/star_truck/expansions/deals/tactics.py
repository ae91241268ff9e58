"""What an offer is worth, and which offer to make."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations
from random import Random

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck.computers import navigation, steady, worth
from engine.star_truck.data import LARGEST_PRICE
from engine.star_truck.expansions.deals import checks
from engine.star_truck.expansions.deals.actions import AcceptOffer, DeclineOffer, Propose
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.pack import WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, PERMIT_REFUND
from engine.star_truck.view import Truck, View

LEAST_SURPLUS = 0.05
"""An offer must promise this share of an average job's pay to be worth anybody's time."""
HORIZON = 8
"""With more turns than this to come, a captain can deliver its own cargo."""
MAKERS_SHARE = 0.4
CROWDING = 0.9
"""What each unseen cargo in a rival's hold leaves of the worth of another."""
WHIM = 0.05


def inbox(view: View) -> list[Offer]:
    """Return the offers that await the seat's answer."""
    return [o for o in present(view.extras).offers if o.to == view.seat and not o.accepted]


def _check(view: View, rival: int, gives: Goods, gets: Goods) -> None:
    jobs, union = present(view.extras).shown | view.cargo, view.options.union
    checks.check_side(view.me, gives, gets, jobs, union, mine=True)
    checks.check_bays(view.me.holds, view.cargo, gives, gets, jobs)
    checks.check_side(view.trucks[rival], gets, gives, jobs, union, mine=False)


def obstacle(view: View, offer: Offer) -> IllegalAction | None:
    """Return the refusal that accepting an offer would meet now."""
    try:
        _check(view, offer.maker, checks.chosen(offer.asks, view.cargo), offer.gives)
    except IllegalAction as refusal:
        return refusal
    return None


def snag(view: View, draft: Propose) -> IllegalAction | None:
    """Return the refusal that making an offer would meet, for the state of either side."""
    try:
        checks.replaced_by(draft, present(view.seat), present(view.extras).offers)
        gives, asks = checks.goods_of(view.pack, draft)
        checks.check_both_give(gives, asks)
        _check(view, draft.to, gives, asks)
    except IllegalAction as refusal:
        return refusal
    return None


def _later(planets: int, turns: int) -> float:
    # With turns to come, new work will crowd the hold too.
    return worth.in_time(planets + (turns > 2), turns)


def _flown(
    view: View, start: int, jobs: Iterable[WorkOrder], later: Callable[[int], float]
) -> float:
    """Estimate what jobs pay: the next roll exactly, then by the chance for the planets left."""
    pack = view.pack
    pays: dict[int, int] = {}
    for job in jobs:
        pays[pack.square_of[job.to]] = pays.get(pack.square_of[job.to], 0) + job.pay
    gaps = [(pack.board.distance(start, at), pay) for at, pay in pays.items()]
    total, expected = sum(pays.values()), 0.0
    for roll, p in navigation.ROLLS.items():
        now = max((pay for gap, pay in gaps if gap <= roll and (roll - gap) % 2 == 0), default=0)
        expected += p * (now + (total - now) * later(len(pays) - bool(now)))
    return expected


def _hold_worth(view: View, jobs: Iterable[WorkOrder], permits: Collection[str]) -> float:
    me, turns = view.me, navigation.rounds_ahead(view) - 1
    sound = [job for job in jobs if not unmet(job, permits, me.member, view.options.union)]
    return _flown(view, present(me.square), sound, lambda planets: _later(planets, turns))


def _permit_price(view: View, permit: str, leaving: Collection[int]) -> float:
    """Price a permit by the work to come and the cargo that stays aboard."""
    staying = {card: job for card, job in view.cargo.items() if card not in leaving}
    to_come = steady.permit_worths(replace(view, cargo={}))[permit]
    aboard = sum(job.pay for job in staying.values() if permit in job.permits)
    # For work to come, the Ministry would sell another.
    return min(PERMIT_PRICE, PERMIT_REFUND + to_come) + aboard


def gain(view: View, offer: Offer) -> float:
    """Estimate what accepting an offer, at the start of its turn, adds to the seat's wealth."""
    gets, gives, me = offer.gives, checks.chosen(offer.asks, view.cargo), view.me
    kept = [job for card, job in view.cargo.items() if card not in gives.cargo]
    hold = kept + [present(view.extras).shown[card] for card in gets.cargo]
    permits = {*me.permits, *gets.permits} - {*gives.permits}
    return (
        gets.credits
        - gives.credits
        + sum(_permit_price(view, permit, view.cargo) for permit in gets.permits)
        - sum(_permit_price(view, permit, view.cargo) for permit in gives.permits)
        + _hold_worth(view, hold, permits)
        - _hold_worth(view, view.cargo.values(), me.permits)
    )


def answer(view: View) -> Action | None:
    """Accept the best offer that pays, or else decline one. Cargo with a catch is never bought."""
    offers, shown = inbox(view), present(view.extras).shown
    gains = {
        offer.number: gain(view, offer)
        for offer in offers
        if not obstacle(view, offer)
        and all(shown[card].plain for card in offer.gives.cargo)
        and (not offer.asks.credits or worth.can_spare(view, offer.asks.credits))
    }
    best = max(gains, key=gains.__getitem__, default=None)
    if best and gains[best] > 0:
        return AcceptOffer(best)
    return DeclineOffer(offers[0].number) if offers else None


def _worth_to_rival(view: View, rival: Truck, jobs: Sequence[WorkOrder], turns: int) -> float:
    if turns < 1:
        return 0
    rest = _later(rival.cargoes + len({job.to for job in jobs}), turns - 1)
    return _flown(view, present(rival.square), jobs, lambda _: rest) * CROWDING**rival.cargoes


def _worth_to_keep(view: View, cards: Collection[int], turns: int) -> float:
    """Estimate what some cargo adds to the hold if this turn's roll does not deliver it."""

    def total(jobs: Iterable[WorkOrder]) -> float:
        jobs = [job for job in jobs if not view.unmet(job)]
        return sum(job.pay for job in jobs) * _later(len({job.to for job in jobs}), turns)

    rest = (job for card, job in view.cargo.items() if card not in cards)
    return max(0, total(view.cargo.values()) - total(rest))


def _turns_behind(view: View, rival: int) -> int:
    """Count how many more turns a rival has to come than the seat will have after this one."""
    if view.options.overlap:
        return view.round + 1 - view.due.get(rival, view.end_of_shift + 1)
    return view.order.index(rival) > view.order.index(present(view.seat))


def _offer_of(
    view: View, seat: int, cards: tuple[int, ...], turns: int
) -> tuple[float, Propose] | None:
    """Return the gain to be shared from passing this cargo to a rival, and an offer to do so."""
    rival, jobs, permits = view.trucks[seat], [view.cargo[c] for c in cards], view.pack.permits
    its_turns = turns + _turns_behind(view, seat)
    keep = _worth_to_keep(view, cards, turns)
    surplus = _worth_to_rival(view, rival, jobs, its_turns) - keep
    lacking = sorted({permit for job in jobs for permit in job.permits} - {*rival.permits})
    surplus -= sum(_permit_price(view, permit, cards) - PERMIT_REFUND for permit in lacking)
    if (
        surplus < LEAST_SURPLUS * view.pack.mean_pay
        or len(cards) + len(lacking) > checks.MOST_ITEMS
    ):
        return None
    # A rival with no free slot gives a permit back, and it is for them to see that it is spare.
    over = rival.ministry_cards + len(lacking) - MINISTRY_CARD_LIMIT
    needed = {permit for job in jobs for permit in job.permits}
    back = [p for p in rival.permits if p not in needed and p not in view.me.permits][
        : max(over, 0)
    ]
    price = keep + MAKERS_SHARE * surplus + sum(_permit_price(view, p, cards) for p in lacking)
    price = min(LARGEST_PRICE, 10 + round(price - PERMIT_REFUND * len(back)) // 10 * 10)
    offer = Propose(
        seat, -price, cards, tuple(map(permits.index, lacking)), (), tuple(map(permits.index, back))
    )
    return None if snag(view, offer) else (surplus, offer)


def best_offer(view: View) -> Propose | None:
    """Offer cargo to the rival who is better placed to deliver it, and split the gain."""
    extras, turns = present(view.extras), navigation.rounds_ahead(view) - 1
    if not extras.offers_left or turns > HORIZON:
        return None
    rivals = [s for s, t in enumerate(view.trucks) if t is not view.me and t.square is not None]
    # Passing on a cargo that was bought would only undo that deal, at a loss.
    own = sorted(n for n, job in view.cargo.items() if job.plain and n not in extras.bought)
    bundles = [cards for size in (1, 2) for cards in combinations(own, size)]
    offers = (
        _offer_of(view, seat, cards, turns)
        for seat in rivals
        if seat not in extras.approached
        for cards in bundles
    )
    best = max(filter(None, offers), key=lambda offer: offer[0], default=None)
    return best and best[1]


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
    draft = Propose(seat, -whim.randint(1, max(1, view.cargo[card].pay)), (card,))
    absent = seat == view.seat or view.trucks[seat].square is None
    return None if absent or snag(view, draft) else draft
