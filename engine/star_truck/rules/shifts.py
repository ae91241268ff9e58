"""The order of play. A shift opens, its captains play their turns, and the next one opens.

With `overlap` a shift is several turns for everyone. Round the table it is one captain's one turn.
"""

from engine.game import RoundBegan
from engine.star_truck.expansions.in_play import in_play
from engine.star_truck.rules import calls, endings, penalties, turn
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.state import PICKS_IN_TURN, Ending, Step, Turn

_DONE = Step.DONE  # looked up at every step, and a member of an enum is slow to find


def begin(play: Play) -> None:
    """Open a game that has been dealt. Round the table, every truck is placed before any flies."""
    state = play.state
    if state.options.overlap and state.rules_version >= PICKS_IN_TURN:
        _begin_round(play)
        advance(play)
    else:
        state.turns = {seat: Turn(0, Step.SETUP) for seat in range(len(state.captains))}


def advance(play: Play) -> None:
    """Play on until every captain who is due has a choice, with the expansions heard on the way."""
    state, heard = play.state, 0
    expansions = in_play(state.options) if state.extras else ()
    while True:
        while expansions and heard < len(play.events):
            for expansion in expansions:
                expansion.react(play, play.events[heard])
            heard += 1
        if state.over:
            for expansion in expansions:
                expansion.at_end(play)
            return
        for expansion in expansions:
            expansion.between_steps(play)
        endings.watch_limits(play)
        if not _step(play):
            return


def _step(play: Play) -> bool:
    """Play one step that offers no choice. A move can leave any captain with such a step."""
    for seat, under_way in play.state.turns.items():
        if under_way.step is _DONE and not under_way.interrupted:
            spent = play.turn_of(seat)
            if not (play.state.clocks and penalties.cancel_late(spent)):
                _end_turn(spent)
            return True
        if turn.skip(play.turn_of(seat)):
            return True
    return False


def _begin_turn(play: Play, seat: int, round_number: int) -> None:
    state = play.state
    launched = state.captains[seat].square is not None
    state.turns[seat] = Turn(round_number, Step.MINISTRY if launched else Step.SETUP)
    for expansion in in_play(state.options) if state.extras else ():
        expansion.before_turn(play.turn_of(seat))


def _end_turn(play: InTurn) -> None:
    state, played = play.state, play.turn.round
    if state.clocks:
        penalties.run_clocks(play)
    if played and play.docked:
        play.captain.parked += 1
    if played < state.options.end_of_shift(played) and not play.captain.removed:
        _begin_turn(play, play.seat, played + 1)
    else:
        del state.turns[play.seat]
    if state.turns:
        state.round = min(under_way.round for under_way in state.turns.values())
    else:
        _end_shift(play)


def _end_shift(play: InTurn) -> None:
    state, options = play.state, play.state.options
    if options.overlap:
        state.round = options.end_of_shift(state.round)
    elif state.round:
        for seat in state.order[state.order.index(play.seat) + 1 :]:
            if not state.captains[seat].removed:
                _open_shift(play, [seat])
                return
    if state.calls:
        calls.open_calls(play)
        endings.watch_limits(play)
    for expansion in in_play(options) if state.extras else ():
        expansion.after_round(play)
        endings.watch_limits(play)
    if state.round and (state.ending or state.round >= options.last_round):
        endings.finish(state, state.ending or Ending.ROUNDS)
    else:
        _begin_round(play)


def _begin_round(play: Play) -> None:
    state = play.state
    state.round += 1
    play.tell(RoundBegan(state.round, tuple(captain.wealth for captain in state.captains)))
    if play.pack.has_calls:
        calls.note_opening(state)
    endings.count_down(play)
    _open_shift(play, play.seated if state.options.overlap else play.seated[:1])


def _open_shift(play: Play, seats: list[int]) -> None:
    play.state.shift_number += 1
    for seat in seats:
        _begin_turn(play, seat, play.state.round)
