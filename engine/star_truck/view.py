"""What one seat, or the public, knows of a game."""

from collections.abc import Sequence

from msgspec import Struct

from engine.notation import Action
from engine.star_truck.events import Obstacle
from engine.star_truck.expansions.saved import ExtrasView
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules import choices
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.play import work_order
from engine.star_truck.state import Bill, Ending, Options, State, Step


class Truck(Struct, frozen=True, gc=False):
    """What everyone knows about a captain."""

    marker: str | None
    square: int | None
    sector: int
    credits: int
    wealth: int
    permits: tuple[str, ...]
    member: bool
    cargoes: int
    deliveries: int
    just_delivered: bool
    parked: int
    removed: bool
    holds: int


class View(Struct, frozen=True):
    pack: Pack
    options: Options
    trucks: list[Truck]
    order: tuple[int, ...]
    step: Step
    current: int
    round: int
    passes: int
    deck_size: int
    ending: Ending | None
    roll: int
    bill: Bill | None
    seat: int | None
    cargo: dict[int, WorkOrder]
    """The seat's own hold, by card number."""
    offer: WorkOrder | None
    pays_dues: bool
    legal: Sequence[Action]
    warned: tuple[Ending, ...] = ()
    """The limits that are near."""
    extras: ExtrasView | None = None

    @property
    def me(self) -> Truck:
        assert self.seat is not None
        return self.trucks[self.seat]

    @property
    def planet(self) -> str | None:
        """The planet that the seat's truck is on."""
        square = self.me.square
        return None if square is None else self.pack.planet_at.get(square)

    @property
    def rounds_left(self) -> int:
        """At most this many rounds remain, counting the one under way."""
        return 1 if self.ending else self.options.last_round - max(self.round, 1) + 1

    def unmet(self, job: WorkOrder) -> Obstacle | None:
        """Return what would lose the seat this job at the dock, its charge aside."""
        me = self.me
        return unmet(job, me.permits, me.member, self.options.union)


def view_of(pack: Pack, state: State, seat: int | None) -> View:
    trucks = [
        Truck(
            c.marker, c.square, c.sector, c.credits, c.wealth, c.permits, c.member,
            len(c.cargo), c.deliveries, c.just_delivered, c.parked, c.removed, c.holds,
        )
        for c in state.captains
    ]  # fmt: skip
    cargo, offer, pays_dues, legal = {}, None, True, []
    if seat is not None:
        own = state.captains[seat]
        cargo = {card: work_order(pack, state, card) for card in own.cargo}
        if seat == state.current and state.offer is not None:
            offer = work_order(pack, state, state.offer)
        pays_dues, legal = own.pays_dues, choices.legal(pack, state, seat)
    # By position, because a view is built for every action and keywords cost twice as much.
    return View(
        pack, state.options, trucks, state.order, state.step, state.current, state.round,
        state.passes, len(state.deck), state.ending, state.roll, state.bill,
        seat, cargo, offer, pays_dues, legal, state.warned,
    )  # fmt: skip
