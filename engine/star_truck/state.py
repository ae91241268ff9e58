"""A game of Star Truck as it is saved, and the printed numbers."""

from enum import StrEnum
from typing import Annotated, Protocol

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.star_truck.expansions.saved import Extras
from engine.star_truck.pack import WorkOrder

STARTING_CREDITS = 2000
PERMIT_PRICE = 500
PERMIT_REFUND = 250
STARTING_WEALTH = STARTING_CREDITS + PERMIT_REFUND
MINISTRY_CARD_LIMIT = 6
CARGO_LIMIT = 6
MEMBERSHIP_FEE = 80
UNION_DUES = 20
SEARCH_ODDS = 3
"""One landing with contraband in this many is searched."""
PICKS_IN_TURN = 4
"""The rules version from which, with `overlap`, set-up begins each captain's first turn."""
DEFAULT_ROUNDS = 20
MOST_ROUNDS = 200
DEFAULT_SHIFT = 4
LONGEST_SHIFT = 10
MARKERS = ("red", "yellow", "blue", "green", "orange", "white", "rocket", "saucer")


class Options(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    wealth: Annotated[int, Meta(ge=2500, le=1_000_000)] | None = None
    deck_passes: Annotated[int, Meta(ge=1, le=50)] | None = None
    time_limit: Annotated[int, Meta(ge=60, le=365 * 86400)] | None = None
    union: bool = True
    dock_limit: Annotated[int, Meta(ge=1, le=20)] | None = None
    deals: bool = False
    upgrades: bool = False
    pirates: bool = False
    investments: bool = False
    contracts: bool = False
    overlap: bool = False
    shift: Annotated[int, Meta(ge=1, le=LONGEST_SHIFT)] = DEFAULT_SHIFT

    @property
    def last_round(self) -> int:
        if self.rounds:
            return self.rounds
        return MOST_ROUNDS if self.wealth or self.deck_passes or self.time_limit else DEFAULT_ROUNDS

    @property
    def turns_a_shift(self) -> int:
        return self.shift if self.overlap else 1

    def end_of_shift(self, round_number: int) -> int:
        """Return the last round of the shift that holds this one. Set-up is round 0."""
        if not self.overlap:
            return round_number
        return min(round_number + -round_number % self.shift, self.last_round)


class Step(StrEnum):
    """Where a captain is in their turn."""

    SETUP = "setup"
    MINISTRY = "ministry"
    OFFER = "offer"
    UNION = "union"
    CHOICE = "choice"
    CALL = "call"
    BILL = "bill"
    HELM = "helm"
    MOVE = "move"
    DOCK = "dock"
    DONE = "done"
    """The turn is spent, and ends unless it is interrupted."""
    # A view shows these two to whoever has no turn under way.
    WAITING = "waiting"
    OVER = "over"


class Ending(StrEnum):
    ROUNDS = "rounds"
    WEALTH = "wealth"
    DECK = "deck"
    TIME = "time"
    LAST_SEAT = "last-seat"
    CLOSED = "closed"


class Captain(Struct, omit_defaults=True):
    sector: int
    home: int
    """The planet that was dealt, until a pick in the first turn replaces it."""
    credits: int = 0
    permits: tuple[str, ...] = ()
    cargo: tuple[int, ...] = ()
    square: int | None = None
    marker: str | None = None
    member: bool = False
    pays_dues: bool = True
    parked: int = 0
    """Turns ended in a row on this planet."""
    deliveries: int = 0
    just_delivered: bool = False
    removed: bool = False
    deeds: tuple[tuple[int, int], ...] = ()
    """The card and the answer, for each choice that went on the record."""
    smuggled: int = 0
    """Contraband delivered or seized."""
    # Only expansions change these.
    holds: int = CARGO_LIMIT
    dock_discount: int = 0
    shields: tuple[str, ...] = ()
    assets: int = 0

    @property
    def cargoes(self) -> int:
        return len(self.cargo)

    @property
    def counts_from(self) -> int | None:
        """The square that distances are measured from: the dealt planet until one is picked."""
        return self.home if self.square is None and not self.removed else self.square

    @property
    def has_free_slot(self) -> bool:
        return len(self.permits) + self.member < MINISTRY_CARD_LIMIT

    @property
    def means(self) -> int:
        """What the captain could raise by selling every permit."""
        return self.credits + PERMIT_REFUND * len(self.permits)

    @property
    def wealth(self) -> int:
        return self.credits + PERMIT_REFUND * len(self.permits) + self.assets

    def charged(self, job: WorkOrder) -> WorkOrder:
        """Return the job with the dock charge that this captain pays."""
        if not self.dock_discount:
            return job
        return replace(job, dock=job.dock - job.dock * self.dock_discount // 100)


class Holdings(Protocol):
    """What is public of a captain, in the state or in a view."""

    @property
    def wealth(self) -> int: ...
    @property
    def cargoes(self) -> int: ...
    @property
    def permits(self) -> tuple[str, ...]: ...
    @property
    def removed(self) -> bool: ...


class Bill(Struct, frozen=True):
    """What a card asks its captain to pay."""

    why: str
    to_ministry: int
    to_each_rival: int
    total: int


class Turn(Struct, omit_defaults=True):
    """One captain's turn, under way."""

    round: int
    step: Step = Step.MINISTRY
    offer: int | None = None
    bill: Bill | None = None
    grounded: bool = False
    roll: int = 0
    question: int | None = None
    """The event card that waits for a choice."""
    after_bill: Step = Step.HELM
    searched: bool = False
    # Only expansions change these.
    interrupted: bool = False
    """The step waits until an expansion's question has been answered."""
    nudged: bool = False


class Opening(Struct, frozen=True):
    """A captain as the shift or round began. Calls count this, so their hour is worth nothing."""

    square: int
    wealth: int
    cargoes: int
    permits: int


class SealedCall(Struct, frozen=True):
    seat: int
    rival: int
    card: int
    units: int
    """How many there are of what the card counts."""


class State(Struct, omit_defaults=True):
    rules_version: int
    options: Options
    captains: list[Captain]
    order: tuple[int, ...]
    deck: list[int]
    """Card numbers, the top one last."""
    turns: dict[int, Turn] = {}
    """By seat, for everyone who has yet to finish the shift."""
    discards: list[int] = []
    posted: list[WorkOrder] = []
    """The Minister's own work orders, numbered on from the pack's cards."""
    round: int = 0
    """The earliest that somebody has yet to finish."""
    shift_number: int = field(default=0, name="turn")
    passes: int = 0
    ending: Ending | None = None
    over: bool = False
    warned: tuple[Ending, ...] = ()
    clocks: dict[int, int] = {}
    """By card, the turns that each rush job has spent aboard."""
    extras: Extras | None = None
    opening: tuple[Opening, ...] = ()
    """By seat, with a pack that has calls."""
    calls: list[SealedCall] = []

    def round_of(self, seat: int) -> int:
        """Return the number of a captain's turn under way, or else of the shift's last."""
        if turn := self.turns.get(seat):
            return turn.round
        return self.round if self.over else self.options.end_of_shift(self.round)
