"""What can happen in Star Truck."""

from enum import StrEnum, auto
from typing import ClassVar

from engine.game import Event, Secret
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import Ending


class Obstacle(StrEnum):
    """Why a job cannot be taken, or was lost."""

    PERMIT = auto()
    MEMBERS_ONLY = auto()
    MEMBERS_DENIED = auto()
    HOLD_FULL = auto()
    DOCK_CHARGE = auto()
    ABANDONED = auto()
    SPOILT = auto()
    PLUNDERED = auto()
    LATE = auto()
    SEIZED = auto()
    GIVEN = auto()


class Dealt(Event, frozen=True):
    order: tuple[int, ...]


class Launched(Event, frozen=True):
    seat: int
    planet: str


class Bought(Event, frozen=True):
    seat: int
    permit: str


class Sold(Event, frozen=True):
    seat: int
    permit: str


class Reshuffled(Event, frozen=True):
    passes: int


class Offered(Secret, frozen=True):
    reveals: ClassVar[bool] = True
    job: WorkOrder
    obstacle: Obstacle | None = None
    missing: tuple[str, ...] = ()


class Loaded(Event, frozen=True):
    seat: int


class Passed(Event, frozen=True):
    """Rivals are not told whether the job was refused or out of reach."""

    seat: int


class Drew(Event, frozen=True):
    reveals: ClassVar[bool] = True
    seat: int
    card: int
    waived: bool = False
    die: int = 0
    shielded: bool = False


class Chose(Event, frozen=True):
    reveals: ClassVar[bool] = True
    seat: int
    card: int
    choice: int
    die: int = 0


class CallSealed(Secret, frozen=True):
    rival: int
    card: int
    units: int


class CallOpened(Event, frozen=True):
    """`gain` and `theirs` are what it came to for its caller and for the rival."""

    reveals: ClassVar[bool] = True
    opens_line: ClassVar[bool] = True
    seat: int
    rival: int
    card: int
    gain: int
    theirs: int
    shared: bool = False


class Gained(Event, frozen=True):
    seat: int
    amount: int
    from_rivals: bool = False


class PaidBill(Event, frozen=True):
    seat: int
    amount: int
    written_off: int = 0
    to_rivals: bool = False


class Grounded(Event, frozen=True):
    seat: int


class DuesCalled(Event, frozen=True):
    paid: tuple[int, ...]
    forfeited: tuple[int, ...]

    @property
    def concerns(self) -> tuple[int, ...]:
        return self.forfeited


class Joined(Event, frozen=True):
    seat: int


class DuesChosen(Secret, frozen=True):
    pay: bool


class Rolled(Event, frozen=True):
    seat: int
    total: int


class Moved(Event, frozen=True):
    seat: int
    square: int
    roll: int


class Stayed(Event, frozen=True):
    seat: int
    square: int
    boxed_in: bool = False


class Delivered(Event, frozen=True):
    reveals: ClassVar[bool] = True
    seat: int
    job: WorkOrder


class Lost(Event, frozen=True):
    reveals: ClassVar[bool] = True
    seat: int
    job: WorkOrder
    obstacle: Obstacle


class EndNears(Event, frozen=True):
    """With `rounds_left` of 1, the round under way is the last, or `in_shifts` the shift is."""

    opens_line: ClassVar[bool] = True
    ending: Ending
    rounds_left: int = 0
    in_shifts: bool = False


class Ruled(Event, frozen=True):
    """The Ministry changed a captain's credits or permits: a gift if `change` is positive."""

    seat: int
    change: int
    permit: str = ""


class Towed(Event, frozen=True):
    seat: int
    square: int


class Posted(Event, frozen=True):
    job: WorkOrder


class Removed(Event, frozen=True):
    seat: int


EVENTS = (
    Dealt, Launched, Bought, Sold, Reshuffled, Offered, Loaded, Passed, Drew, Gained, PaidBill,
    Grounded, DuesCalled, Joined, DuesChosen, Rolled, Moved, Stayed, Delivered, Lost, EndNears,
    Ruled, Towed, Posted, Removed, Chose, CallSealed, CallOpened,
)  # fmt: skip
