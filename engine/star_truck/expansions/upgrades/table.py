"""The `[upgrades]` table of a pack."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.pack import Data
from engine.star_truck.data import Flavour, Name, Price

Hazard = Literal["fine", "repair", "incident", "encounter", "subspace"]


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
