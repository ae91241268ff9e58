"""Where a captain's final wealth came from."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

from engine.game import Event, Transfer
from engine.star_truck.events import Ruled
from engine.star_truck.pack import Pack
from engine.star_truck.state import PERMIT_REFUND, State


class Source(StrEnum):
    START = auto()
    DELIVERIES = auto()
    CHARGES = auto()
    CONTRACTS = auto()
    DECREES = auto()
    CARDS = auto()
    FINES = auto()
    PERMITS = auto()
    UNION = auto()
    CAPTAINS = auto()
    FITTINGS = auto()
    RAIDS = auto()
    STAKES = auto()
    RULINGS = auto()
    LEAVING = auto()


_REASONS = {
    Source.START: ("starting credits",),
    Source.DELIVERIES: ("delivery fee",),
    Source.CHARGES: ("dock charge",),
    Source.CONTRACTS: ("contract fee", "charter penalty"),
    Source.DECREES: ("subsidy", "audit", "relief", "boom", "embargo", "hold inspection"),
    Source.FINES: ("fine", "late penalty", "contraband fine"),
    Source.PERMITS: ("permit bought", "permit sold"),
    Source.UNION: ("union membership", "union dues"),
    Source.FITTINGS: ("fitting bought", "roll nudged"),
    Source.RAIDS: ("pirate toll", "bounty"),
    Source.STAKES: ("stake bought", "stake sold", "dividend"),
    Source.RULINGS: ("Ministry grant", "Ministry fine"),
    Source.LEAVING: ("left the game",),
}
_SOURCES = {why: source for source, whys in _REASONS.items() for why in whys}


def account(pack: Pack, state: State, events: Sequence[Event], seat: int) -> dict[str, float]:
    """Permits and stakes count at their worth at the end, less what was paid for them."""
    captain, sums = state.captains[seat], Counter[Source]()
    ruled = 0
    for event in events:
        if isinstance(event, Transfer) and seat in (event.payer, event.payee):
            between = None not in (event.payer, event.payee)
            source = Source.CAPTAINS if between else _SOURCES.get(event.why, Source.CARDS)
            sums[source] += event.amount if event.payee == seat else -event.amount
        elif isinstance(event, Ruled) and event.seat == seat and event.permit:
            ruled += event.change
    sums[Source.START] += PERMIT_REFUND
    sums[Source.RULINGS] += PERMIT_REFUND * ruled
    sums[Source.PERMITS] += PERMIT_REFUND * (len(captain.permits) - 1 - ruled)
    sums[Source.STAKES] += captain.assets
    return {source.value: sums[source] for source in Source if sums[source]}
