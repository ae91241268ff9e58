"""What the expansions add to a saved game, and to a seat's view of it."""

from msgspec import Struct

from engine.star_truck.pack import WorkOrder


class Goods(Struct, frozen=True, omit_defaults=True):
    """One side of a deal."""

    credits: int = 0
    permits: tuple[str, ...] = ()
    cargo: tuple[int, ...] = ()
    bound_for: tuple[str, ...] = ()
    """Unseen cargo, asked for by its planet."""


class Offer(Struct, frozen=True, omit_defaults=True):
    number: int
    maker: int
    to: int
    gives: Goods
    asks: Goods
    last_round: int
    accepted: bool = False
    """It goes through as soon as neither captain is busy."""


class Extras(Struct, omit_defaults=True):
    offers: list[Offer] = []
    offers_made: int = 0
    approaches: list[tuple[int, int]] = []
    """From whom and to whom, for each offer of this round."""
    fittings: dict[int, tuple[str, ...]] = {}
    nudged: bool = False
    raider_at: int | None = None
    raiders_beaten: int = 0
    landing: bool = False
    """Whether the raid under way has held up a landing."""
    stakes: dict[str, int] = {}
    """Seats by planet, in the order of purchase."""


class ExtrasView(Struct, frozen=True):
    offers: list[Offer]
    """Only those that the seat made or was sent."""
    shown: dict[int, WorkOrder]
    """The cargo that those offers name, by card number."""
    offers_left: int
    approached: list[int]
    """Whom the seat has made an offer this round."""
    fittings: dict[int, tuple[str, ...]]
    raider_at: int | None
    raiders_beaten: int
    landing: bool
    stakes: dict[str, int]
