"""Contracts: freight that the Ministry wants flown, by whoever wins its tender or by anybody.

They settle once everyone has played the round, or with `overlap` the shift. All who completed an
open one by then are paid in full, so the order of play decides nothing.
"""

from collections.abc import Collection, Iterable
from typing import ClassVar

from msgspec.structs import replace

from engine.game import Event, RoundBegan
from engine.star_truck.events import Delivered, Removed
from engine.star_truck.expansions.contracts import decrees, tender
from engine.star_truck.expansions.contracts.table import DecreeKind
from engine.star_truck.expansions.contracts.terms import deal_route, draw, terms
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.expansions.saved import Contract
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import Play, trucks_besides
from engine.star_truck.state import Step

FEWEST_ROUNDS = 3
"""No contract is dealt with fewer rounds than this to play."""


class ContractOpened(Event, frozen=True):
    reveals: ClassVar[bool] = True
    opens_line: ClassVar[bool] = True
    contract: Contract


class FreightCollected(Event, frozen=True):
    seat: int
    contract: Contract


class ContractCompleted(Event, frozen=True):
    seat: int
    contract: Contract


class ContractClosed(Event, frozen=True):
    """Those who completed it have been paid. The freight that others carry is void."""

    opens_line: ClassVar[bool] = True
    contract: Contract
    penalty_paid: int = 0

    @property
    def concerns(self) -> tuple[int, ...]:
        return self.contract.carriers


EVENTS = (ContractOpened, FreightCollected, ContractCompleted, ContractClosed)


def next_stop(contract: Contract, seat: int | None) -> int | None:
    """Return the square of the planet that a captain must call at next, if any."""
    if seat in contract.completed or contract.holder not in (None, seat):
        return None
    return contract.to if seat in contract.carriers else contract.origin


def berths(pack: Pack, planet: int, rivals: Collection[int | None]) -> Collection[int]:
    """Return the squares that count as a call at a planet. Parking on it shuts nobody out."""
    return pack.board.neighbours[planet] if planet in rivals else (planet,)


def make_calls(play: Play) -> None:
    """Collect and hand in freight for every truck that has ended its flight."""
    state, contracts = play.state, present(play.state.extras).contracts
    for seat, turn in state.turns.items():
        if turn.step not in (Step.DOCK, Step.DONE) or turn.interrupted:
            continue
        here, rivals = state.captains[seat].square, trucks_besides(state, seat)
        for n, contract in enumerate(contracts):
            stop = next_stop(contract, seat)
            if stop is None or (here != stop and here not in berths(play.pack, stop, rivals)):
                continue
            if seat not in contract.carriers:
                contracts[n] = replace(contract, carriers=(*contract.carriers, seat))
                play.tell(FreightCollected(seat, contracts[n]))
            else:
                carriers, completed = _without(contract.carriers, seat), (*contract.completed, seat)
                contracts[n] = replace(contract, carriers=carriers, completed=completed)
                play.tell(ContractCompleted(seat, contracts[n]))


def _without(seats: Iterable[int], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def _close(play: Play, contract: Contract) -> None:
    present(play.state.extras).contracts.remove(contract)
    for seat in contract.completed:
        play.pay(None, seat, contract.fee, "contract fee")
    paid = sum(play.pay(s, None, contract.penalty, "charter penalty") for s in contract.carriers)
    play.tell(ContractClosed(contract, paid))


def pay_completed(play: Play) -> None:
    for contract in [c for c in present(play.state.extras).contracts if c.completed]:
        _close(play, contract)


def settle(play: Play) -> None:
    pay_completed(play)
    state = play.state
    for contract in [c for c in present(state.extras).contracts if c.last_round <= state.round]:
        _close(play, contract)
    decrees.expire(play)
    tender.open_bids(play)


def _open(play: Play, freight: int | None, origin: int, to: int, fee: int) -> None:
    state, options = play.state, play.state.options
    last = options.end_of_shift(state.round + terms(play.pack).rounds_open - 1)
    contract = Contract(freight, origin, to, fee, min(last, options.last_round))
    present(state.extras).contracts.append(contract)
    play.tell(ContractOpened(contract))


def _begin_round(play: Play) -> None:
    state, table = play.state, terms(play.pack)
    contracts = present(state.extras).contracts
    if decree := decrees.enact(play):
        card = table.decrees[decree.card]
        if card.kind is DecreeKind.CONTRACT:
            _open(play, None, decree.at, decree.to, card.amount)
    in_time = state.round + FEWEST_ROUNDS <= state.options.last_round + 1
    while in_time and sum(contract.holder is None for contract in contracts) < table.open:
        freight = draw(play, range(len(table.freight)), [c.freight for c in contracts])
        _open(play, freight, *deal_route(play, _stops(contracts)), table.freight[freight].fee)
    tender.post(play)
    decrees.deal(play, _stops(contracts), FEWEST_ROUNDS)


def _stops(contracts: Iterable[Contract]) -> list[int]:
    return [square for contract in contracts for square in (contract.origin, contract.to)]


def react(play: Play, event: Event) -> None:
    match event:
        case RoundBegan():
            _begin_round(play)
        case Delivered(seat, job):
            decrees.adjust_fee(play, seat, job)
        case Removed(seat):
            extras = present(play.state.extras)
            extras.bids.pop(seat, None)
            extras.votes.pop(seat, None)
            extras.contracts = [
                replace(
                    c, carriers=_without(c.carriers, seat), completed=_without(c.completed, seat)
                )
                for c in extras.contracts
                if c.holder != seat
            ]


CONTRACTS = Expansion(
    "contracts",
    (*EVENTS, *decrees.EVENTS, *tender.EVENTS),
    react,
    at_any_time={tender.Bid: tender.bid, decrees.Vote: decrees.vote},
    between_steps=make_calls,
    after_round=settle,
    at_end=pay_completed,
    needs_table=False,
)
