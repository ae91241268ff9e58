"""Subspace calls: a card's captain names a rival in secret, and it is paid when the shift ends."""

from engine.notation import Action
from engine.star_truck.actions import Call
from engine.star_truck.events import CallOpened, CallSealed
from engine.star_truck.pack import CallTerms, CardKind, Pack, Per
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.state import Opening, SealedCall, State, Step

LONGEST_LEAD = 10


def terms_of(pack: Pack, card: int | None) -> CallTerms:
    assert card is not None
    terms = pack.event(card).call
    assert terms is not None
    return terms


def note_opening(state: State) -> None:
    state.opening = tuple(
        Opening(c.counts_from or 0, c.wealth, c.cargoes, len(c.permits)) for c in state.captains
    )


def units(pack: Pack, per: Per, caller: Opening, rival: Opening) -> int:
    match per:
        case Per.CARGO:
            return rival.cargoes
        case Per.PERMIT:
            return rival.permits
        case Per.SQUARE:
            return pack.board.distance(caller.square, rival.square)
        case Per.LEAD:
            return max(0, min((rival.wealth - caller.wealth) // 100, LONGEST_LEAD))


def sums(terms: CallTerms, count: int) -> tuple[int, int]:
    """Return what a call would bring its captain and the rival, if nobody shares it."""
    own = (terms.takes + terms.earns) * count - terms.price
    return own, (terms.gives - terms.takes) * count + terms.price


def choices(pack: Pack, state: State, seat: int) -> list[Action]:
    """List the rivals who can be named. A call that takes spares the poorest of several."""
    wealth = {n: state.opening[n].wealth for n, c in enumerate(state.captains) if not c.removed}
    rivals = [n for n in wealth if n != seat]
    terms, opening = terms_of(pack, state.turns[seat].question), state.opening
    if terms.takes:
        rivals = [n for n in rivals if wealth[n] > min(wealth.values())] or rivals
    if not (terms.price or any(units(pack, terms.per, opening[seat], opening[n]) for n in rivals)):
        rivals = rivals[:1]  # it comes to nothing whoever is named, so nothing is asked
    return [*map(Call, rivals)]


def seal(play: InTurn, rival: int) -> None:
    card, opening = play.turn.question, play.state.opening
    assert card is not None
    count = units(play.pack, terms_of(play.pack, card).per, opening[play.seat], opening[rival])
    play.state.calls.append(SealedCall(play.seat, rival, card, count))
    play.turn.question, play.turn.step = None, Step.HELM
    play.tell(CallSealed(play.seat, rival, card, count))


def open_calls(play: Play) -> None:
    """Pay the shift's calls. A captain pays only the dearest, which its callers share."""
    seated, why = play.seated, CardKind.SUBSPACE
    calls = [call for call in play.state.calls if call.seat in seated and call.rival in seated]
    calls.sort(key=lambda call: (seated.index(call.seat), call.rival, call.card))
    play.state.calls = []
    claims = [terms_of(play.pack, call.card).takes * call.units for call in calls]
    against = [
        [claim for other, claim in zip(calls, claims, strict=True) if other.rival == call.rival]
        for call in calls
    ]
    for call, claim, rivalry in zip(calls, claims, against, strict=True):
        terms = terms_of(play.pack, call.card)
        taken = play.pay(call.rival, call.seat, claim and max(rivalry) * claim // sum(rivalry), why)
        earned = play.pay(None, call.seat, terms.earns * call.units, why)
        given = play.pay(None, call.rival, terms.gives * call.units, why)
        price = play.pay(call.seat, call.rival, terms.price, why)
        gain, theirs = taken + earned - price, given + price - taken
        shared = 0 < claim < sum(rivalry)
        play.tell(CallOpened(call.seat, call.rival, call.card, gain, theirs, shared))
