"""What a ship carries, and the printed ship table."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

Amount = Annotated[int, Meta(ge=0)]


class Resource(StrEnum):
    SETTLERS = auto()
    FUEL = auto()
    SUPPLIES = auto()
    MONEY = auto()


GOODS = (Resource.SETTLERS, Resource.FUEL, Resource.SUPPLIES)
"""What stations sell."""


class Stock(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    settlers: Amount = 0
    fuel: Amount = 0
    supplies: Amount = 0
    money: Amount = 0

    def __getitem__(self, resource: Resource) -> int:
        amount: int = getattr(self, resource)
        return amount

    def __bool__(self) -> bool:
        return bool(self.settlers or self.fuel or self.supplies or self.money)

    def changed(self, resource: Resource, by: int) -> "Stock":
        return replace(self, **{resource: getattr(self, resource) + by})

    def covers(self, cost: "Stock") -> bool:
        return (
            self.fuel >= cost.fuel and self.supplies >= cost.supplies and self.money >= cost.money
        )

    def less(self, other: "Stock") -> "Stock":
        """Take away as much of the other as there is."""
        return Stock(
            self.settlers - other.settlers if self.settlers > other.settlers else 0,
            self.fuel - other.fuel if self.fuel > other.fuel else 0,
            self.supplies - other.supplies if self.supplies > other.supplies else 0,
            self.money - other.money if self.money > other.money else 0,
        )

    def plus(self, gain: "Stock", capacity: "Stock") -> "Stock":
        """Add what fits. Money has no cap."""
        return Stock(
            min(self.settlers + gain.settlers, capacity.settlers),
            min(self.fuel + gain.fuel, capacity.fuel),
            min(self.supplies + gain.supplies, capacity.supplies),
            self.money + gain.money,
        )


NOTHING = Stock()
ONE_SETTLER = Stock(settlers=1)
ONE_FUEL = Stock(fuel=1)


class Hull(StrEnum):
    FREIGHTER = auto()
    CRUISER = auto()


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


CAPACITY = {
    Hull.FREIGHTER: Stock(settlers=3, fuel=5, supplies=5),
    Hull.CRUISER: Stock(settlers=3, fuel=6, supplies=4),
}
STARTING_STOCK = {
    Difficulty.EASY: Stock(settlers=3, fuel=1, supplies=1, money=10),
    Difficulty.MEDIUM: Stock(settlers=3, fuel=1, supplies=1, money=7),
    Difficulty.HARD: Stock(settlers=3, fuel=1, supplies=1, money=4),
}
