"""The expansions' tables in a pack."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.star_truck.data import Data, Flavour, Name, Price

Hazard = Literal["fine", "repair", "incident", "encounter", "subspace"]


class Deals(Data, frozen=True):
    offers_a_round: Annotated[int, Meta(ge=1, le=10)]
    rounds_open: Annotated[int, Meta(ge=1, le=5)]
    """Whole rounds that an offer stays open, after the one in which it was made."""


class Fitting(Data, frozen=True):
    name: Name
    price: Price
    flavour: Flavour = ""
    nudge: Price | None = None
    """What it costs each time to change a roll by one."""
    holds: Annotated[int, Meta(ge=0, le=2)] = 0
    dock_discount: Annotated[int, Meta(ge=0, le=100)] = 0
    """Per cent."""
    shields: Annotated[tuple[Hazard, ...], Meta(max_length=5)] = ()
    """The kinds of card that do the ship no harm."""
    firepower: Annotated[int, Meta(ge=0, le=5)] = 0


class Upgrades(Data, frozen=True):
    slots: Annotated[int, Meta(ge=1, le=4)]
    fittings: Annotated[tuple[Fitting, ...], Meta(min_length=1, max_length=6)]


class Raider(Data, frozen=True):
    name: Name
    toll: Price
    """For each cargo aboard."""
    strength: Annotated[int, Meta(ge=2, le=6)]
    """The die, with any firepower, must reach this."""
    bounty: Price
    flavour: Flavour = ""


class Pirates(Data, frozen=True):
    speed: Annotated[int, Meta(ge=1, le=12)]
    reach: Annotated[int, Meta(ge=1, le=4)]
    raiders: Annotated[tuple[Raider, ...], Meta(min_length=1, max_length=6)]


class Investments(Data, frozen=True):
    price: Price
    worth: Price
    """What a stake sells for, and counts toward wealth."""
    dividend: Annotated[int, Meta(ge=1, le=1000)]
    """Per cent of each dock charge paid on the planet."""
    most: Annotated[int, Meta(ge=1, le=4)]
