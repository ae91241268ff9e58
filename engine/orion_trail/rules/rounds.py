"""What ships share: the trail's legs, the order of arrival, the crew line and the round's end."""

from msgspec.structs import replace

from engine.game import RoundBegan
from engine.orion_trail.events import Arrived, Charted, EndNears, Hired, Took
from engine.orion_trail.pack import ORION
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import (
    LEG,
    ROUNDS_AFTER_ARRIVAL,
    TAKEN_CARD_NAMED,
    Ending,
    State,
    Step,
)

WARNING_ROUNDS = 3


def next_leg(state: State, trail: tuple[int, ...]) -> Charted:
    """Look at the six events and the location after a trail, which may be a secret flight's."""
    leg = len(trail) // LEG + 1
    scouted = (len(trail) - len(state.trail)) // LEG
    end = ORION if leg == state.options.legs else state.stations[-1 - scouted]
    return Charted(leg, (*state.deck[::-1][scouted * (LEG - 1) :][: LEG - 1], end))


def lay(state: State, leg: Charted) -> None:
    """Move the next leg's cards to the trail."""
    state.trail += leg.cards
    del state.deck[1 - LEG :]
    if leg.cards[-1] != ORION:
        state.stations.pop()


def arrive(play: Play, seat: int) -> None:
    state = play.state
    arrival = 1 + max(ship.arrival for ship in state.ships)
    play.refit(seat, arrival=arrival, arrival_round=state.round)
    state.last_round = min(state.last_round, state.round + ROUNDS_AFTER_ARRIVAL)
    play.tell(Arrived(seat, arrival, state.last_round))


def take_card(play: Play, seat: int, card: int) -> None:
    """Take a card from the crew line, and put the played one at its end."""
    state, ship = play.state, play.state.ships[seat]
    place = state.line.index(card)
    if ship.racing:
        play.tell(Took(seat, place + 1, card if state.rules_version >= TAKEN_CARD_NAMED else 0))
        play.tell(Hired(seat, card))
    state.line = (*state.line[:place], *state.line[place + 1 :], ship.played)
    state.hands[seat] = tuple(sorted({*state.hands[seat], card} - {ship.played}))
    state.ships[seat] = replace(ship, played=0)


def end_round(play: Play) -> None:
    state = play.state
    if not any(ship.racing for ship in state.ships):
        play.finish(Ending.ARRIVED)
    elif state.round >= state.last_round:
        play.finish(Ending.STRAGGLERS if any(s.arrival for s in state.ships) else Ending.ROUNDS)
    else:
        state.round += 1
        begin_turn(state, Step.CHOOSE)
        play.tell(RoundBegan(state.round, tuple(ship.position for ship in state.ships)))
        if (left := state.last_round - state.round + 1) <= WARNING_ROUNDS:
            play.tell(EndNears(left))


def begin_turn(state: State, step: Step) -> None:
    state.step, state.turn = step, state.turn + 1
    state.boosted, state.moved, state.roll, state.extra = False, 0, 0, 0
