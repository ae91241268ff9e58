"""The wealth that a captain can expect to end with."""

from functools import lru_cache
from statistics import fmean

from msgspec.structs import replace

from engine.star_truck.computers import navigation, risks
from engine.star_truck.computers.expert_permits import prospects
from engine.star_truck.computers.expert_route import docks_by_square
from engine.star_truck.computers.steady import PERMIT_COST
from engine.star_truck.expansions.contracts import contests, tactics
from engine.star_truck.expansions.contracts.rules import next_stop
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.investments.tactics import stake_worth
from engine.star_truck.expansions.saved import Contract
from engine.star_truck.expansions.upgrades.rules import fittings_named
from engine.star_truck.expansions.upgrades.tactics import fitted, fitting_worth
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules import calls
from engine.star_truck.state import CARGO_LIMIT, MINISTRY_CARD_LIMIT, PERMIT_PRICE, State, Step
from engine.star_truck.view import View, view_of

DOCKS = 0.3
"""The chance in one turn of handing in any one cargo."""
KEPT = 0.8
"""What is left of a cargo's pay if it has to wait: some is lost, and it keeps other work out."""
DRAWS = 0.9
"""The share of turns that begin on a planet."""
ASKED = 0.4
"""What a card with a choice or a call brings, as a share of the pay of an average job."""
LEAD_KEPT, LONGEST_FADE = 0.984, 40
"""Calls go against those who lead, so each turn keeps only this much of a gain or a loss."""
SAY = 0.5
"""How much likelier a vote makes its decree, times the root of the number of voters."""


def estimate(pack: Pack, state: State, seat: int) -> float | None:
    """Return None in mid-turn, while a card, a roll or a bill awaits its answer."""
    captain, turn = state.captains[seat], state.turns.get(seat)
    if state.over or captain.removed:
        return captain.wealth
    if turn and (turn.interrupted or turn.step not in (Step.MINISTRY, Step.HELM)):
        return None
    view = view_of(pack, state, seat)
    total = captain.wealth + _pending(view, state)
    turns = navigation.rounds_ahead(view)
    if not turn:
        if _has_played(state, seat):
            turns, view = turns - 1, replace(view, round=view.round + 1)
        view = replace(view, step=Step.MINISTRY)
    if not turns:
        rushed = sum(job.late for job in view.cargo.values() if job.rush)
        return total - rushed - sum(c.penalty for c in _contracts(view) if seat in c.carriers)
    total += _hold(view, turns) + _cards(view, turns) + _holdings(view)
    if not pack.has_calls:
        return total
    table = fmean([c.wealth for c in state.captains if c is not captain and not c.removed])
    return table + (total - table) * LEAD_KEPT ** min(turns, LONGEST_FADE)


def _has_played(state: State, seat: int) -> bool:
    if not state.round or state.options.overlap:
        return bool(state.round)
    return state.order.index(seat) < min(map(state.order.index, state.turns))


def _contracts(view: View) -> tuple[Contract, ...]:
    return view.extras.contracts if view.extras else ()


def _in_time(turns: int) -> float:
    return KEPT * (1 - (1 - DOCKS) ** max(turns, 0))


def _freight(view: View) -> list[WorkOrder]:
    """Return the next call of each contract as a cargo. One with no time left is only a penalty."""
    jobs = []
    for contract in _contracts(view):
        if (stop := next_stop(contract, view.seat)) is None:
            continue
        planet, turns = view.pack.planet_at[stop], tactics.closes(view, contract) - view.round + 1
        if view.seat in contract.carriers:
            fee = contract.fee if turns > 0 else -contract.penalty
            jobs.append(WorkOrder("", planet, fee, rush=max(turns, 1), late=contract.penalty))
        elif turns > 1:
            jobs.append(WorkOrder("", planet, tactics.call_worth(view, contract), rush=turns - 1))
    return jobs


