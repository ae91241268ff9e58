"""What the expansions add to a saved game, and to a seat's view of it."""

from collections.abc import Sequence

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
    holder: int | None = None
    """For a charter, the one captain who may fly it."""
    penalty: int = 0


class Tender(Struct, frozen=True):
    """A charter that is open to bids."""

    freight: int
    to: int
    closes: int
    """The round after which the bids are opened."""
    last_round: int
    """For the flight, or 0 if no time is left for one and it is paid at once."""
    costs: tuple[int, ...]
    """By seat. They come out of the fee."""
    poorest_first: tuple[int, ...]
    """Of two equal bids, the earlier here wins."""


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
    tender: Tender | None = None
    bids: dict[int, int] = {}
    votes: dict[int, Decree] = {}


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
    tender: Tender | None = None
    bid: int | None = None
    """The seat's own, where 0 is its word that it makes none."""
    ballot: Sequence[Decree] = ()
    vote: Decree | None = None
