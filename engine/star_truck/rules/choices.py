"""Who is due, and what they may do."""

from collections.abc import Callable
from functools import cache

from engine.notation import Action
from engine.star_truck.actions import (
    Abandon,
    Accept,
    Buy,
    Draw,
    Forfeit,
    Launch,
    Marker,
    Move,
    Reject,
    Roll,
    Sell,
    Stay,
    Union,
)
from engine.star_truck.board import Board, select
from engine.star_truck.pack import Pack
from engine.star_truck.rules import flight, launch
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, State, Step

_NOBODYS_TURN = frozenset({Step.SETUP, Step.OVER})


def due(state: State) -> list[int]:
    if state.step not in _NOBODYS_TURN:
        return [state.current]
    if state.step is Step.OVER:
        return []
    return [s for s, c in enumerate(state.captains) if c.square is None and not c.removed]


def legal(pack: Pack, state: State, seat: int) -> list[Action]:
    return _CHOICES[state.step](pack, state, seat) if seat in due(state) else []


def _setup(pack: Pack, state: State, seat: int) -> list[Action]:
    launches = [Launch(pack.planet_at[s]) for s in launch.free_planets(pack, state, seat)]
    markers = launch.free_markers(state)
    if state.captains[seat].marker is None and len(markers) == 1:
        markers = []  # the last one comes with the launch
    return [*launches, *map(Marker, markers)]


def _ministry(pack: Pack, state: State, seat: int) -> list[Action]:
    captain = state.captains[seat]
    trades = _sales(pack, state, seat)
    if captain.credits >= PERMIT_PRICE and captain.ministry_cards < MINISTRY_CARD_LIMIT:
        trades += [Buy(permit) for permit in pack.permits if permit not in captain.permits]
    if captain.square in pack.planet_at:
        return [Draw(), *trades, *map(Abandon, captain.cargo)]
    return _helm(pack, state, seat) + trades


def _sales(pack: Pack, state: State, seat: int) -> list[Action]:
    return list(map(Sell, state.captains[seat].permits))


def _helm(pack: Pack, state: State, seat: int) -> list[Action]:
    if state.grounded or flight.boxed_in(pack, state):
        return [Stay()]
    return [Roll()] if flight.must_leave(pack, state) else [Roll(), Stay()]


@cache
def _moves(board: Board) -> list[Action]:
    return [Move(name) for name in board.names]


_CHOICES: dict[Step, Callable[[Pack, State, int], list[Action]]] = {
    Step.SETUP: _setup,
    Step.MINISTRY: _ministry,
    Step.OFFER: lambda *_: [Accept(), Reject()],
    Step.UNION: lambda *_: [Union(True), Union(False)],
    Step.BILL: _sales,
    Step.HELM: _helm,
    Step.MOVE: lambda pack, state, _: select(flight.destinations(pack, state), _moves(pack.board)),
    Step.RAID: lambda *_: [],
    Step.DOCK: lambda pack, state, seat: [Forfeit(), *_sales(pack, state, seat)],
}
