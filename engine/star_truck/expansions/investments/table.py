"""The `[investments]` table of a pack."""

from typing import Annotated

from msgspec import Meta

from engine.pack import Data
from engine.star_truck.data import Price


class Investments(Data, frozen=True):
    price: Price
    worth: Price
    """What a stake sells for, and counts toward wealth."""
    dividend: Annotated[int, Meta(ge=1, le=1000)]
    """Per cent of each dock charge paid on the planet."""
    most: Annotated[int, Meta(ge=1, le=4)]
