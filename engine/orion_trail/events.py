"""What can happen in Orion Trail."""

from typing import ClassVar

from engine.game import Event, Secret, Transfer
from engine.orion_trail.pack import Result
from engine.orion_trail.stock import NOTHING, Difficulty, Hull, Resource, Stock


class Dealt(Secret, frozen=True):
    cards: tuple[int, ...]


class Charted(Event, frozen=True):
    reveals: ClassVar[bool] = True
    leg: int
    cards: tuple[int, ...]


class Fitted(Event, frozen=True):
    seat: int
    hull: Hull
    difficulty: Difficulty


class HasChosen(Event, frozen=True):
    seat: int


class Chose(Secret, frozen=True):
    card: int


class Revealed(Event, frozen=True):
    reveals: ClassVar[bool] = True
    seats: tuple[int, ...]
    cards: tuple[int, ...]


class Bought(Event, frozen=True):
    seat: int
    good: Resource
    amount: int
    cost: int


class Boosted(Event, frozen=True):
    seat: int
    speed: int


class Entered(Event, frozen=True):
    """A step onto a space that needs no roll."""

    seat: int
    position: int
    card: int


class Rolled(Event, frozen=True):
    seat: int
    position: int
    card: int
    face: int
    result: Result
    again: bool = False


class Befell(Event, frozen=True):
    """An event's effect. `short` says that a settler died for a loss that was not covered."""

    seat: int
    card: int
    result: Result
    lost: Stock = NOTHING
    gained: Stock = NOTHING
    short: bool = False
    steps: int = 0
    """The steps that the move gained, or lost by ending here."""


class Traded(Event, frozen=True):
    seat: int
    paid: Stock
    gained: Stock


class Declined(Event, frozen=True):
    seat: int
    able: bool


class Restarted(Event, frozen=True):
    seat: int


class Stopped(Event, frozen=True):
    """A ship stops short of its speed."""

    seat: int
    position: int


class Took(Event, frozen=True):
    seat: int
    place: int
    card: int = 0


class Hired(Secret, frozen=True):
    card: int


class Arrived(Event, frozen=True):
    seat: int
    arrival: int
    last_round: int


class EndNears(Event, frozen=True):
    opens_line: ClassVar[bool] = True
    rounds_left: int


class Adjusted(Event, frozen=True):
    seat: int
    resource: Resource
    change: int


class Removed(Event, frozen=True):
    seat: int


class Capped(Event, frozen=True):
    """Only `change` of a ruling fitted a ship that was flying in secret."""

    seat: int
    resource: Resource
    change: int


class HasFlown(Event, frozen=True):
    seat: int


class Flew(Event, frozen=True):
    """A secret flight becomes public. Its events follow."""

    reveals: ClassVar[bool] = True
    opens_line: ClassVar[bool] = True
    seat: int
    card: int


FlightEvent = (
    Bought | Boosted | Entered | Charted | Rolled | Befell | Traded | Declined | Restarted
    | Stopped | Capped | Transfer
)  # fmt: skip


class Unsettled(Secret, frozen=True):
    """An event of a secret flight, which everyone hears when the round settles."""

    event: FlightEvent

    @property
    def foretells(self) -> Event:
        return self.event


class Scouted(Unsettled, frozen=True):
    """A secret flight has seen the next leg."""

    reveals: ClassVar[bool] = True


EVENTS = (
    Dealt, Charted, Fitted, HasChosen, Chose, Revealed, Bought, Boosted, Entered, Rolled, Befell,
    Traded, Declined, Restarted, Stopped, Took, Hired, Arrived, EndNears, Adjusted, Removed,
    Capped, HasFlown, Flew, Unsettled, Scouted,
)  # fmt: skip
