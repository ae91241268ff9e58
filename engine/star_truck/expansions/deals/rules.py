"""Deals: captains trade credits, cargo and permits at any time, and nobody waits for an answer."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import combinations
from typing import ClassVar, NamedTuple, Protocol

from msgspec.structs import replace

from engine.game import Event, IllegalAction, RoundBegan, Secret
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Removed
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.play import Play
from engine.star_truck.rules.terms import hold_of
from engine.star_truck.state import MINISTRY_CARD_LIMIT, Step

MOST_ITEMS = 3
"""Cargoes and permits on each side of an offer."""
LARGEST_PRICE = 9999
_AT_EASE = (Step.MINISTRY, Step.HELM, Step.DONE)


class Propose(Action, frozen=True):
    """Numbers stand for names, so that any offer fits a button.

    The maker pays `credits`, or asks for them if negative. Cargo goes by card number, and permits
    and planets by their place in the pack. `counters` is the offer that this one answers.
    """

    to: int
    credits: int = 0
    cargo: tuple[int, ...] = ()
    permits: tuple[int, ...] = ()
    for_cargo: tuple[int, ...] = ()
    for_permits: tuple[int, ...] = ()
    for_planets: tuple[int, ...] = ()
    counters: int = 0


class AcceptOffer(Action, frozen=True):
    number: int


class DeclineOffer(Action, frozen=True):
    number: int


class WithdrawOffer(Action, frozen=True):
    number: int


class Closure(StrEnum):
    DECLINED = auto()
    COUNTERED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    VOID = auto()
    """Something that it names has gone."""
    FELL_THROUGH = auto()


class Proposed(Secret, frozen=True):
    reveals: ClassVar[bool] = True
    offer: Offer
    shown: dict[int, WorkOrder] = {}  # noqa: RUF012

    @property
    def concerns(self) -> tuple[int, ...]:
        return (self.seat,) if self.seat == self.offer.to else ()


class OfferHeld(Secret, frozen=True):
    """An accepted offer must wait until `busy` has finished a step."""

    number: int
    busy: int
    own: bool = False
    """Whether the seat made the offer. Rules version 1 never says so."""

    @property
    def concerns(self) -> tuple[int, ...]:
        return (self.seat,) if self.own else ()


class OfferClosed(Secret, frozen=True):
    number: int
    other: int
    why: Closure
    own: bool = False

    @property
    def concerns(self) -> tuple[int, ...]:
        # A maker withdraws an offer themselves, and hears of a counter as a new offer.
        news = self.own and self.why not in (Closure.WITHDRAWN, Closure.COUNTERED)
        # Either side may have been counting on a deal that can no longer happen.
        return (self.seat,) if news or self.why in (Closure.VOID, Closure.FELL_THROUGH) else ()


class Share(NamedTuple):
    """One side of a finished deal, as the table hears of it."""

    seat: int
    credits: int
    permits: tuple[str, ...]
    cargoes: int


class Traded(Event, frozen=True):
    reveals: ClassVar[bool] = True
    sides: tuple[Share, Share]
    """The maker's first."""

    @property
    def concerns(self) -> tuple[int, ...]:
        return (self.sides[0].seat,)


class Received(Secret, frozen=True):
    job: WorkOrder


class DealRefusal(StrEnum):
    TOO_EARLY = auto()
    NO_SUCH_RIVAL = auto()
    NO_SUCH_OFFER = auto()
    ALREADY_ACCEPTED = auto()
    NO_OFFERS_LEFT = auto()
    ONE_SIDED = auto()
    OFFER_TOO_BIG = auto()
    UNSEEN_CARGO = auto()
    NOTHING_BOUND_FOR = auto()
    SHORT_OF_CREDITS = auto()
    SHORT_OF_PERMIT = auto()
    SECOND_PERMIT = auto()
    NO_SLOT_FOR_PERMIT = auto()
    NO_ROOM_FOR_CARGO = auto()
    CANNOT_CARRY = auto()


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


