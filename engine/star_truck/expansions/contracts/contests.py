"""How computer captains bid and vote."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import prod
from random import Random
from typing import NamedTuple

from engine.notation import Action
from engine.star_truck.actions import Decree
from engine.star_truck.computers import navigation, rivals
from engine.star_truck.expansions.contracts import decrees
from engine.star_truck.expansions.contracts.decrees import Vote
from engine.star_truck.expansions.contracts.table import DecreeKind
from engine.star_truck.expansions.contracts.tender import Bid, bids_open_to, fees, table_of
from engine.star_truck.expansions.contracts.terms import terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Tender
from engine.star_truck.pack import Pack
from engine.star_truck.view import View

IN_TIME = 0.8
"""How often a captain who makes for a charter's planet gets there."""
DETOUR = 0.2
"""What flying a charter costs a captain's other business, as a share of an average job."""
DELIVERIES = 1.3
"""How many a captain makes under one decree."""
NEW_WORK = 0.4
"""The share of those that are not aboard when it is voted on."""
SHADE, SPREAD = 0.2, 120
"""How much of their room over the next cheapest a rival is expected to ask, give or take."""
BLIND_BID = (0.73, 0.8)
"""The blind expert's margin with no costs, as a share of the highest, and its fall with them."""


class Contestant(NamedTuple):
    bid: Callable[[View, Tender], int]
    vote: Callable[[View, Sequence[Decree]], Decree]


def unanswered(view: View) -> list[Action]:
    """Return the answers to the first sealed question that the seat has yet to answer."""
    extras = view.extras
    if extras is None or view.seat is None or view.me.removed:
        return []
    if (tender := extras.tender) and extras.bid is None:
        return [*bids_open_to(view.pack, tender, view.seat)]
    if extras.vote is None:
        return [Vote(decree.start, n) for n, decree in enumerate(extras.ballot, 1)]
    return []


def tender_passing_by(view: View) -> Tender | None:
    """Return a tender that the seat has not met, since its shift was flown for it."""
    flown = view.options.overlap and view.seat not in view.due and not view.me.removed
    return view.extras.tender if flown and view.extras and view.extras.bid is None else None


def answer(view: View, contestant: Contestant) -> Action | None:
    if not (answers := unanswered(view)):
        return None
    extras = present(view.extras)
    if isinstance(answers[0], Bid):
        return Bid(answers[0].closes, contestant.bid(view, present(extras.tender)))
    return answers[extras.ballot.index(contestant.vote(view, extras.ballot))]


def on_a_whim(view: View, whim: Random) -> Action | None:
    answers = unanswered(view)
    return whim.choice(answers) if answers else None


def charter_worth(pack: Pack, tender: Tender, margin: int, on_the_way: bool = False) -> float:
    if not tender.last_round:
        return margin
    detour = 0 if on_the_way else DETOUR * pack.mean_pay
    return IN_TIME * margin - (1 - IN_TIME) * table_of(pack).penalty - detour


def _own_bids(view: View, tender: Tender) -> dict[int, float]:
    """Return what winning is worth at each fee that would pay."""
    seat, planet = present(view.seat), view.pack.planet_at[tender.to]
    on_the_way = any(job.to == planet for job in view.cargo.values())
    worths = {
        fee: charter_worth(view.pack, tender, fee - tender.costs[seat], on_the_way)
        for fee in fees(view.pack, tender, seat)
    }
    return {fee: worth for fee, worth in worths.items() if worth > 0}


def beats(tender: Tender, seat: int, fee: int, rival: int, theirs: int) -> bool:
    order = tender.poorest_first.index
    return (fee, order(seat)) < (theirs, order(rival))


def _steady_bid(view: View, tender: Tender) -> int:
    """Ask a middling fee, or less if that is what it takes to beat a rival who asks one."""
    seat, own = present(view.seat), _own_bids(view, tender)
    middle = len(table_of(view.pack).margins) // 2
    usual = {rival: fees(view.pack, tender, rival)[middle] for rival in rivals.of(view)}
    fair = [fee for fee in own if fee <= fees(view.pack, tender, seat)[middle]]
    winning = [fee for fee in fair if all(beats(tender, seat, fee, *bid) for bid in usual.items())]
    return max(winning, default=min(own, default=0))


def _expert_bid(view: View, tender: Tender) -> int:
    """Bid for the most gain on the table, expecting any fee that would pay a rival."""
    seat, threats = present(view.seat), rivals.threats(view)
    likely = {rival: likely_bids(view.pack, tender, rival) for rival in threats}

    def merit(bid: tuple[int, float]) -> float:
        fee, worth = bid
        denied = sum(
            p * _outbids(view.pack, tender, r, theirs, set(likely) - {r}) * threats[r]
            * charter_worth(view.pack, tender, theirs - tender.costs[r])
            for r in likely
            for theirs, p in likely[r].items()
            if beats(tender, seat, fee, r, theirs)
        )  # fmt: skip
        return worth * _outbids(view.pack, tender, seat, fee, likely) + denied

    return max(_own_bids(view, tender).items(), key=merit, default=(0, 0))[0]


