"""The `[pirates]` table of a pack."""

from typing import Annotated

from msgspec import Meta

from engine.pack import Data
from engine.star_truck.data import Flavour, Name, Price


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