def _check(play: Play, offer: Offer, asks: Goods, seat: int) -> None:
    """Check both sides of an offer, the one of the seat that is acting first."""
    jobs = {card: play.job(card) for card in offer.gives.cargo + asks.cargo}
    sides = [(offer.maker, offer.gives, asks), (offer.to, asks, offer.gives)]
    for side, gives, gets in sorted(sides, key=lambda side: side[0] != seat):
        captain = play.state.captains[side]
        check_side(captain, gives, gets, jobs, play.state.options.union, mine=side == seat)
        if side == seat:
            check_bays(captain.holds, hold_of(play.pack, play.state, seat), gives, gets, jobs)


def _asked(play: Play, offer: Offer) -> Goods:
    return chosen(offer.asks, hold_of(play.pack, play.state, offer.to))


def _offers(play: Play) -> list[Offer]:
    return present(play.state.extras).offers


def _open_offer(play: Play, number: int, *, maker: int = -1, to: int = -1) -> Offer:
    for offer in _offers(play):
        if offer.number == number and (offer.maker == maker or offer.to == to):
            if offer.accepted:
                raise IllegalAction(DealRefusal.ALREADY_ACCEPTED, number=number)
            return offer
    raise IllegalAction(DealRefusal.NO_SUCH_OFFER, number=number)


def _take_number(play: Play, maker: int, to: int) -> int:
    """Number an offer. One count for the whole table would tell a pair of the others' offers."""
    extras = present(play.state.extras)
    if play.state.rules_version < 3:
        extras.offers_made += 1
        return extras.offers_made
    pairs = list(combinations(range(len(play.state.captains)), 2))
    pair = pairs.index((min(maker, to), max(maker, to)))
    earlier = extras.offers_by_pair.get(pair, 0)
    extras.offers_by_pair[pair] = earlier + 1
    return earlier * len(pairs) + pair + 1


def propose(play: Play, seat: int, action: Propose) -> None:
    state, extras, table = play.state, present(play.state.extras), present(play.pack.deals)
    if not state.round:
        raise IllegalAction(DealRefusal.TOO_EARLY)
    if action.to == seat or action.to not in play.seated:
        raise IllegalAction(DealRefusal.NO_SUCH_RIVAL)
    if sum(maker == seat for maker, _ in extras.approaches) >= table.offers_a_round:
        raise IllegalAction(DealRefusal.NO_OFFERS_LEFT, most=table.offers_a_round)
    countered = _open_offer(play, action.counters, to=seat) if action.counters else None
    if countered and countered.maker != action.to:
        raise IllegalAction(DealRefusal.NO_SUCH_OFFER, number=action.counters)
    earlier = replaced_by(action, seat, extras.offers)
    gives, asks = goods_of(play.pack, action)
    check_both_give(gives, asks)
    if not set(gives.cargo) <= set(state.captains[seat].cargo):
        raise IllegalAction(Refusal.NOT_ABOARD)
    # Asking for any other card by number would be a way to probe a hold.
    if not set(asks.cargo) <= set(countered.gives.cargo if countered else ()):
        raise IllegalAction(DealRefusal.UNSEEN_CARGO)
    options = state.options
    rounds_open = options.shift if options.overlap else table.rounds_open
    last_round = options.end_of_shift(state.round) + rounds_open
    offer = Offer(0, seat, action.to, gives, asks, last_round)
    _check(play, offer, asks, seat)
    if countered:
        _close(play, countered, Closure.COUNTERED)
    if earlier:
        _close(play, earlier, Closure.WITHDRAWN)
    offer = replace(offer, number=_take_number(play, seat, action.to))
    extras.approaches.append((seat, action.to))
    extras.offers.append(offer)
    for side in (seat, action.to):
        play.tell(Proposed(side, offer, {c: play.job(c) for c in gives.cargo + asks.cargo}))


def accept(play: Play, seat: int, action: AcceptOffer) -> None:
    offer, offers = _open_offer(play, action.number, to=seat), _offers(play)
    _check(play, offer, _asked(play, offer), seat)
    offers[offers.index(offer)] = replace(offer, accepted=True)
    if busy := _busy(play, offer):
        play.tell(OfferHeld(offer.maker, offer.number, busy[0], play.state.rules_version > 1))
        play.tell(OfferHeld(seat, offer.number, busy[0]))


