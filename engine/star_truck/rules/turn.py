"""A captain's turn: the rulebook's four parts, and what may be done in each.

A move is legal if its step lists it, and by no other test. `refusals` only explains.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.board import Board, select
from engine.star_truck.events import Obstacle
from engine.star_truck.expansions import in_play
from engine.star_truck.pack import Pack
from engine.star_truck.rules import calls, docking, flight, jobs, launch, ministry, refusals
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.state import PERMIT_PRICE, State, Step

DRAW, ROLL, STAY = a.Draw(), a.Roll(), a.Stay()


class StepRules(NamedTuple):
    choices: Callable[[Pack, State, int], list[Action]]
    skip: Callable[[InTurn], bool]
    """Plays whatever needs no choice, and says whether the game moved on."""


def _take_only_choice(play: InTurn) -> bool:
    choices = STEPS[play.turn.step].choices(play.pack, play.state, play.seat)
    if len(choices) != 1:
        return False
    EFFECTS[type(choices[0])](play, choices[0])
    return True


def _launches(pack: Pack, state: State, seat: int) -> list[Action]:
    launches = [a.Launch(pack.planet_at[s]) for s in launch.free_planets(pack, state, seat)]
    markers = launch.free_markers(state)
    if state.captains[seat].marker is None and len(markers) == 1:
        markers = []  # the last one comes with the launch
    return [*launches, *map(a.Marker, markers)]


def _sales(pack: Pack, state: State, seat: int) -> list[Action]:
    return list(_trades((), state.captains[seat].permits))


@lru_cache(maxsize=1024)
def _trades(on_sale: tuple[str, ...], held: tuple[str, ...]) -> tuple[Action, ...]:
    return (*map(a.Sell, held), *(a.Buy(permit) for permit in on_sale if permit not in held))


def _business(pack: Pack, state: State, seat: int) -> list[Action]:
    """Return the trades on offer, after the move that ends them: the draw, or else the helm's."""
    captain = state.captains[seat]
    can_buy = captain.credits >= PERMIT_PRICE and captain.has_free_slot
    trades = _trades(pack.permits if can_buy else (), captain.permits)
    if captain.square in pack.planet_at:
        return [DRAW, *trades, *[a.Abandon(c) for c in captain.cargo if c not in state.clocks]]
    return [*_helm(pack, state, seat), *trades]


def _skip_business(play: InTurn) -> bool:
    # A permit can always be sold, so whoever holds one has a choice.
    return not play.captain.permits and _take_only_choice(play)


def _helm(pack: Pack, state: State, seat: int) -> list[Action]:
    if state.turns[seat].grounded or flight.boxed_in(pack, state, seat):
        return [STAY]
    return [ROLL] if flight.must_leave(pack, state, seat) else [ROLL, STAY]


@cache
def _every_move(board: Board) -> list[Action]:
    return [a.Move(name) for name in board.names]


@lru_cache(maxsize=16)  # the same moves are listed for the view, and again to judge the answer
def _moves_to(board: Board, squares: int) -> tuple[Action, ...]:
    return tuple(select(squares, _every_move(board)))


def _moves(pack: Pack, state: State, seat: int) -> list[Action]:
    return list(_moves_to(pack.board, flight.destinations(pack, state, seat)))


def _skip_move(play: InTurn) -> bool:
    if flight.destinations(play.pack, play.state, play.seat).bit_count() > 1:
        return False
    return flight.stay_if_boxed_in(play) or _take_only_choice(play)


STEPS: dict[Step, StepRules] = {
    Step.SETUP: StepRules(_launches, _take_only_choice),
    # 1. Buy and sell permits.
    Step.MINISTRY: StepRules(_business, _skip_business),
    # 2. On a planet, draw a Job card and respond to it.
    Step.OFFER: StepRules(lambda *_: [a.Accept(), a.Reject()], jobs.pass_if_unable),
    Step.UNION: StepRules(lambda *_: [a.Union(True), a.Union(False)], jobs.stay_out_if_unable),
    Step.CHOICE: StepRules(lambda *at: [*map(a.Choose, jobs.open_choices(*at))], _take_only_choice),
    Step.CALL: StepRules(calls.choices, _take_only_choice),
    Step.BILL: StepRules(_sales, ministry.pay_bill),
    # 3. Stay, or roll and move.
    Step.HELM: StepRules(_helm, _take_only_choice),
    Step.MOVE: StepRules(_moves, _skip_move),
    # 4. Dock, and hand in the jobs for the planet.
    Step.DOCK: StepRules(lambda *at: [a.Forfeit(), *_sales(*at)], docking.dock),
}
EFFECTS: dict[type[Action], Callable[[InTurn, Any], None]] = {
    a.Launch: lambda play, start: launch.launch(play, start.planet),
    a.Buy: lambda play, buy: ministry.buy_permit(play, buy.permit),
    a.Sell: lambda play, sell: ministry.sell_permit(play, sell.permit),
    a.Abandon: lambda play, abandon: play.lose(abandon.card, Obstacle.ABANDONED),
    a.Draw: lambda play, _: jobs.draw(play),
    a.Accept: lambda play, _: jobs.answer_offer(play, accept=True),
    a.Reject: lambda play, _: jobs.answer_offer(play, accept=False),
    a.Union: lambda play, union: jobs.answer_union(play, union.join),
    a.Choose: lambda play, answer: jobs.choose(play, answer.choice),
    a.Call: lambda play, call: calls.seal(play, call.rival),
    a.Roll: lambda play, _: flight.roll(play),
    a.Stay: lambda play, _: flight.stay(play),
    a.Move: lambda play, move: flight.move(play, move.square),
    a.Forfeit: lambda play, _: docking.forfeit(play),
    **in_play.EFFECTS,
}
AT_ANY_TIME: dict[type[Action], Callable[[Play, int, Any], None]] = {
    a.Marker: lambda play, seat, pick: launch.pick_marker(play, seat, pick.marker),
    a.Dues: lambda play, seat, dues: jobs.choose_dues(play, seat, dues.pay),
    **in_play.AT_ANY_TIME,
}
"""Moves that need no turn, and so make their own checks."""


def legal(pack: Pack, state: State, seat: int) -> list[Action]:
    turn = state.turns.get(seat)
    if turn is None:
        return []
    printed = [] if turn.interrupted else STEPS[turn.step].choices(pack, state, seat)
    return printed + in_play.choices(pack, state, seat) if state.extras else printed


def take(play: Play, seat: int, action: Action) -> None:
    """Apply a captain's move, as the table stands when it arrives."""
    state, kind = play.state, type(action)
    if state.captains[seat].removed:
        raise IllegalAction(a.Refusal.SEAT_REMOVED)
    expansion = in_play.OWNERS.get(kind)
    if expansion and not getattr(state.options, expansion.name):
        raise IllegalAction(a.Refusal.NOT_IN_PLAY, expansion=expansion.name)
    if kind in AT_ANY_TIME:
        AT_ANY_TIME[kind](play, seat, action)
    elif action in legal(play.pack, state, seat):
        EFFECTS[kind](play.turn_of(seat), action)
    elif seat not in state.turns:
        raise refusals.out_of_turn(state, action)
    else:
        raise (expansion.why_not if expansion else refusals.why_not)(play.turn_of(seat), action)


def skip(play: InTurn) -> bool:
    """Play the step in front of a captain if it offers no choice, and say whether it did."""
    for expansion in in_play.in_play(play.state.options) if play.state.extras else ():
        if expansion.choices(play.pack, play.state, play.seat):
            return False
    return STEPS[play.turn.step].skip(play)