def _hold(view: View, turns: int) -> float:
    """Value the cargo: exactly for the next roll, and by the usual odds after it."""
    pack, me = view.pack, view.me
    total, gains = 0.0, dict[int, float]()
    for job in (*tactics.as_decreed(view).cargo.values(), *_freight(view)):
        if view.unmet(job) or me.wealth < job.dock:
            continue
        left = min(turns, job.rush or turns) - 1
        if job.fine:
            now, later = job.pay - risks.CAUGHT * (job.pay + job.fine), risks.worth(job, left)
        else:
            now, later = job.pay, (job.pay + job.late) * _in_time(left) - job.late
        bit = 1 << pack.square_of[job.to]
        total, gains[bit] = total + later, gains.get(bit, 0) + now - later
    for planet in navigation.occupied(view):
        gains.pop(1 << pack.square_of[planet], None)
    best_first = sorted(gains.items(), key=lambda gain: -gain[1])
    for planets, chance in docks_by_square(pack)[present(me.square)] if gains else ():
        total += chance * next((max(gain, 0) for bit, gain in best_first if planets & bit), 0)
    return total


def _cards(view: View, turns: int) -> float:
    """Value the Job cards to come, and the permits that would pay for themselves."""
    me, union = view.me, view.options.union
    held = frozenset(me.permits)
    draw = prospects(view.pack, held, me.member, union)
    work = draw.work_by_room[max(0, min(view.free_bays, CARGO_LIMIT))]
    total = (work - draw.work) * _in_time(turns - 1)
    if view.planet and view.step is Step.MINISTRY:
        total += draw.events + _asked(view.pack) + work * _in_time(turns)
    at_once = me.credits // PERMIT_PRICE
    return total + _later_cards(view.pack, held, me.member, union, turns - 1, min(at_once, 3))


@lru_cache(maxsize=64)
def _asked(pack: Pack) -> float:
    cards = sum(bool(card.choices or card.call) for card in pack.events)
    return ASKED * pack.mean_pay * cards / len(pack.cards)


@lru_cache(maxsize=1 << 14)
def _later_cards(
    pack: Pack, held: frozenset[str], member: bool, union: bool, turns: int, at_once: int
) -> float:
    def earnings(permits: frozenset[str]) -> float:
        work, events, _ = prospects(pack, permits, member, union)
        return DRAWS * (
            (events + _asked(pack)) * turns + work * sum(map(_in_time, range(turns + 1)))
        )

    more = [held | {permit} for permit in pack.permits if permit not in held]
    if not more or len(held) + member >= MINISTRY_CARD_LIMIT:
        return earnings(held)
    best = max(more, key=earnings)
    gain = _later_cards(pack, best, member, union, turns, max(at_once - 1, 0)) - earnings(held)
    # A permit that must be saved up for has less time to pay.
    return earnings(held) + max(0, gain - PERMIT_COST) * (1 if at_once else 0.5)


def _holdings(view: View) -> float:
    """Value what stakes and fittings will earn."""
    if view.extras is None:
        return 0
    stakes = [planet for planet, holder in view.extras.stakes.items() if holder == view.seat]
    total = sum(stake_worth(view, planet) for planet in stakes)
    if aboard := fitted(view):
        bare = replace(view, extras=replace(view.extras, fittings={}))
        total += sum(fitting_worth(bare, f) for f in fittings_named(view.pack, aboard))
    return total


def _pending(view: View, state: State) -> float:
    """Value what waits for the end of the shift: calls, contracts, the tender and the decree."""
    seat, extras = present(view.seat), view.extras
    own = [call for call in state.calls if call.seat == seat]
    total: float = sum(calls.sums(calls.terms_of(view.pack, c.card), c.units)[0] for c in own)
    if extras is None:
        return total
    total += sum(contract.fee for contract in extras.contracts if seat in contract.completed)
    if extras.tender:
        worths = contests.bid_worths(view.pack, extras.tender, seat)
        total += max(worths.values()) if extras.bid is None else worths[extras.bid]
    dealt = [extras.next_decree] if extras.next_decree else present(state.extras).decrees_dealt
    if dealt:
        decrees = {decree: contests.decree_worth(view, decree, seat) for decree in dealt}
        usual = sum(decrees.values()) / len(decrees)
        own_choice = max(decrees.values()) if extras.vote is None else decrees[extras.vote]
        say = SAY / len(view.seated) ** 0.5 if extras.ballot else 0
        total += usual + say * (own_choice - usual)
    return total
