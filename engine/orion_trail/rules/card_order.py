"""The printed round: everyone chooses a card in secret, then the ships fly in card order."""

from engine.game import IllegalAction
from engine.notation import Action
from engine.orion_trail.actions import Choose, Refusal, Take
from engine.orion_trail.events import Chose, HasChosen, Revealed
from engine.orion_trail.rules import choices, flight, rounds
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import FIRST_ROLL_REWOUND, Step


def act(play: Play, seat: int, action: Action) -> None:
    if type(action) is Choose:
        _choose(play, seat, action.card)
    elif not play.state.queue or play.state.queue[0] != seat:
        raise IllegalAction(Refusal.NOT_YOUR_TURN)
    else:
        _take_step(play, action)


def _choose(play: Play, seat: int, card: int) -> None:
    state = play.state
    if state.ships[seat].played:
        raise IllegalAction(Refusal.CARD_IN_PLAY)
    if card not in state.hands[seat]:
        raise IllegalAction(Refusal.NOT_IN_HAND)
    if card == state.chosen[seat]:
        raise IllegalAction(Refusal.NO_CHANGE)
    if not state.chosen[seat]:
        play.tell(HasChosen(seat))
    state.chosen[seat] = card
    play.tell(Chose(seat, card))


def _reveal(play: Play) -> None:
    state = play.state
    plays = sorted((card, seat) for seat, card in enumerate(state.chosen) if card)
    for card, seat in plays:
        play.refit(seat, played=card)
    state.chosen = [0] * len(state.ships)
    state.queue = tuple(seat for _, seat in plays)
    play.tell(Revealed(state.queue, tuple(card for card, _ in plays)))
    rounds.begin_turn(state, Step.START)


def _take_step(play: Play, action: Action) -> None:
    if type(action) is not Take:
        flight.take_step(play, action)
        return
    play.expect(Step.STOPPED)
    if action.card not in play.state.line[: play.crew.planning]:
        raise IllegalAction(Refusal.BEYOND_PLANNING)
    rounds.take_card(play, play.seat, action.card)
    end_turn(play)


def end_turn(play: Play) -> None:
    state = play.state
    state.queue, state.before_roll = state.queue[1:], None
    if state.queue:
        rounds.begin_turn(state, Step.START)
    else:
        rounds.end_round(play)


def advance(play: Play, turn: int) -> None:
    """Play on until somebody has a real choice, after an action that was made in `turn`."""
    state = play.state
    while not state.ending:
        if not state.queue:
            if choices.due(state):
                return
            _reveal(play)
        elif len(moves := choices.in_flight(play.pack, state, state)) == 1:
            opening = state.ship if state.turn != turn and state.step is Step.START else None
            _take_step(play, moves[0])
            if opening and state.step is Step.ROLLED and state.rules_version >= FIRST_ROLL_REWOUND:
                state.before_roll = opening
        else:
            return
