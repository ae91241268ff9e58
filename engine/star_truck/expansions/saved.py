"""What the expansions add to a saved game, and to a seat's view of it."""

from msgspec import Struct

from engine.star_truck.actions import Decree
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


class Hunt(Struct, frozen=True, omit_defaults=True):
    """Where a raider is, if one is at large, and how many were beaten before it."""

    at: int | None = None
    beaten: int = 0


class Contract(Struct, frozen=True, omit_defaults=True):
    freight: int | None
    """Its place in the pack's table, or None for a contract by decree."""
    origin: int
    to: int
    """Like the origin, a planet's square."""
    fee: int
    last_round: int
    carriers: tuple[int, ...] = ()
    completed: tuple[int, ...] = ()


class Extras(Struct, omit_defaults=True):
    offers: list[Offer] = []
    offers_made: int = 0
    offers_by_pair: dict[int, int] = {}
    approaches: list[tuple[int, int]] = []
    """From whom and to whom, for each offer of this round, or with `overlap` this shift."""
    bought: tuple[int, ...] = ()
    """Cargo that came aboard by a deal."""
    fittings: dict[int, tuple[str, ...]] = {}
    hunts: dict[int, Hunt] = {}
    """By seat with `overlap`. Without it, everyone faces the one at 0."""
    stakes: dict[str, int] = {}
    """Seats by planet, in the order of purchase."""
    contracts: list[Contract] = []
    decrees_dealt: tuple[Decree, ...] = ()
    next_decree: Decree | None = None
    decree: Decree | None = None
    """The one in force."""


class ExtrasView(Struct, frozen=True):
    offers: list[Offer]
    """Only those that the seat made or was sent."""
    shown: dict[int, WorkOrder]
    """The cargo that those offers name, by card number."""
    offers_left: int
    approached: list[int]
    """Whom the seat has made an offer this round or shift."""
    fittings: dict[int, tuple[str, ...]]
    hunt: Hunt
    """The raider that the seat faces."""
    stakes: dict[str, int]
    contracts: tuple[Contract, ...]
    decree: Decree | None
    next_decree: Decree | None
    bought: list[int]
    """The seat's own cargo that came by a deal."""
