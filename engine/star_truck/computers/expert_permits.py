"""What a hand of Ministry cards will earn, and the expert's plan for the best one."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from engine.star_truck.actions import Buy
from engine.star_truck.computers import navigation, risks, steady
from engine.star_truck.pack import CardKind, Pack, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.terms import with_perks
from engine.star_truck.state import (
    CARGO_LIMIT,
    MEMBERSHIP_FEE,
    MINISTRY_CARD_LIMIT,
    PERMIT_PRICE,
    UNION_DUES,
)
from engine.star_truck.view import View

DRAWS_A_ROUND = 0.92
LAG = 4
"""Rounds at the end whose work comes too late to deliver."""
USUAL_HOLD = 2
RESERVE = 60
"""Credits kept back for the first dock charge."""
LONGEST_PLAN = 60
"""Rounds beyond which nothing changes a choice of cards."""


class Prospects(NamedTuple):
    """What one draw brings on average to a captain with certain Ministry cards."""

    work: float
    events: float
    work_by_room: tuple[float, ...]
    """By the number of free bays."""


@lru_cache(maxsize=64)
def _events_by_waiver(pack: Pack) -> dict[str | None, float]:
    cheapest = min(job.pay for job in pack.work_orders)
    sums: dict[str | None, float] = {}
    for card in pack.events:
        change = card.credits + card.per_cargo * USUAL_HOLD + sum(card.prizes) / 6
        change += card.from_each_rival - cheapest * (card.spoils_cargo + card.grounds / 2)
        sums[card.unless] = sums.get(card.unless, 0) + change
    return sums


@lru_cache(maxsize=8192)
def prospects(pack: Pack, permits: frozenset[str], member: bool, union: bool) -> Prospects:
    by_room = [0.0] * (CARGO_LIMIT + 1)
    work = 0.0
    for printed in pack.work_orders:
        if not unmet(printed, permits, member, union):
            job = with_perks(pack, permits, printed)
            work += risks.usual_worth(job) / len(pack.cards)
            for room in range(len(by_room)):
                by_room[room] += risks.worth_with_room(job, room) / len(pack.cards)
    events = sum(sum_ for waiver, sum_ in _events_by_waiver(pack).items() if waiver not in permits)
    return Prospects(work, events / len(pack.cards), tuple(by_room))


def _with_other_perks(view: View, card: int, permits: frozenset[str]) -> WorkOrder:
    pack, job = view.pack, view.cargo[card]
    if not pack.perks or card not in range(len(pack.work_orders)):
        return job
    return replace(with_perks(pack, permits, pack.work_orders[card]), rush=job.rush)


def earnings(view: View, permits: frozenset[str], member: bool, rounds: int) -> float:
    """Estimate what the cargo aboard and the draws to come pay a captain with these cards."""
    union = view.options.union
    work, events, _ = prospects(view.pack, permits, member, union)
    rounds = min(rounds, LONGEST_PLAN)
    total = DRAWS_A_ROUND * (work * max(rounds - LAG, rounds / 4) + events * rounds)
    for card, job in view.cargo.items():
        if not unmet(job, permits, member, union):
            total += risks.worth(_with_other_perks(view, card, permits), rounds)
    return total


def permit_to_buy(view: View) -> str | None:
    """Try every set that the credits and free slots allow, and return the pick of the best."""
    me = view.me
    spare = me.credits - max(RESERVE, steady.dearest_charge(view))
    most = min(spare // PERMIT_PRICE, MINISTRY_CARD_LIMIT - me.ministry_cards)
    if most < 1:
        return None
    held, rounds = frozenset(me.permits), navigation.rounds_ahead(view)
    on_sale = [action.permit for action in view.legal if isinstance(action, Buy)]

    def profit(new: tuple[str, ...]) -> float:
        return earnings(view, held.union(new), me.member, rounds) - len(new) * steady.PERMIT_COST

    best = max((new for size in range(most + 1) for new in combinations(on_sale, size)), key=profit)
    return max(best, key=lambda permit: profit((permit,)), default=None)


def least_missed(view: View) -> str:
    held, rounds = frozenset(view.me.permits), navigation.rounds_ahead(view)
    return max(view.me.permits, key=lambda p: earnings(view, held - {p}, view.me.member, rounds))


def gain_from_joining(view: View) -> float:
    """Estimate what membership adds to the seat's wealth, after its fee and dues."""
    me, rounds = view.me, navigation.rounds_ahead(view)
    held = frozenset(me.permits)
    calls = sum(card.kind is CardKind.UNION for card in view.pack.events) / len(view.pack.cards)
    draws = DRAWS_A_ROUND * min(rounds, LONGEST_PLAN) * len(view.seated)
    inside, outside = (earnings(view, held, member, rounds) for member in (True, False))
    return inside - outside - MEMBERSHIP_FEE - UNION_DUES * calls * draws
