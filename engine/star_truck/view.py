"""What one seat, or the public, knows of a game."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck.events import Obstacle
from engine.star_truck.expansions.contracts.decrees import ballot
from engine.star_truck.expansions.pirates.rules import hunt_of
from engine.star_truck.expansions.saved import Extras, ExtrasView, Hunt
from engine.star_truck.pack import EventCard, Pack, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.play import work_order
from engine.star_truck.rules.terms import left_behind, terms
from engine.star_truck.rules.turn import legal
from engine.star_truck.state import Bill, Ending, Opening, Options, State, Step, Turn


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
    just_delivered: bool
    parked: int
    removed: bool
    holds: int
    deeds: tuple[tuple[int, int], ...] = ()
    smuggled: int = 0

    @property
    def ministry_cards(self) -> int:
        return len(self.permits) + self.member


class View(Struct, frozen=True, gc=False):
    pack: Pack
    options: Options
    trucks: list[Truck]
    order: tuple[int, ...]
    due: dict[int, int]
    """By seat, the round that each captain who has yet to finish the shift is playing."""
    step: Step
    """Like the round, the roll and the bill, it is the seat's own."""
    round: int
    passes: int
    deck_size: int
    ending: Ending | None
    roll: int
    bill: Bill | None
    interrupted: bool
    seat: int | None
    cargo: dict[int, WorkOrder]
    """The seat's own hold, by card number."""
    offer: WorkOrder | None
    pays_dues: bool
    legal: Sequence[Action]
    warned: tuple[Ending, ...] = ()
    """The limits that are near."""
    extras: ExtrasView | None = None
    question: EventCard | None = None
    """The card that waits for the seat's choice."""
    opening: tuple[Opening, ...] = ()

    @property
    def me(self) -> Truck:
        assert self.seat is not None
        return self.trucks[self.seat]

    @property
    def seated(self) -> list[int]:
        """The seats still in the game, in turn order."""
        return [seat for seat in self.order if not self.trucks[seat].removed]

    @property
    def planet(self) -> str | None:
        """The planet that the seat's truck is on."""
        square = self.me.square
        return None if square is None else self.pack.planet_at.get(square)

    @property
    def free_bays(self) -> int:
        return self.me.holds - sum(job.bays for job in self.cargo.values())

    @property
    def cheapest(self) -> WorkOrder | None:
        """The cargo that a card would take."""
        return min(self.cargo.values(), key=lambda job: job.pay, default=None)

    @property
    def end_of_shift(self) -> int:
        return self.options.end_of_shift(max(self.round, 1))

    @property
    def last_round(self) -> int:
        """The game goes no further than this."""
        return self.end_of_shift if self.ending else self.options.last_round

    @property
    def rounds_left(self) -> int:
        """At most this many rounds remain, counting the one under way."""
        return self.last_round - max(self.round, 1) + 1

    @property
    def has_finished(self) -> bool:
        """Whether the seat has no turn under way, and none to come."""
        if self.me.removed or self.step is Step.OVER:
            return True
        if self.step is not Step.WAITING or self.round < self.last_round:
            return False
        playing = min(map(self.order.index, self.due))
        return self.options.overlap or self.seat in self.order[:playing]

    def left_behind(self, job: WorkOrder) -> tuple[int, ...]:
        """Return the cargo that loading the job on offer would push out."""
        return left_behind(self.cargo, self.me.holds, job) or ()

    def unmet(self, job: WorkOrder) -> Obstacle | None:
        """Return what would lose the seat this job at the dock, its charge aside."""
        me = self.me
        return unmet(job, me.permits, me.member, self.options.union)


def view_of(pack: Pack, state: State, seat: int | None) -> View:
    trucks = [
        Truck(
            c.marker, c.square, c.sector, c.credits, c.wealth, c.permits, c.member,
            len(c.cargo), c.just_delivered, c.parked, c.removed, c.holds,
            c.deeds, c.smuggled,
        )
        for c in state.captains
    ]  # fmt: skip
    due = {s: turn.round for s, turn in state.turns.items()}
    turn = (seat is not None and state.turns.get(seat)) or _no_turn(state, seat)
    cargo, offer, pays_dues, choices = {}, None, True, []
    if seat is not None:
        own = state.captains[seat]
        for card in own.cargo:
            cargo[card] = terms(pack, state, seat, card)
        if turn.offer is not None:
            offer = terms(pack, state, seat, turn.offer)
        pays_dues, choices = own.pays_dues, legal(pack, state, seat)
    extras = _extras(pack, state, state.extras, seat) if state.extras else None
    # By position, because a view is built for every action and keywords cost twice as much.
    return View(
        pack, state.options, trucks, state.order, due, turn.step, turn.round,
        state.passes, len(state.deck), state.ending, turn.roll, turn.bill, turn.interrupted,
        seat, cargo, offer, pays_dues, choices, state.warned, extras,
        None if turn.question is None else pack.event(turn.question), state.opening,
    )  # fmt: skip


def _no_turn(state: State, seat: int | None) -> Turn:
    step = Step.OVER if state.over else Step.WAITING if state.round else Step.SETUP
    return Turn(state.round if seat is None else state.round_of(seat), step)


def _extras(pack: Pack, state: State, extras: Extras, seat: int | None) -> ExtrasView:
    offers = [offer for offer in extras.offers if seat in (offer.maker, offer.to)]
    named = [card for offer in offers for card in offer.gives.cargo + offer.asks.cargo]
    approached = [to for maker, to in extras.approaches if maker == seat]
    allowed = pack.deals.offers_a_round if state.options.deals and pack.deals else 0
    return ExtrasView(
        offers=offers,
        shown={card: _with_clock(pack, state, card) for card in named},
        offers_left=allowed - len(approached),
        approached=approached,
        fittings=dict(extras.fittings),
        hunt=Hunt() if seat is None and state.options.overlap else hunt_of(state, seat or 0),
        stakes=dict(extras.stakes),
        contracts=tuple(extras.contracts),
        decree=extras.decree,
        next_decree=extras.next_decree,
        bought=[c for c in extras.bought if seat is not None and c in state.captains[seat].cargo],
        tender=None if state.over else extras.tender,
        bid=None if seat is None else extras.bids.get(seat),
        ballot=ballot(pack, state),
        vote=None if seat is None else extras.votes.get(seat),
    )


def _with_clock(pack: Pack, state: State, card: int) -> WorkOrder:
    job = work_order(pack, state, card)
    return replace(job, rush=max(1, job.rush - state.clocks[card])) if card in state.clocks else job
