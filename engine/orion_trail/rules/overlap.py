"""The round with overlap: everyone flies at once, in secret, and then the round settles."""

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.notation import Action
from engine.orion_trail.actions import Choose, Rank, Refusal
from engine.orion_trail.events import Charted, Chose, Entered, Flew, HasFlown, Unsettled
from engine.orion_trail.pack import ORION
from engine.orion_trail.rules import choices, rounds
from engine.orion_trail.rules.flight import take_step
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import LEG, Flight, Snatch, Step


def act(play: Play, seat: int, action: Action) -> None:
    flight = play.state.flights.get(seat)
    if flight is None:
        if not isinstance(action, Choose):
            raise IllegalAction(Refusal.WRONG_STEP)
        _choose(play, seat, action.card)
    elif flight.step is Step.FLOWN:
        raise IllegalAction(Refusal.FLOWN)
    elif isinstance(action, Choose):
        raise IllegalAction(Refusal.CARD_IS_FINAL)
    else:
        play.flight = flight
        _take_step(play, flight, action)


def _choose(play: Play, seat: int, card: int) -> None:
    state = play.state
    if card not in state.hands[seat]:
        raise IllegalAction(Refusal.NOT_IN_HAND)
    # Counted from what the seat can see, since it decides how many cards the seat is shown.
    seen = (*state.line, *state.hands[seat])
    lower = sum(other < card and other not in seen for other in play.pack.crew_card)
    rivals = sum(ship.racing for ship in state.ships) - 1
    ship = replace(state.ships[seat], played=card)
    play.flight = state.flights[seat] = Flight(seat, ship, state.trail, min(lower, rivals))
    play.tell(Chose(seat, card))


def _take_step(play: Play, flight: Flight, action: Action) -> None:
    if not isinstance(action, Rank):
        take_step(play, action)
        return
    play.expect(Step.STOPPED)
    if not set(action.cards) <= set(choices.reach(play.pack, play.state, flight)):
        raise IllegalAction(Refusal.CANNOT_RANK)
    flight.ranking, flight.step = action.cards, Step.FLOWN
    play.tell(HasFlown(flight.seat))


def advance(play: Play) -> None:
    """Fly on until the seat has a real choice, and settle the round once everyone has flown."""
    state, flight = play.state, play.flight
    if isinstance(flight, Flight):
        while len(moves := choices.in_flight(play.pack, state, flight)) == 1:
            _take_step(play, flight, moves[0])
        if moves:
            return
    if not (state.ending or choices.due(state)):
        settle(play)
        rounds.end_round(play)


def settle(play: Play) -> None:
    """Make the flights public in card order. One that the game's end cut short takes no card."""
    state = play.state
    # What this action told in secret is about to be told to everyone.
    play.events = [event for event in play.events if not isinstance(event, Unsettled | HasFlown)]
    takers: dict[int, int] = {}
    state.snatches = ()
    for flight in sorted(state.flights.values(), key=lambda flight: flight.ship.played):
        _publish(play, flight)
        if flight.step is Step.FLOWN:
            within = state.line[: play.pack.crew_card[flight.ship.played].planning]
            card = next(card for card in (*flight.ranking, *within) if card in within)
            rounds.take_card(play, flight.seat, card)
            if flight.ranking and (wanted := flight.ranking[0]) in takers:
                state.snatches += (Snatch(takers[wanted], wanted, flight.seat),)
            takers[card] = flight.seat
    state.flights = {}


def _publish(play: Play, flight: Flight) -> None:
    state = play.state
    state.ships[flight.seat] = flight.ship
    play.tell(Flew(flight.seat, flight.ship.played))
    for event in flight.events:
        if isinstance(event, Charted):
            if len(state.trail) // LEG < event.leg:  # or else a lower card got there first
                rounds.lay(state, event)
                play.tell(event)
        elif isinstance(event, Entered) and event.card == ORION:
            rounds.arrive(play, flight.seat)
        else:
            play.tell(event)
