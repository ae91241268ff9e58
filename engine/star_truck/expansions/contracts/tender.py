"""The tender: captains bid in secret for a charter, and the lowest bid must then fly it.

Every captain's costs are fixed and shown as it is posted, so bidding late is worth nothing.
"""

from enum import StrEnum, auto
from typing import ClassVar

from engine.game import Event, IllegalAction, Secret
from engine.notation import Action
from engine.star_truck.expansions.contracts.table import Tenders
from engine.star_truck.expansions.contracts.terms import draw, terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Contract, Tender
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import Play
from engine.star_truck.state import Captain


class Bid(Action, frozen=True):
    """A fee of 0 is no bid. Naming the tender's last round keeps an old button off a new one."""

    closes: int
    fee: int


class TenderPosted(Event, frozen=True):
    reveals: ClassVar[bool] = True
    opens_line: ClassVar[bool] = True
    tender: Tender


class BidSealed(Secret, frozen=True):
    fee: int


class BidsOpened(Event, frozen=True):
    """`bids` are seats with their fees, the winner first. With no `last_round`, it is paid now."""

    reveals: ClassVar[bool] = True
    opens_line: ClassVar[bool] = True
    tender: Tender
    bids: tuple[tuple[int, int], ...]
    last_round: int = 0


EVENTS = (TenderPosted, BidSealed, BidsOpened)


class TenderRefusal(StrEnum):
    NO_TENDER = auto()
    NO_SUCH_BID = auto()


def table_of(pack: Pack) -> Tenders:
    return present(terms(pack).tender)


def fees(pack: Pack, tender: Tender, seat: int) -> list[int]:
    """Return what a captain may bid."""
    return [tender.costs[seat] + margin for margin in table_of(pack).margins]


def bids_open_to(pack: Pack, tender: Tender, seat: int) -> list[Bid]:
    return [Bid(tender.closes, fee) for fee in (*fees(pack, tender, seat), 0)]


def _costs(pack: Pack, captain: Captain, to: int) -> int:
    if (square := captain.counts_from) is None:
        return 0
    table = table_of(pack)
    return table.fuel * pack.board.distance(square, to) + table.per_cargo * captain.cargoes


def post(play: Play) -> None:
    pack, state, extras = play.pack, play.state, present(play.state.extras)
    if extras.tender or not (table := terms(pack).tender):
        return
    options, captains = state.options, state.captains
    freight = draw(play, range(len(terms(pack).freight)), [c.freight for c in extras.contracts])
    to = draw(play, list(pack.planet_at), [c.to for c in extras.contracts])
    closes = min(options.end_of_shift(state.round + table.rounds - 1), options.last_round)
    last_round = min(options.end_of_shift(closes + table.rounds), options.last_round)
    extras.tender = Tender(
        freight,
        to,
        closes,
        last_round if last_round - closes >= table.rounds - 1 else 0,
        costs=tuple(_costs(pack, captain, to) for captain in captains),
        poorest_first=tuple(sorted(play.seated, key=lambda seat: captains[seat].wealth)),
    )
    play.tell(TenderPosted(extras.tender))


def bid(play: Play, seat: int, offer: Bid) -> None:
    """Seal a bid, in place of any that the captain has made."""
    extras = present(play.state.extras)
    if extras.tender is None or extras.tender.closes != offer.closes:
        raise IllegalAction(TenderRefusal.NO_TENDER)
    if offer.fee and offer.fee not in (allowed := fees(play.pack, extras.tender, seat)):
        raise IllegalAction(TenderRefusal.NO_SUCH_BID, fees=allowed)
    extras.bids[seat] = offer.fee
    play.tell(BidSealed(seat, offer.fee))


def open_bids(play: Play) -> None:
    state, extras = play.state, present(play.state.extras)
    if (tender := extras.tender) is None or (state.round < tender.closes and not state.ending):
        return
    bidders = [seat for seat in tender.poorest_first if extras.bids.get(seat)]
    bids = sorted(((seat, extras.bids[seat]) for seat in bidders), key=lambda bid: bid[1])
    last_round = 0 if state.ending else tender.last_round
    extras.tender, extras.bids = None, {}
    play.tell(BidsOpened(tender, tuple(bids), last_round))
    if not bids:
        return
    winner, fee = bids[0]
    margin, penalty = fee - tender.costs[winner], table_of(play.pack).penalty
    if last_round:
        route = tender.freight, tender.to, tender.to
        extras.contracts.append(
            Contract(*route, margin, last_round, (winner,), (), winner, penalty)
        )
    else:
        play.pay(None, winner, margin, "contract fee")
