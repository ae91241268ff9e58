"""The `[contracts]` table of a pack."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from engine.pack import Data
from engine.star_truck.data import Flavour, Name, Price

Sum = Annotated[int, Meta(ge=1, le=9999)]


class Freight(Data, frozen=True):
    """What a contract carries. Its route is dealt, so that it suits any map."""

    cargo: Name
    fee: Sum
    flavour: Flavour = ""


class DecreeKind(StrEnum):
    BOOM = auto()
    """Each delivery in one sector pays the amount more."""
    EMBARGO = auto()
    """Each delivery in one sector pays the amount less."""
    INSPECTION = auto()
    """Each cargo still aboard when the decree ends costs the amount."""
    CONTRACT = auto()
    """One more contract opens, with the amount as its fee."""
    SUBSIDY = auto()
    """Each holder of one permit is paid the amount."""
    AUDIT = auto()
    """Each permit that a captain holds costs the amount."""
    RELIEF = auto()
    """The richest captain pays the poorest the amount."""


class DecreeCard(Data, frozen=True):
    kind: DecreeKind
    amount: Sum
    flavour: Flavour = ""


class Tenders(Data, frozen=True):
    margins: Annotated[tuple[Sum, ...], Meta(min_length=2, max_length=5)]
    """What each possible bid leaves its captain, above their costs."""
    penalty: Price
    fuel: Annotated[int, Meta(ge=0, le=200)] = 0
    """A captain's costs, for each square between their truck and the planet."""
    per_cargo: Annotated[int, Meta(ge=0, le=500)] = 0
    """Their further costs, for each cargo aboard."""
    rounds: Annotated[int, Meta(ge=2, le=10)] = 4
    """For the bidding, and as many for the flight, each to the end of a shift."""


class Contracts(Data, frozen=True):
    freight: Annotated[tuple[Freight, ...], Meta(min_length=1, max_length=40)]
    decrees: Annotated[tuple[DecreeCard, ...], Meta(min_length=2, max_length=40)]
    open: Annotated[int, Meta(ge=0, le=3)] = 2
    rounds_open: Annotated[int, Meta(ge=3, le=20)] = 8
    decrees_dealt: Annotated[int, Meta(ge=2, le=4)] = 3
    decree_rounds: Annotated[int, Meta(ge=2, le=10)] = 4
    """How long a decree lasts without `overlap`. With it, a decree lasts a shift."""

    decrees_voted: bool = False
    """The captains vote on a decree that the Minister does not pick. Otherwise the dice pick."""
    tender: Tenders | None = None
