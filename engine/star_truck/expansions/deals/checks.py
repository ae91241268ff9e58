"""Whether an offer can stand. The rules ask it of the state, and a captain of their view."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.data import LARGEST_PRICE
from engine.star_truck.expansions.deals.actions import DealRefusal, Propose
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.state import MINISTRY_CARD_LIMIT

MOST_ITEMS = 3
"""Cargoes and permits on each side of an offer."""


class Party(Protocol):
    """What everyone knows of a captain, so that a view can check an offer as the rules do."""

    @property
    def credits(self) -> int: ...
    @property
    def permits(self) -> tuple[str, ...]: ...
    @property
    def member(self) -> bool: ...
    @property
    def cargoes(self) -> int: ...
    @property
    def holds(self) -> int: ...


def goods_of(pack: Pack, action: Propose) -> tuple[Goods, Goods]:
    """Return what a proposal gives and asks, or refuse one that makes no sense."""
    given = (action.cargo, action.permits)
    asked = (action.for_cargo, action.for_permits, action.for_planets)
    too_many = max(sum(map(len, given)), sum(map(len, asked))) > MOST_ITEMS
    if too_many or abs(action.credits) > LARGEST_PRICE:
        raise IllegalAction(DealRefusal.OFFER_TOO_BIG, items=MOST_ITEMS, most=LARGEST_PRICE)
    gives = Goods(max(action.credits, 0), _named(action.permits, pack.permits), _once(action.cargo))
    asks = Goods(
        max(-action.credits, 0),
        _named(action.for_permits, pack.permits),
        _once(action.for_cargo),
        _named(action.for_planets, list(pack.square_of)),
    )
    return gives, asks


def check_both_give(gives: Goods, asks: Goods) -> None:
    if Goods() in (gives, asks):
        raise IllegalAction(DealRefusal.ONE_SIDED)


def replaced_by(action: Propose, maker: int, offers: Sequence[Offer]) -> Offer | None:
    """Return the maker's earlier offer to the same captain, or refuse if it has been accepted."""
    earlier = next((o for o in offers if (o.maker, o.to) == (maker, action.to)), None)
    if earlier and earlier.accepted:
        raise IllegalAction(DealRefusal.ALREADY_ACCEPTED, number=earlier.number)
    return earlier


def _once(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


def _named(numbers: tuple[int, ...], names: Sequence[str]) -> tuple[str, ...]:
    if strange := [number for number in numbers if number not in range(len(names))]:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=f"number {strange[0]}")
    return tuple(names[number] for number in _once(numbers))


def chosen(asks: Goods, hold: Mapping[int, WorkOrder]) -> Goods:
    """Name the cargo asked for by planet: the best-paying one that has no catch to it."""
    cards = list(asks.cargo)
    for planet in asks.bound_for:
        spare = [n for n, job in hold.items() if job.to == planet and job.plain and n not in cards]
        if not spare:
            raise IllegalAction(DealRefusal.NOTHING_BOUND_FOR, planet=planet)
        cards.append(max(spare, key=lambda card: hold[card].pay))
    return replace(asks, cargo=tuple(cards), bound_for=())


def check_side(
    party: Party, gives: Goods, gets: Goods, jobs: Mapping[int, WorkOrder], union: bool, mine: bool
) -> None:
    """Refuse unless a captain has what they give, and may hold what they get."""
    if party.credits < gives.credits:
        raise IllegalAction(DealRefusal.SHORT_OF_CREDITS, mine=mine, credits=party.credits)
    for permit in gives.permits:
        if permit not in party.permits:
            raise IllegalAction(DealRefusal.SHORT_OF_PERMIT, mine=mine, permit=permit)
    for permit in gets.permits:
        if permit in party.permits:
            raise IllegalAction(DealRefusal.SECOND_PERMIT, mine=mine, permit=permit)
    permits = {*party.permits, *gets.permits} - {*gives.permits}
    if len(permits) + party.member > MINISTRY_CARD_LIMIT:
        raise IllegalAction(DealRefusal.NO_SLOT_FOR_PERMIT, mine=mine)
    more = len(gets.cargo) + len(gets.bound_for) - len(gives.cargo) - len(gives.bound_for)
    if party.cargoes + more > party.holds:
        raise IllegalAction(DealRefusal.NO_ROOM_FOR_CARGO, mine=mine)
    for card in gets.cargo:
        if unmet(jobs[card], permits, party.member, union):
            raise IllegalAction(DealRefusal.CANNOT_CARRY, mine=mine, cargo=jobs[card].cargo)


def check_bays(
    holds: int,
    hold: Mapping[int, WorkOrder],
    gives: Goods,
    gets: Goods,
    jobs: Mapping[int, WorkOrder],
) -> None:
    """Refuse unless bulky loads fit. It reads a private hold, so only its owner may hear of it."""
    kept = sum(job.bays for card, job in hold.items() if card not in gives.cargo)
    if kept + sum(jobs[card].bays for card in gets.cargo) + len(gets.bound_for) > holds:
        raise IllegalAction(DealRefusal.NO_ROOM_FOR_CARGO, mine=True)