@lru_cache(maxsize=256)
def likely_bids(pack: Pack, tender: Tender, rival: int) -> dict[int, float]:
    """Expect a rival to bid near what would just beat the cheapest of the others."""
    cost, margins = tender.costs[rival], table_of(pack).margins
    paying = [m for m in margins if charter_worth(pack, tender, m) > 0] or margins[-1:]
    room = min(tender.costs[other] for other in tender.poorest_first if other != rival) - cost
    aim = paying[0] + max(0, room + paying[0]) * SHADE
    weights = {cost + m: 1 / (1 + ((m - aim) / SPREAD) ** 2) for m in paying}
    return {fee: weight / sum(weights.values()) for fee, weight in weights.items()}


def _outbids(pack: Pack, tender: Tender, bidder: int, fee: int, others: Iterable[int]) -> float:
    return prod(
        sum(
            chance
            for theirs, chance in likely_bids(pack, tender, rival).items()
            if beats(tender, bidder, fee, rival, theirs)
        )
        for rival in others
    )


def chance_of_winning(pack: Pack, tender: Tender, seat: int, fee: int) -> float:
    return _outbids(pack, tender, seat, fee, (r for r in tender.poorest_first if r != seat))


@lru_cache(maxsize=256)
def bid_worths(pack: Pack, tender: Tender, seat: int) -> dict[int, float]:
    """Estimate what each of a captain's bids would bring them."""
    return {0: 0.0} | {
        fee: chance_of_winning(pack, tender, seat, fee)
        * charter_worth(pack, tender, fee - tender.costs[seat])
        for fee in fees(pack, tender, seat)
    }


def _blind_bid(view: View, tender: Tender) -> int:
    """Bid by one's own costs alone: the lower they are, the more room there is likely to be."""
    cost, (share, fall) = tender.costs[present(view.seat)], BLIND_BID
    aim = cost + share * table_of(view.pack).margins[-1] - fall * cost
    return min(_own_bids(view, tender), key=lambda fee: abs(fee - aim), default=0)


def decree_worth(view: View, decree: Decree, seat: int) -> float:
    """Estimate what a decree would bring a captain. Only the seat's own cargo is known."""
    pack, truck = view.pack, view.trucks[seat]
    card = terms(pack).decrees[decree.card]
    if card.kind not in (DecreeKind.BOOM, DecreeKind.EMBARGO):
        return decrees.known_effects(pack, view.trucks, decree)[seat]
    usual = navigation.share_of_work(pack, truck.permits, decree.at)
    if seat == view.seat and view.cargo:
        sectors = [pack.board.sector(pack.square_of[job.to]) for job in view.cargo.values()]
        usual = NEW_WORK * usual + (1 - NEW_WORK) * sectors.count(decree.at) / len(sectors)
    return card.amount * DELIVERIES * usual * (1 if card.kind is DecreeKind.BOOM else -1)


def _selfish_vote(view: View, ballot: Sequence[Decree]) -> Decree:
    return max(ballot, key=lambda decree: decree_worth(view, decree, present(view.seat)))


def _blind_vote(view: View, ballot: Sequence[Decree]) -> Decree:
    """Vote for what helps one more than it does the usual captain, whoever the others are."""
    pack = view.pack

    def merit(decree: Decree) -> float:
        card = terms(pack).decrees[decree.card]
        match card.kind:
            case DecreeKind.RELIEF:
                return 0
            case DecreeKind.INSPECTION:
                usual = -card.amount * rivals.USUAL_CARGOES
            case DecreeKind.AUDIT:
                usual = -card.amount * rivals.USUAL_PERMITS
            case DecreeKind.SUBSIDY:
                usual = card.amount * rivals.USUAL_PERMITS / len(pack.permits)
            case _:
                sign = {DecreeKind.BOOM: 1, DecreeKind.EMBARGO: -1}.get(card.kind, 0)
                usual = sign * card.amount * DELIVERIES / len(pack.sectors)
        return decree_worth(view, decree, present(view.seat)) - usual

    return max(ballot, key=merit)


def _expert_vote(view: View, ballot: Sequence[Decree]) -> Decree:
    """Vote for what gains most on the table, unless the vote would do more good elsewhere."""
    seat, threats = present(view.seat), rivals.threats(view)
    worths = {d: {s: decree_worth(view, d, s) for s in view.seated} for d in ballot}
    gain = {d: w[seat] - sum(w[r] * t for r, t in threats.items()) for d, w in worths.items()}
    mean = {d: sum(w.values()) / len(w) for d, w in worths.items()}
    expected = [max(ballot, key=lambda d: worths[d][rival] - mean[d]) for rival in threats]

    def merit(vote: Decree) -> float:
        count = Counter([vote, *expected])
        ahead = [d for d in count if count[d] == max(count.values())]
        return sum(map(gain.__getitem__, ahead)) / len(ahead) + gain[vote]

    return max(ballot, key=merit)


STEADY = Contestant(_steady_bid, _selfish_vote)
EXPERT = Contestant(_expert_bid, _expert_vote)
BLIND = Contestant(_blind_bid, _blind_vote)
