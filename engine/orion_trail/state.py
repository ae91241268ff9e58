"""A game of Orion Trail as it is saved, and the printed numbers."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from engine.orion_trail.events import FlightEvent
from engine.orion_trail.stock import CAPACITY, Difficulty, Hull, Stock

LEG = 7
"""Six events and the location that ends them."""
LEGS = 4
HAND = 2
FIRST_ARRIVAL_POINTS = 3
LATER_ARRIVAL_POINTS = 1
ROUNDS_AFTER_ARRIVAL = 10
MOST_ROUNDS = 40
ANY_REROLL = FIRST_ROLL_REWOUND = 2
"""The rules version that allows a good roll to be rerolled, and rewinds a turn's first roll."""
FEWER_QUESTIONS = TAKEN_CARD_NAMED = 3
"""The rules version that skips choices which decide nothing, and names each card taken."""


class Options(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    harsh: bool = False
    ship: Hull | None = None
    difficulty: Difficulty | None = None
    legs: Annotated[int, Meta(ge=1, le=LEGS)] = LEGS
    overlap: bool = False

    @property
    def orion(self) -> int:
        """The position of the end of the trail."""
        return self.legs * LEG


class Step(StrEnum):
    """What the table, or one flight, is waiting for."""

    CHOOSE = auto()
    START = auto()
    ROLLED = auto()
    OFFER = auto()
    UNDER_WAY = "under-way"
    STOPPED = auto()
    FLOWN = auto()
    """A secret flight is finished, and waits for the round to settle."""
    OVER = auto()


class Ending(StrEnum):
    ARRIVED = auto()
    STRAGGLERS = auto()
    ROUNDS = auto()
    LAST_SEAT = "last-seat"
    CLOSED = auto()


class Score(Struct, frozen=True):
    arrival: int = 0
    early: int = 0
    supplies: int = 0
    settlers: int = 0

    @property
    def total(self) -> int:
        return self.arrival + self.early + self.supplies + self.settlers


class Ship(Struct, frozen=True, omit_defaults=True, gc=False):
    """What everyone knows about a player."""

    hull: Hull
    difficulty: Difficulty
    stock: Stock
    position: int = 0
    played: int = 0
    """The crew card that is face up, until the ship's turn is over."""
    arrival: int = 0
    """1 for the first ship at Orion, and 0 for one that is not there."""
    arrival_round: int = 0
    restarts: int = 0
    removed: bool = False

    @property
    def capacity(self) -> Stock:
        return CAPACITY[self.hull]

    @property
    def racing(self) -> bool:
        return not (self.arrival or self.removed)

    def score(self, this_round: int) -> Score:
        if self.removed or not self.arrival:
            return Score()
        return Score(
            FIRST_ARRIVAL_POINTS if self.arrival == 1 else LATER_ARRIVAL_POINTS,
            this_round - self.arrival_round,
            self.stock.supplies,
            self.stock.settlers,
        )


class Flight(Struct, omit_defaults=True):
    """With overlap, one seat's round: a copy of its ship that only its owner sees."""

    seat: int
    ship: Ship
    trail: tuple[int, ...]
    rivals_first: int
    """The most rivals who can have played a lower card, and so take a new one first."""
    step: Step = Step.START
    boosted: bool = False
    moved: int = 0
    roll: int = 0
    ranking: tuple[int, ...] = ()
    events: list[FlightEvent] = []
    """What to tell everyone when the round settles."""
    extra: int = 0


class Snatch(Struct, frozen=True):
    """A lower card hired the crew card that a seat had ranked first."""

    taker: int
    card: int
    loser: int


class State(Struct, omit_defaults=True):
    rules_version: int
    options: Options
    ships: list[Ship]
    hands: list[tuple[int, ...]]
    """Crew numbers by seat. A played card stays here until its ship's turn is over."""
    chosen: list[int]
    """Each seat's secret choice, or 0."""
    line: tuple[int, ...]
    trail: tuple[int, ...]
    """The card at each position, as far as it has been revealed."""
    deck: list[int]
    stations: list[int]
    discards: tuple[int, ...] = ()
    step: Step = Step.CHOOSE
    round: int = 1
    turn: int = 0
    queue: tuple[int, ...] = ()
    """The seats still to move this round, the moving one first."""
    boosted: bool = False
    moved: int = 0
    roll: int = 0
    last_round: int = MOST_ROUNDS
    ending: Ending | None = None
    before_roll: Ship | None = None
    """The moving ship as it began its turn, if its first roll was made without a question."""
    refund: int = 0
    """Money that a rewind gave back to the moving ship, and the ledger has yet to show."""
    flights: dict[int, Flight] = {}
    """By seat, the flights of a round that has not settled."""
    extra: int = 0
    """The steps that events have added to this move, or taken from it."""
    snatches: tuple[Snatch, ...] = ()
    """Those of the round that settled last."""

    @property
    def seat(self) -> int:
        """The seat that is moving in card order."""
        return self.queue[0]

    @property
    def ship(self) -> Ship:
        return self.ships[self.queue[0]]

    @ship.setter
    def ship(self, ship: Ship) -> None:
        self.ships[self.queue[0]] = ship

    @property
    def done(self) -> tuple[bool, ...]:
        """By seat, who has chosen a card or, with overlap, has flown."""
        if not self.flights:
            return tuple(map(bool, self.chosen))
        done = [False] * len(self.ships)
        for seat, flight in self.flights.items():
            done[seat] = flight.step is Step.FLOWN
        return tuple(done)

    @property
    def setting_up(self) -> bool:
        return self.round == 1 and self.step is Step.CHOOSE


AnyFlight = State | Flight
"""Where a ship flies: on the table itself in card order, or on a secret copy with overlap."""
