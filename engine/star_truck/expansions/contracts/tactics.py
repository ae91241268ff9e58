"""What contracts and decrees are worth, put so that any captain's navigation can weigh them."""

from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck.actions import Accept, Move, Reject
from engine.star_truck.computers import navigation, worth
from engine.star_truck.expansions.contracts import decrees
from engine.star_truck.expansions.contracts.rules import berths, next_stop
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Contract
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import Step
from engine.star_truck.view import View

FIRST_LEG = 0.6
"""The share of a contract's likely fee that is put down to collecting its freight."""
RIVAL_AHEAD = 0.6
"""What is left of the chance of a fee, for each rival who has the freight already."""
WORTH_A_DETOUR = 0.12
"""As a share of the pay of an average job."""


def closes(view: View, contract: Contract) -> int:
    """Return the last round in which a contract can be completed, as things stand."""
    return view.end_of_shift if contract.completed else min(contract.last_round, view.last_round)


def call_worth(view: View, contract: Contract) -> int:
    """Estimate what the seat's next call for a contract is worth, if it is made this turn."""
    if view.seat in contract.carriers:
        return contract.fee + contract.penalty
    turns = min(closes(view, contract) - view.round, navigation.rounds_ahead(view) - 1)
    if not contract.completed:
        sure = min(turns, view.end_of_shift - view.round)  # no rival can close it before then
        later = navigation.chance_in_time(turns) - navigation.chance_in_time(sure)
        chance = navigation.chance_in_time(sure) + later * RIVAL_AHEAD ** len(contract.carriers)
    else:
        chance = navigation.chance_in_time(turns)
    return round(contract.fee * FIRST_LEG * chance)


def calls_from(view: View, square: int) -> list[Contract]:
    """Return the contracts that ending the turn on this square would advance."""
    if view.extras is None:
        return []
    rivals = [truck.square for truck in view.trucks if truck is not view.me]
    stops = ((contract, next_stop(contract, view.seat)) for contract in view.extras.contracts)
    return [
        c for c, stop in stops if stop is not None and square in berths(view.pack, stop, rivals)
    ]


def as_cargo(view: View) -> View:
    """Return the view with fees as the decree has them, and each call worth making as a cargo.

    Those cargoes have negative card numbers, and take no room.
    """
    if not view.options.contracts or view.step not in (Step.MINISTRY, Step.HELM, Step.MOVE):
        return view
    pack, extras = view.pack, present(view.extras)
    spared = decrees.inspection_charge(pack, extras.decree)
    cargo = {card: replace(job, fee=job.fee + spared) for card, job in _decreed(view).items()}
    for n, contract in enumerate(extras.contracts, 1):
        stop = next_stop(contract, view.seat)
        if stop is None:
            continue
        fee = call_worth(view, contract)
        if contract.holder is not None:
            turns = closes(view, contract) - view.round + 1
            job = WorkOrder("", pack.planet_at[stop], contract.fee)
            cargo[-n] = replace(job, rush=turns, late=contract.penalty)
        elif view.seat in contract.carriers or fee >= WORTH_A_DETOUR * pack.mean_pay:
            cargo[-n] = WorkOrder("", pack.planet_at[stop], fee)
    return _holding(view, cargo)


def as_paid(view: View) -> View:
    """Return the view with fees as the decree has them, and the freight aboard as cargo."""
    if not view.options.contracts or view.seat is None:
        return view
    freight = {
        -n: WorkOrder("", view.pack.planet_at[contract.to], contract.fee)
        for n, contract in enumerate(present(view.extras).contracts, 1)
        if view.seat in contract.carriers
    }
    return _holding(view, _decreed(view) | freight)


def as_decreed(view: View) -> View:
    """Return the view with fees as the decree has them."""
    return replace(view, cargo=_decreed(view)) if view.options.contracts else view


def _decreed(view: View) -> dict[int, WorkOrder]:
    decree = present(view.extras).decree
    return {
        card: replace(job, fee=job.fee + decrees.fee_change(view.pack, decree, job))
        for card, job in view.cargo.items()
    }


def _holding(view: View, cargo: dict[int, WorkOrder]) -> View:
    me = replace(view.me, holds=view.me.holds + len(cargo) - len(view.cargo))
    return replace(view, cargo=cargo, trucks=[me if t is view.me else t for t in view.trucks])


def improve(view: View, action: Action) -> Action:
    """Amend a move made from `as_cargo` for a call beside a rival, or for an inspection."""
    if not view.options.contracts:
        return action
    if isinstance(action, Accept) and view.offer and costs_more_than_it_pays(view, view.offer):
        return Reject()
    if not isinstance(action, Move):
        return action
    pack = view.pack
    stops = (next_stop(contract, view.seat) for contract in present(view.extras).contracts)
    near = {square for stop in stops if stop is not None for square in pack.board.neighbours[stop]}
    beside = {
        square: sum(call_worth(view, contract) for contract in calls)
        for square in navigation.reachable(view)
        if square in near and square not in pack.planet_at and (calls := calls_from(view, square))
    }
    if not beside:
        return action
    best = max(beside, key=beside.__getitem__)
    given_up = worth.landings(view).get(pack.board.squares[action.square], 0)
    return Move(pack.board.names[best]) if beside[best] > given_up else action


def costs_more_than_it_pays(view: View, job: WorkOrder) -> bool:
    charge = decrees.inspection_charge(view.pack, present(view.extras).decree)
    chance = navigation.chance_in_time(navigation.rounds_ahead(view))
    return chance * job.pay < (1 - chance) * charge
