"""Why a move is not among a captain's choices. Nothing here can allow or forbid one."""

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.actions import Refusal
from engine.star_truck.rules import flight, ministry
from engine.star_truck.rules.play import InTurn, trucks_besides
from engine.star_truck.state import PERMIT_PRICE, State, Step


def out_of_turn(state: State, action: Action) -> IllegalAction:
    if isinstance(action, a.Launch):
        return IllegalAction(Refusal.ALREADY_LAUNCHED)
    in_shifts = state.options.overlap and state.round
    return IllegalAction(Refusal.SHIFT_PLAYED if in_shifts else Refusal.NOT_YOUR_TURN)


def too_poor(play: InTurn, price: int) -> IllegalAction:
    return IllegalAction(Refusal.TOO_POOR, price=price, credits=play.captain.credits)


def why_not(play: InTurn, action: Action) -> IllegalAction:
    match action, None if play.turn.interrupted else play.turn.step:
        case a.Launch(planet), Step.SETUP:
            return _launch(play, planet)
        case a.Launch(), _:
            return IllegalAction(Refusal.ALREADY_LAUNCHED)
        case a.Buy(permit), Step.MINISTRY:
            return ministry.cannot_hold(play.pack, play.captain, permit) or too_poor(
                play, PERMIT_PRICE
            )
        case a.Sell(permit), Step.MINISTRY | Step.BILL | Step.DOCK:
            return IllegalAction(Refusal.PERMIT_NOT_HELD, permit=permit)
        case a.Abandon(card), Step.MINISTRY if play.docked and card in play.captain.cargo:
            return IllegalAction(Refusal.PROMISED)
        case a.Call(), Step.CALL:
            return IllegalAction(Refusal.CANNOT_CALL)
        case a.Choose(), Step.CHOICE:
            return IllegalAction(Refusal.CHOICE_CLOSED)
        case a.Abandon() | a.Draw(), Step.MINISTRY:
            return IllegalAction(Refusal.NOT_ABOARD if play.docked else Refusal.NOT_DOCKED)
        case a.Roll() | a.Stay(), Step.MINISTRY if play.docked:
            return IllegalAction(Refusal.MUST_DRAW)
        case a.Roll(), Step.MINISTRY | Step.HELM:
            return IllegalAction(Refusal.BOXED_IN)
        case a.Stay(), Step.MINISTRY | Step.HELM:
            return IllegalAction(Refusal.MUST_LEAVE)
        case a.Move(name), Step.MOVE:
            return _move(play, name)
    return IllegalAction(Refusal.WRONG_STEP)


def _launch(play: InTurn, planet: str) -> IllegalAction:
    square = play.pack.square_of.get(planet)
    if square is None:
        return IllegalAction(Refusal.NO_SUCH_NAME, name=planet)
    if play.pack.board.sector(square) != play.captain.sector:
        return IllegalAction(Refusal.OUTSIDE_SECTOR, planet=planet)
    return IllegalAction(Refusal.PLANET_PICKED, square=square)


def _move(play: InTurn, name: str) -> IllegalAction:
    board, here = play.pack.board, flight.position(play.state, play.seat)
    square = board.squares.get(name)
    if square is None:
        return IllegalAction(Refusal.NO_SUCH_NAME, name=name)
    if square in trucks_besides(play.state, play.seat):
        return IllegalAction(Refusal.SQUARE_TAKEN, square=square)
    if square == here and flight.must_leave(play.pack, play.state, play.seat):
        return IllegalAction(Refusal.MUST_LEAVE)
    if board.reach(here, play.turn.roll, ()) >> square & 1:
        return IllegalAction(Refusal.WAY_BLOCKED, square=square)
    return IllegalAction(Refusal.OUT_OF_REACH, square=square)
