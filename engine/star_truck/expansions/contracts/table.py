"""The `[contracts]` table of a pack."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from engine.pack import Data
from engine.star_truck.data import Flavour, Name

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


class DecreeCard(Data, frozen=True):
    kind: DecreeKind
    amount: Sum
    flavour: Flavour = ""


class Contracts(Data, frozen=True):
    freight: Annotated[tuple[Freight, ...], Meta(min_length=1, max_length=40)]
    decrees: Annotated[tuple[DecreeCard, ...], Meta(min_length=2, max_length=40)]
    open: Annotated[int, Meta(ge=1, le=3)] = 2
    rounds_open: Annotated[int, Meta(ge=3, le=20)] = 8
    decrees_dealt: Annotated[int, Meta(ge=2, le=4)] = 3
    decree_rounds: Annotated[int, Meta(ge=2, le=10)] = 4
    """How long a decree lasts without `overlap`. With it, a decree lasts a shift."""
