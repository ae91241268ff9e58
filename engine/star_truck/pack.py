"""The shape of a Star Truck pack: the board, the Job deck and any expansions."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from engine.pack import BasePack, Data
from engine.star_truck.board import Board, board_of
from engine.star_truck.data import Flavour, Name, Price, Title
from engine.star_truck.expansions.contracts.table import Contracts
from engine.star_truck.expansions.deals.table import Deals
from engine.star_truck.expansions.investments.table import Investments
from engine.star_truck.expansions.pirates.table import Pirates
from engine.star_truck.expansions.upgrades.table import Upgrades

Change = Annotated[int, Meta(ge=-9999, le=9999)]
Side = Annotated[int, Meta(ge=4, le=12, multiple_of=2)]


class Seal(StrEnum):
    NONE = "none"
    UNION = "union"
    DENIED = "denied"


class CardKind(StrEnum):
    FINE = "fine"
    LOTTERY = "lottery"
    REPAIR = "repair"
    INCIDENT = "incident"
    ENCOUNTER = "encounter"
    SUBSPACE = "subspace"
    UNION = "union"


class Planet(Data, frozen=True):
    name: Name
    square: Annotated[str, Meta(max_length=8)]
    emoji: Annotated[str, Meta(max_length=8)] = ""


class Perk(Data, frozen=True):
    """What a permit does besides opening jobs. A sector's works on the jobs bound for it."""

    permit: Name
    bonus: Price = 0
    rush_bonus: Price = 0
    bulky_bonus: Price = 0
    free_docking: bool = False
    halves_fines: bool = False


class WorkOrder(Data, frozen=True):
    cargo: Title
    to: Name
    fee: Price
    dock: Price = 0
    permits: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()
    seal: Seal = Seal.NONE
    flavour: Flavour = ""
    bays: Annotated[int, Meta(ge=1, le=6)] = 1
    rush: Annotated[int, Meta(ge=0, le=20)] = 0
    """The turns allowed, counting the one in which it is loaded, or 0 for no limit."""
    late: Price = 0
    fine: Price = 0
    """What being caught with it costs. A job with a fine is contraband."""

    @property
    def pay(self) -> int:
        return self.fee - self.dock

    @property
    def risky(self) -> bool:
        return bool(self.rush or self.fine)

    @property
    def plain(self) -> bool:
        return self.bays == 1 and not self.risky


class Choice(Data, frozen=True):
    """One answer to a card's question. Its effects are those of an event card."""

    label: Name
    credits: Change = 0
    per_cargo: Change = 0
    prizes: Annotated[tuple[Price, ...], Meta(max_length=6)] = ()
    from_each_rival: Change = 0
    spoils_cargo: bool = False
    grounds: bool = False
    good_deed: Title | None = None
    bad_deed: Title | None = None
    """What goes on the captain's record, as a noun."""


class Per(StrEnum):
    CARGO = "cargo"
    PERMIT = "permit"
    SQUARE = "square"
    """Between the two trucks."""
    LEAD = "lead"
    """Each 100 of wealth that the rival has over the caller."""


class CallTerms(Data, frozen=True):
    """What naming a rival does. All but the price are for each of what `per` counts."""

    per: Per
    takes: Price = 0
    """From the rival, for the caller."""
    earns: Price = 0
    """From the Ministry, for the caller."""
    gives: Price = 0
    """From the Ministry, for the rival."""
    price: Price = 0
    """From the caller, for the rival."""


class EventCard(Data, frozen=True):
    """Every Job card that is not a work order. Its effects add up; negative credits are a bill."""

    kind: CardKind
    title: Title
    flavour: Flavour = ""
    credits: Change = 0
    per_cargo: Change = 0
    prizes: Annotated[tuple[Price, ...], Meta(max_length=6)] = ()
    """One for each face of a die."""
    from_each_rival: Change = 0
    spoils_cargo: bool = False
    grounds: bool = False
    unless: Name | None = None
    """A permit whose holder ignores the card."""
    choices: Annotated[tuple[Choice, ...], Meta(max_length=3)] = ()
    call: CallTerms | None = None

    @property
    def harmful(self) -> bool:
        costs = min(self.credits, self.per_cargo, self.from_each_rival) < 0
        return costs or self.spoils_cargo or self.grounds


class Pack(BasePack, frozen=True, cache_hash=True):
    game: Literal["star-truck"]
    name: Title
    width: Side
    height: Side
    most_seats: Annotated[int, Meta(ge=2, le=8)]
    sectors: Annotated[tuple[Name, ...], Meta(min_length=4, max_length=4)]
    cargo_permits: Annotated[tuple[Name, ...], Meta(max_length=6)]
    planets: Annotated[tuple[Planet, ...], Meta(min_length=4, max_length=16)]
    work_orders: Annotated[tuple[WorkOrder, ...], Meta(min_length=1, max_length=300)]
    events: Annotated[tuple[EventCard, ...], Meta(max_length=200)]
    deals: Deals | None = None
    upgrades: Upgrades | None = None
    pirates: Pirates | None = None
    investments: Investments | None = None
    contracts: Contracts | None = None
    perks: Annotated[tuple[Perk, ...], Meta(max_length=10)] = ()

    @cached_property
    def board(self) -> Board:
        return board_of(self.width, self.height)

    @cached_property
    def permits(self) -> tuple[str, ...]:
        """A sector's permit has the sector's name."""
        return self.sectors + self.cargo_permits

    @cached_property
    def cards(self) -> tuple[WorkOrder | EventCard, ...]:
        return self.work_orders + self.events

    @cached_property
    def square_of(self) -> dict[str, int]:
        return {planet.name: self.board.squares[planet.square] for planet in self.planets}

    @cached_property
    def planet_at(self) -> dict[int, str]:
        return {square: name for name, square in self.square_of.items()}

    @cached_property
    def has_calls(self) -> bool:
        return any(card.call for card in self.events)

    @cached_property
    def mean_pay(self) -> float:
        return sum(job.pay for job in self.work_orders) / len(self.work_orders)

    @cached_property
    def _by_sector(self) -> list[list[int]]:
        return [[s for s in self.planet_at if self.board.sector(s) == n] for n in range(4)]

    def event(self, card: int) -> EventCard:
        return self.events[card - len(self.work_orders)]

    def planets_in(self, sector: int) -> list[int]:
        return self._by_sector[sector]