def decline(play: Play, seat: int, action: DeclineOffer) -> None:
    _close(play, _open_offer(play, action.number, to=seat), Closure.DECLINED)


def withdraw(play: Play, seat: int, action: WithdrawOffer) -> None:
    _close(play, _open_offer(play, action.number, maker=seat), Closure.WITHDRAWN)


def _close(play: Play, offer: Offer, why: Closure) -> None:
    _offers(play).remove(offer)
    play.tell(OfferClosed(offer.maker, offer.number, offer.to, why, play.state.rules_version > 1))
    play.tell(OfferClosed(offer.to, offer.number, offer.maker, why))


def _busy(play: Play, offer: Offer) -> list[int]:
    """Return the sides that have a card, a bill, a roll or a raid to resolve."""
    return [
        seat
        for seat, turn in play.state.turns.items()
        if seat in (offer.maker, offer.to) and (turn.interrupted or turn.step not in _AT_EASE)
    ]


def _void(play: Play, offer: Offer) -> bool:
    maker, to = play.state.captains[offer.maker], play.state.captains[offer.to]
    return not (
        {*offer.gives.cargo, *offer.gives.permits} <= {*maker.cargo, *maker.permits}
        and {*offer.asks.cargo, *offer.asks.permits} <= {*to.cargo, *to.permits}
    )


def _complete(play: Play, offer: Offer) -> None:
    try:
        asks = _asked(play, offer)
        _check(play, offer, asks, offer.to)
        _check(play, offer, asks, offer.maker)
    except IllegalAction:
        _close(play, offer, Closure.FELL_THROUGH)
        return
    _offers(play).remove(offer)
    sides = ((offer.maker, offer.to, offer.gives), (offer.to, offer.maker, asks))
    first, second = (Share(s, g.credits, g.permits, len(g.cargo)) for s, _, g in sides)
    play.tell(Traded((first, second)))
    for seat, other, goods in sides:
        giver, taker = play.state.captains[seat], play.state.captains[other]
        play.pay(seat, other, goods.credits, "deal")
        giver.permits = tuple(p for p in giver.permits if p not in goods.permits)
        taker.permits = tuple(p for p in play.pack.permits if p in taker.permits + goods.permits)
        giver.cargo = tuple(card for card in giver.cargo if card not in goods.cargo)
        taker.cargo += goods.cargo
        if play.state.rules_version > 1:  # the first release's snapshots do not say
            present(play.state.extras).bought += goods.cargo
        for card in goods.cargo:
            play.tell(Received(other, play.job(card)))


def settle(play: Play) -> None:
    """Complete the accepted offers that need wait no longer, and drop those that cannot stand."""
    offers = _offers(play)
    for offer in [offer for offer in offers if offer.accepted and not _busy(play, offer)]:
        if not _void(play, offer):
            _complete(play, offer)
    for offer in [offer for offer in offers if _void(play, offer)]:
        _close(play, offer, Closure.VOID)


def react(play: Play, event: Event) -> None:
    if isinstance(event, RoundBegan):
        extras, captains = present(play.state.extras), play.state.captains
        extras.approaches.clear()
        extras.bought = tuple(n for n in extras.bought if any(n in c.cargo for c in captains))
        for offer in [offer for offer in _offers(play) if offer.last_round < event.round]:
            _close(play, offer, Closure.EXPIRED)
    elif isinstance(event, Removed):
        for offer in [offer for offer in _offers(play) if event.seat in (offer.maker, offer.to)]:
            _close(play, offer, Closure.VOID)


DEALS = Expansion(
    "deals",
    (Proposed, OfferHeld, OfferClosed, Traded, Received),
    react,
    at_any_time={
        Propose: propose,
        AcceptOffer: accept,
        DeclineOffer: decline,
        WithdrawOffer: withdraw,
    },
    between_steps=settle,
    at_end=lambda play: _offers(play).clear(),
)
