"""A game of Star Truck as it is saved, and the printed numbers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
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
DEFAULT_ROUNDS = 20
MOST_ROUNDS = 200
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

    @property
    def last_round(self) -> int:
        if self.rounds:
            return self.rounds
        return MOST_ROUNDS if self.wealth or self.deck_passes or self.time_limit else DEFAULT_ROUNDS


class Step(StrEnum):
    """What the table is waiting for."""

    SETUP = "setup"
    MINISTRY = "ministry"
    OFFER = "offer"
    UNION = "union"
    BILL = "bill"
    HELM = "helm"
    MOVE = "move"
    RAID = "raid"
    """Only with pirates."""
    DOCK = "dock"
    DONE = "done"
    """The turn is spent. No saved game rests here."""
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
    """The planet on offer at set-up."""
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
    # Only expansions change these.
    holds: int = CARGO_LIMIT
    dock_discount: int = 0
    shields: tuple[str, ...] = ()
    assets: int = 0

    @property
    def cargoes(self) -> int:
        return len(self.cargo)

    @property
    def ministry_cards(self) -> int:
        return len(self.permits) + self.member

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


class Bill(Struct, frozen=True):
    """What a card asks the drawer to pay."""

    why: str
    to_ministry: int
    to_each_rival: int
    total: int


class State(Struct, omit_defaults=True):
    rules_version: int
    options: Options
    captains: list[Captain]
    order: tuple[int, ...]
    deck: list[int]
    """Card numbers, the top one last."""
    discards: list[int] = []
    posted: list[WorkOrder] = []
    """The Minister's own work orders, numbered on from the pack's cards."""
    step: Step = Step.SETUP
    round: int = 0
    turn: int = 0
    current: int = 0
    passes: int = 0
    offer: int | None = None
    bill: Bill | None = None
    grounded: bool = False
    roll: int = 0
    ending: Ending | None = None
    warned: tuple[Ending, ...] = ()
    extras: Extras | None = None
