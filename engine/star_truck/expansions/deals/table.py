"""The `[deals]` table of a pack."""

from typing import Annotated

from msgspec import Meta

from engine.pack import Data


class Deals(Data, frozen=True):
    offers_a_round: Annotated[int, Meta(ge=1, le=10)]
    rounds_open: Annotated[int, Meta(ge=1, le=5)]
    """Whole rounds that an offer stays open, after the one in which it was made."""
