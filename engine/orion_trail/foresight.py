"""The question that a move leads to, worked out from the seat's own view."""

from msgspec.structs import replace

from engine.dice import Dice
from engine.notation import Action
from engine.orion_trail.actions import Choose, Fly
from engine.orion_trail.rules import choices
from engine.orion_trail.rules.flight import take_step
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import Flight, State, Step
from engine.orion_trail.view import View, view_of

FACES = (1, 5, 6)
"""Between them, these give every result at every speed."""


class _Loaded(Dice):
    def __init__(self, face: int) -> None:
        super().__init__(b"")
        self.face = face

    def roll(self) -> int:
        self.rolls.append(self.face)
        return self.face


def outcomes(view: View, move: Action) -> list[View] | None:
    """Return the view at the seat's next question, for each result if a die is rolled on the way.

    Return None if a new leg may be turned up first. Nothing past the flight's stop is foreseen.
    """
    found = []
    for face in FACES:
        dice = _Loaded(face)
        if (then := _played(view, move, dice)) is None:
            return None
        found.append(then)
        if not dice.rolls:
            break
    return found


def certain(view: View, move: Action) -> View | None:
    """Return the view at the seat's next question, if nothing is learnt on the way there."""
    found = outcomes(view, move)
    return found[0] if found and len(found) == 1 else None


def _played(view: View, move: Action, dice: Dice) -> View | None:
    assert view.seat is not None
    if isinstance(move, Choose):
        flight = Flight(view.seat, replace(view.me, played=move.card), view.trail, 0)
    else:
        flight = Flight(view.seat, view.me, view.trail, 0, view.step, view.boosted, view.moved)
        flight.roll, flight.extra = view.roll, view.extra
    seats = len(view.ships)
    state = State(
        view.rules_version,
        view.options,
        list(view.ships),
        hands=[view.hand] * seats,
        chosen=[0] * seats,
        line=view.line,
        trail=view.trail,
        deck=[],
        stations=[],
        round=view.round,
        last_round=view.last_round,
        flights={view.seat: flight},
    )
    play = Play(view.pack, state, dice, flight)
    moves = choices.in_flight(view.pack, state, flight) if isinstance(move, Choose) else [move]
    while len(moves) == 1:
        at_the_edge = flight.ship.position + 2 == len(view.trail) <= view.options.orion
        if at_the_edge and isinstance(moves[0], Fly):
            return None
        take_step(play, moves[0])
        if flight.step is Step.STOPPED:
            break
        moves = choices.in_flight(view.pack, state, flight)
    return view_of(view.pack, state, view.seat)
