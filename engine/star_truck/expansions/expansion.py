"""The ways in which an expansion joins the game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.pack import Pack
from engine.star_truck.rules import refusals
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.state import State

T = TypeVar("T")


class Expansion(NamedTuple):
    name: str
    """Of its option, and of its table in a pack."""
    events: Sequence[type[Event]]
    react: Callable[[Play, Event], None]
    """Hears each event before the game goes on to its next step."""
    choices: Callable[[Pack, State, int], list[Action]] = lambda pack, state, seat: []
    """What it adds to the choices of a captain's turn. The turn waits for these."""
    effects: Mapping[type[Action], Callable[[InTurn, Any], None]] = {}
    """What those choices do."""
    why_not: Callable[[InTurn, Action], IllegalAction] = refusals.why_not
    """Why a move of that kind is not among the choices."""
    at_any_time: Mapping[type[Action], Callable[[Play, int, Any], None]] = {}
    """Moves that need no turn, and so make their own checks."""
    before_turn: Callable[[InTurn], None] = lambda play: None
    between_steps: Callable[[Play], None] = lambda play: None
    """Runs once every event has been heard."""
    after_round: Callable[[Play], None] = lambda play: None
    """Runs once everyone has played the round, or with `overlap` the shift."""
    at_end: Callable[[Play], None] = lambda play: None
    """Runs however the game ends, before it is scored."""
    needs_table: bool = True


def present(part: T | None) -> T:
    """Return a table or a part of the state that set-up has vouched for."""
    assert part is not None
    return part
