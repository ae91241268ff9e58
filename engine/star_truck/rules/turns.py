"""The order of play: the steps of a turn, the rounds, and when the game ends."""

from collections.abc import Callable
from typing import Any

from engine.game import IllegalAction, RoundBegan
from engine.notation import Action
from engine.star_truck.actions import (
    Abandon,
    Accept,
    Buy,
    Draw,
    Dues,
    Forfeit,
    Launch,
    Marker,
    Move,
    Refusal,
    Reject,
    Roll,
    Sell,
    Stay,
    Union,
)
from engine.star_truck.events import EndNears
from engine.star_truck.rules import flight, jobs, launch, ministry
from engine.star_truck.rules.choices import due, legal
from engine.star_truck.rules.play import Play
from engine.star_truck.state import STARTING_WEALTH, Ending, State, Step

WARNING_ROUNDS = 3
WARNING_WEALTH = 0.85
"""The share of the way from the starting wealth to the limit."""

_IN_TURN: dict[type[Action], Callable[[Play, Any], None]] = {
    Buy: lambda play, buy: ministry.buy_permit(play, buy.permit),
    Sell: lambda play, sell: ministry.sell_permit(play, sell.permit),
    Abandon: lambda play, abandon: ministry.abandon_cargo(play, abandon.card),
    Draw: lambda play, _: jobs.draw(play),
    Accept: lambda play, _: jobs.answer_offer(play, accept=True),
    Reject: lambda play, _: jobs.answer_offer(play, accept=False),
    Union: lambda play, union: jobs.answer_union(play, union.join),
    Roll: lambda play, _: flight.roll(play),
    Stay: lambda play, _: flight.stay(play),
    Move: lambda play, move: flight.move(play, move.square),
    Forfeit: lambda play, _: flight.forfeit(play),
}
_AT_ANY_TIME: dict[type[Action], Callable[[Play, int, Any], None]] = {
    Marker: lambda play, seat, pick: launch.pick_marker(play, seat, pick.marker),
    Launch: lambda play, seat, start: launch.launch(play, seat, start.planet),
    Dues: lambda play, seat, dues: jobs.choose_dues(play, seat, dues.pay),
}


def take(play: Play, seat: int, action: Action) -> None:
    """Apply a captain's move."""
    kind = type(action)
    if kind in _AT_ANY_TIME:
        _AT_ANY_TIME[kind](play, seat, action)
    elif seat in due(play.state):
        _IN_TURN[kind](play, action)
    else:
        raise IllegalAction(Refusal.NOT_YOUR_TURN)


def advance(play: Play) -> None:
    """Play on through every step that offers no choice."""
    watch_limits(play)
    while skip(play):
        watch_limits(play)


def skip(play: Play) -> bool:
    """Play the step in front of the table if it offers no choice, and say whether it did."""
    return _SKIPS[play.state.step](play)


def _skip_setup(play: Play) -> bool:
    waiting = due(play.state)
    if not waiting:
        _begin_round(play)
        return True
    return any(_take_only_choice(play, seat) for seat in waiting)


def _take_only_choice(play: Play, seat: int) -> bool:
    choices = legal(play.pack, play.state, seat)
    if len(choices) == 1:
        take(play, seat, choices[0])
    return len(choices) == 1


def _skip_ministry(play: Play) -> bool:
    # A permit can always be sold, so whoever holds one has a choice.
    return not play.captain.permits and _take_only_choice(play, play.seat)


def _skip_union(play: Play) -> bool:
    if jobs.can_join(play.captain):
        return False
    jobs.answer_union(play, join=False)
    return True


def _skip_move(play: Play) -> bool:
    squares = flight.destinations(play.pack, play.state)
    return squares.bit_count() == 1 and _take_only_choice(play, play.seat)


def _end_turn(play: Play) -> bool:
    state, captain = play.state, play.captain
    if captain.square in play.pack.planet_at:
        captain.parked += 1
    state.roll, state.grounded = 0, False
    for seat in state.order[state.order.index(state.current) + 1 :]:
        if not state.captains[seat].removed:
            _begin_turn(state, seat)
            return True
    if state.ending or state.round >= state.options.last_round:
        finish(state, state.ending or Ending.ROUNDS)
    else:
        _begin_round(play)
    return True


# Each returns whether it moved the game on.
_SKIPS: dict[Step, Callable[[Play], bool]] = {
    Step.SETUP: _skip_setup,
    Step.MINISTRY: _skip_ministry,
    Step.OFFER: lambda _: False,
    Step.UNION: _skip_union,
    Step.BILL: ministry.pay_bill,
    Step.HELM: lambda play: _take_only_choice(play, play.seat),
    Step.MOVE: _skip_move,
    Step.RAID: lambda _: False,
    Step.DOCK: flight.dock,
    Step.DONE: _end_turn,
    Step.OVER: lambda _: False,
}


def _begin_round(play: Play) -> None:
    state = play.state
    state.round += 1
    play.tell(RoundBegan(state.round, tuple(captain.wealth for captain in state.captains)))
    rounds_left = state.options.last_round - state.round + 1
    if rounds_left <= WARNING_ROUNDS:
        play.tell(EndNears(Ending.ROUNDS, rounds_left))
    _begin_turn(state, play.seated[0])


def _begin_turn(state: State, seat: int) -> None:
    state.current, state.step = seat, Step.MINISTRY
    state.turn += 1


def watch_limits(play: Play) -> None:
    state = play.state
    wealth, passes = state.options.wealth, state.options.deck_passes
    if state.ending or not (wealth or passes):
        return
    richest = max(captain.wealth for captain in state.captains)
    if wealth and richest >= wealth:
        call_last_round(play, Ending.WEALTH)
    elif passes and state.passes >= passes:
        call_last_round(play, Ending.DECK)
    else:
        if wealth and richest - STARTING_WEALTH >= (wealth - STARTING_WEALTH) * WARNING_WEALTH:
            _warn(play, Ending.WEALTH)
        if passes and state.passes == passes - 1 and len(state.deck) <= 2 * len(state.order):
            _warn(play, Ending.DECK)


def _warn(play: Play, ending: Ending) -> None:
    if ending not in play.state.warned:
        play.state.warned += (ending,)
        play.tell(EndNears(ending))


def call_last_round(play: Play, ending: Ending) -> None:
    if play.state.ending is None:
        play.state.ending = ending
        play.tell(EndNears(ending, rounds_left=1))


def drop_open_card(state: State) -> None:
    if state.offer is not None:
        state.discards.append(state.offer)
    state.offer, state.bill = None, None


def finish(state: State, ending: Ending) -> None:
    drop_open_card(state)
    state.ending, state.step = ending, Step.OVER
    state.turn += 1
