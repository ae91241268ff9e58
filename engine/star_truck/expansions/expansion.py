"""The ways in which an expansion joins the game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.pack import Pack
from engine.star_truck.rules.choices import due
from engine.star_truck.rules.play import Play
from engine.star_truck.state import State, Step

T = TypeVar("T")


class Expansion(NamedTuple):
    name: str
    """Of its option, and of its table in a pack."""
    moves: Mapping[type[Action], Callable[[Play, int, Any], None]]
    events: Sequence[type[Event]]
    react: Callable[[Play, Event], None]
    """Hears each event before the game goes on to its next step."""
    choices: Callable[[Pack, State], list[Action]] = lambda pack, state: []
    """What it adds to the current captain's choices. The table waits for these."""
    settle: Callable[[Play], None] = lambda play: None
    """Runs between steps, once every event has been heard."""


def present(part: T | None) -> T:
    """Return a table or a part of the state that set-up has vouched for."""
    assert part is not None
    return part


def expect_turn(play: Play, seat: int, *steps: Step) -> None:
    if seat not in due(play.state):
        raise IllegalAction(Refusal.NOT_YOUR_TURN)
    play.expect(*steps)


def afford(play: Play, price: int) -> None:
    if play.captain.credits < price:
        raise IllegalAction(Refusal.TOO_POOR, price=price, credits=play.captain.credits)
