"""The kinds of value that a pack is made of."""

from typing import Annotated

from msgspec import Meta

LARGEST_PRICE = 9999

Name = Annotated[str, Meta(min_length=1, max_length=20)]
Title = Annotated[str, Meta(min_length=1, max_length=32)]
Flavour = Annotated[str, Meta(max_length=100)]
Price = Annotated[int, Meta(ge=0, le=LARGEST_PRICE)]
