"""The limits that end a game, and the warnings that come first."""

from engine.star_truck.events import EndNears
from engine.star_truck.rules.play import Play
from engine.star_truck.state import STARTING_WEALTH, Ending, State, Turn

WARNING_ROUNDS = 3
WARNING_WEALTH = 0.85
"""The share of the way from the starting wealth to the limit."""
WARNING_DRAWS = 2
"""For each turn of a shift, or of a round."""


def count_down(play: Play) -> None:
    """Warn, as a round or a shift begins, that few are left."""
    options, now = play.state.options, play.state.round
    rounds_left = options.last_round - now + 1
    if options.end_of_shift(now) == options.last_round:
        play.tell(EndNears(Ending.ROUNDS, 1, options.overlap))
    elif rounds_left <= WARNING_ROUNDS:
        play.tell(EndNears(Ending.ROUNDS, rounds_left))


def watch_limits(play: Play) -> None:
    state = play.state
    wealth, passes = state.options.wealth, state.options.deck_passes
    if state.ending or not (wealth or passes):
        return
    richest = max(captain.wealth for captain in state.captains)
    if wealth and richest >= wealth:
        call_last_shift(play, Ending.WEALTH)
    elif passes and state.passes >= passes:
        call_last_shift(play, Ending.DECK)
    else:
        if wealth and richest - STARTING_WEALTH >= (wealth - STARTING_WEALTH) * WARNING_WEALTH:
            _warn(play, Ending.WEALTH)
        few = WARNING_DRAWS * len(state.order) * state.options.turns_a_shift
        if passes and state.passes == passes - 1 and len(state.deck) <= few:
            _warn(play, Ending.DECK)


def _warn(play: Play, ending: Ending) -> None:
    if ending not in play.state.warned:
        play.state.warned += (ending,)
        play.tell(EndNears(ending))


def call_last_shift(play: Play, ending: Ending) -> None:
    """End the game once everyone has had the same number of turns."""
    if play.state.ending is None:
        play.state.ending = ending
        play.tell(EndNears(ending, 1, play.state.options.overlap))


def drop_open_card(state: State, turn: Turn) -> None:
    if turn.offer is not None:
        state.discards.append(turn.offer)
    turn.offer, turn.bill = None, None


def finish(state: State, ending: Ending) -> None:
    for turn in state.turns.values():
        drop_open_card(state, turn)
    state.turns, state.ending, state.over = {}, ending, True
    state.shift_number += 1
