"""What a hand of Ministry cards will earn, and the expert's plan for the best one."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.star_truck.actions import Buy
from engine.star_truck.computers import navigation, steady
from engine.star_truck.pack import CardKind, Pack
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.state import (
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


@lru_cache(maxsize=128)
def _pay_by_needs(pack: Pack, member: bool, union: bool) -> dict[frozenset[str], int]:
    pays: dict[frozenset[str], int] = {}
    for job in pack.work_orders:
        if not unmet(job, job.permits, member, union):
            needs = frozenset(job.permits)
            pays[needs] = pays.get(needs, 0) + job.pay
    return pays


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
    work = sum(pay for needs, pay in _pay_by_needs(pack, member, union).items() if needs <= permits)
    events = sum(sum_ for waiver, sum_ in _events_by_waiver(pack).items() if waiver not in permits)
    return Prospects(work / len(pack.cards), events / len(pack.cards))


def earnings(view: View, permits: frozenset[str], member: bool, rounds: int) -> float:
    """Estimate what the cargo aboard and the draws to come pay a captain with these cards."""
    union = view.options.union
    work, events = prospects(view.pack, permits, member, union)
    rounds = min(rounds, LONGEST_PLAN)
    total = DRAWS_A_ROUND * (work * max(rounds - LAG, rounds / 4) + events * rounds)
    for job in view.cargo.values():
        if not unmet(job, permits, member, union):
            total += job.pay * navigation.chance_in_time(rounds)
    return total


def permit_to_buy(view: View) -> str | None:
    """Try every set that the credits and free slots allow, and return the pick of the best."""
    me = view.me
    spare = me.credits - max(RESERVE, steady.dearest_charge(view))
    most = min(spare // PERMIT_PRICE, MINISTRY_CARD_LIMIT - len(me.permits) - me.member)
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
    draws = DRAWS_A_ROUND * min(rounds, LONGEST_PLAN) * sum(not t.removed for t in view.trucks)
    inside, outside = (earnings(view, held, member, rounds) for member in (True, False))
    return inside - outside - MEMBERSHIP_FEE - UNION_DUES * calls * draws
