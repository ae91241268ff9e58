"""The third part of a turn: the move."""

from functools import lru_cache
from operator import attrgetter

from engine.star_truck.board import Board
from engine.star_truck.events import Moved, Rolled, Stayed
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import InTurn
from engine.star_truck.state import State, Step

_square = attrgetter("square")


def position(state: State, seat: int) -> int:
    square = state.captains[seat].square
    assert square is not None
    return square


def boxed_in(pack: Pack, state: State, seat: int) -> bool:
    captains = state.captains
    exits = pack.board.neighbours[captains[seat].square or 0]
    return len(exits) < len(captains) and exits.issubset(map(_square, captains))


def must_leave(pack: Pack, state: State, seat: int) -> bool:
    limit = state.options.dock_limit
    if limit is None:
        return False
    return state.captains[seat].parked >= limit and not boxed_in(pack, state, seat)


@lru_cache(maxsize=16)  # one roll is asked about three times
def _reach(board: Board, here: int, roll: int, trucks: tuple[int | None, ...]) -> int:
    return board.reach(
        here, roll, [truck for truck in trucks if truck is not None and truck != here]
    )


def destinations(pack: Pack, state: State, seat: int) -> int:
    """Return the set of squares where the move can end."""
    here, trucks = position(state, seat), tuple(map(_square, state.captains))
    squares = _reach(pack.board, here, state.turns[seat].roll, trucks)
    if trucks.count(here) > 1 or must_leave(pack, state, seat):  # a launch can share a planet
        squares &= ~(1 << here)
    return squares or 1 << here


def roll(play: InTurn) -> None:
    turn = play.turn
    turn.roll, turn.step = play.dice.roll() + play.dice.roll(), Step.MOVE
    play.tell(Rolled(play.seat, turn.roll))


def stay(play: InTurn) -> None:
    state, seat = play.state, play.seat
    play.captain.just_delivered = False
    if not play.turn.grounded:
        play.tell(Stayed(seat, position(state, seat), boxed_in(play.pack, state, seat)))
    play.turn.step = Step.DONE


def stay_if_boxed_in(play: InTurn) -> bool:
    """End the turn of a truck that was shut in after its roll, which is no landing."""
    if not boxed_in(play.pack, play.state, play.seat):
        return False
    play.tell(Stayed(play.seat, position(play.state, play.seat), boxed_in=True))
    play.turn.step = Step.DONE
    return True


def move(play: InTurn, name: str) -> None:
    captain, square = play.captain, play.pack.board.squares[name]
    if square != captain.square:
        captain.square, captain.parked = square, 0
    captain.just_delivered = False
    play.tell(Moved(play.seat, square, play.turn.roll))
    play.turn.step = Step.DOCK if play.docked else Step.DONE
