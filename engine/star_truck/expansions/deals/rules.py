"""Deals: captains trade credits, cargo and permits at any time, and nobody waits for an answer."""

from itertools import combinations

from msgspec.structs import replace

from engine.game import Event, IllegalAction, RoundBegan
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Removed
from engine.star_truck.expansions.deals import checks
from engine.star_truck.expansions.deals.actions import (
    AcceptOffer,
    DealRefusal,
    DeclineOffer,
    Propose,
    WithdrawOffer,
)
from engine.star_truck.expansions.deals.events import (
    Closure,
    OfferClosed,
    OfferHeld,
    Proposed,
    Received,
    Share,
    Traded,
)
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.rules.play import Play
from engine.star_truck.rules.terms import hold_of
from engine.star_truck.state import Step

_AT_EASE = (Step.MINISTRY, Step.HELM, Step.DONE)


def _check(play: Play, offer: Offer, asks: Goods, seat: int) -> None:
    """Check both sides of an offer, the one of the seat that is acting first."""
    jobs = {card: play.job(card) for card in offer.gives.cargo + asks.cargo}
    sides = [(offer.maker, offer.gives, asks), (offer.to, asks, offer.gives)]
    for side, gives, gets in sorted(sides, key=lambda side: side[0] != seat):
        captain = play.state.captains[side]
        checks.check_side(captain, gives, gets, jobs, play.state.options.union, mine=side == seat)
        if side == seat:
            checks.check_bays(
                captain.holds, hold_of(play.pack, play.state, seat), gives, gets, jobs
            )


def _asked(play: Play, offer: Offer) -> Goods:
    return checks.chosen(offer.asks, hold_of(play.pack, play.state, offer.to))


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
    if None in (state.captains[seat].square, state.captains[action.to].square):
        raise IllegalAction(DealRefusal.TOO_EARLY)
    if sum(maker == seat for maker, _ in extras.approaches) >= table.offers_a_round:
        raise IllegalAction(DealRefusal.NO_OFFERS_LEFT, most=table.offers_a_round)
    countered = _open_offer(play, action.counters, to=seat) if action.counters else None
    if countered and countered.maker != action.to:
        raise IllegalAction(DealRefusal.NO_SUCH_OFFER, number=action.counters)
    earlier = checks.replaced_by(action, seat, extras.offers)
    gives, asks = checks.goods_of(play.pack, action)
    checks.check_both_give(gives, asks)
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
