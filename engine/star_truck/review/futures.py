"""A captain's questions, and the futures in which their answers are tried."""

from msgspec.structs import replace

from engine.dice import Dice
from engine.game import NO_WHIM, Question
from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation, risks, rivals
from engine.star_truck.computers.expanded import CAPTAINS
from engine.star_truck.expansions.contracts import contests
from engine.star_truck.expansions.contracts.decrees import Vote, ballot
from engine.star_truck.expansions.contracts.tactics import as_paid
from engine.star_truck.expansions.contracts.tender import Bid, bids_open_to
from engine.star_truck.expansions.deals import tactics as deals
from engine.star_truck.expansions.deals.actions import AcceptOffer, DeclineOffer
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Pack
from engine.star_truck.rules import endings, shifts
from engine.star_truck.rules.play import Play, trucks_besides
from engine.star_truck.state import State, Step
from engine.star_truck.view import View, view_of

HOPELESS = 0.25


def grain(pack: Pack) -> float:
    """Return a round figure near a fifth of what a job pays."""
    return min((2, 10, 20, 50, 100, 200, 500, 1000), key=lambda n: abs(n - pack.mean_pay / 5))


def question(pack: Pack, state: State, seat: int, played: Action) -> Question:
    view = view_of(pack, state, seat)
    match played:
        case Bid(closes):
            tender = present(present(view.extras).tender)
            return Question(bids_open_to(pack, tender, seat), (Bid, closes))
        case Vote(start):
            dealt = len(ballot(pack, state))
            return Question([Vote(start, n + 1) for n in range(dealt)], (Vote, start))
        case AcceptOffer(number) | DeclineOffer(number):
            offer = next(offer for offer in deals.inbox(view) if offer.number == number)
            able = deals.obstacle(view, offer) is None
            return Question([AcceptOffer(number), DeclineOffer(number)] if able else ())
        case a.Accept() if present(view.offer).plain:
            return Question(())
        case a.Call(rival):
            # Keeping credits from a rival is a fair reason to earn fewer.
            calls = [call for call in view.legal if isinstance(call, a.Call)]
            most = rivals.sums(view, rival)[1]
            return Question([call for call in calls if rivals.sums(view, call.rival)[1] <= most])
    if played not in view.legal or view.step is Step.SETUP:
        return Question(())
    answers = view.legal
    if view.step is Step.MINISTRY and not view.interrupted:
        sensible = _sensible_business(view)
        answers = [move for move in view.legal if move in sensible]
    return Question(answers, obvious=_is_obvious(view, played))


def _is_obvious(view: View, played: Action) -> bool:
    match played:
        case a.Move(name):
            pays, planet_at = navigation.payable(as_paid(view)), view.pack.planet_at
            paying = [
                square for square in navigation.reachable(view) if planet_at.get(square) in pays
            ]
            return paying == [view.pack.board.squares[name]]
        case a.Reject() if view.offer and view.offer.rush:
            return risks.odds_on_time(view, view.offer) < HOPELESS
    return isinstance(played, a.Draw | a.Roll)


def _sensible_business(view: View) -> list[Action]:
    """Of all that can be bought and sold before the draw, keep what some computer would try."""
    if view.extras:
        view = replace(view, extras=replace(view.extras, tender=None, ballot=(), offers=[]))
    tried = [CAPTAINS[name](view, NO_WHIM) for name in ("steady", "expert")]
    return [a.Draw(), a.Roll(), a.Stay(), *tried]


def deputy(view: View) -> Action:
    """The steady captain is quicker, but never smuggles and so does it badly."""
    smuggling = any(job.fine for job in view.cargo.values())
    return CAPTAINS["expert" if smuggling else "steady"](view, NO_WHIM)


def imagine(pack: Pack, state: State, seat: int | None, dice: Dice) -> None:
    """A seat is not expected to count cards: any that it does not hold may come next."""
    if seat is None:
        posted = bool(state.deck) and state.deck[-1] >= len(pack.cards)
        unseen = state.deck[: len(state.deck) - posted]
        dice.shuffle(unseen)
        state.deck[: len(unseen)] = unseen
        return
    state.calls = [call for call in state.calls if call.seat == seat]
    shown = _imagine_extras(pack, state, seat, dice) if state.extras else []
    unseen = state.deck + state.discards
    for rival, captain in enumerate(state.captains):
        if rival != seat:
            hidden = [card for card in captain.cargo if card not in shown]
            unseen += hidden
            captain.cargo = tuple(card for card in captain.cargo if card in shown)
            captain.cargo += (0,) * len(hidden)  # only their number matters to a rival who sits out
            captain.pays_dues = True
            if (turn := state.turns.get(rival)) and turn.offer is not None:
                unseen.append(turn.offer)
                turn.offer, turn.step = None, Step.HELM
    known = (*state.captains[seat].cargo, *shown)
    state.clocks = {card: turns for card, turns in state.clocks.items() if card in known}
    dice.shuffle(unseen)
    drawn = len(unseen) - len(state.deck)
    state.discards, state.deck = unseen[:drawn], unseen[drawn:]


def _imagine_extras(pack: Pack, state: State, seat: int, dice: Dice) -> list[int]:
    """Guess the rivals' bids and votes, and return the cargo that the seat has been shown."""
    extras, dealt = present(state.extras), ballot(pack, state)
    extras.offers = [offer for offer in extras.offers if seat in (offer.maker, offer.to)]
    for rival, captain in enumerate(state.captains):
        if rival == seat or captain.removed:
            continue
        if extras.tender:
            likely = contests.likely_bids(pack, extras.tender, rival)
            tickets = [fee for fee, chance in likely.items() for _ in range(round(20 * chance))]
            extras.bids[rival] = tickets[dice.below(len(tickets))]
        if dealt:
            extras.votes[rival] = dealt[dice.below(len(dealt))]
    return [card for offer in extras.offers for card in offer.gives.cargo + offer.asks.cargo]


def sit_out(pack: Pack, state: State, seat: int, dice: Dice) -> bool:
    """End a rival's shift on some planet, which is all that it would mean to the others."""
    captain, turn = state.captains[seat], state.turns[seat]
    planets = list(pack.planet_at)
    square = planets[dice.below(len(planets))]
    taken = trucks_besides(state, seat)
    if square not in taken or captain.square is None:
        captain.square = next(s for s in (square, *planets) if s not in taken)
    captain.parked = 0
    endings.drop_open_card(state, turn)
    turn.round = state.options.end_of_shift(turn.round)
    turn.step, turn.interrupted = Step.DONE, False
    shifts.advance(Play(pack, state, dice, []))
    return True
