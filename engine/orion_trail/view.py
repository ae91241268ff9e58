"""What one seat, or the public, knows of a game."""

from collections.abc import Sequence

from msgspec import Struct

from engine.notation import Action
from engine.orion_trail.actions import Rank, Take
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Pack, Result, Space, Station
from engine.orion_trail.rules import choices, odds
from engine.orion_trail.rules.flight import market
from engine.orion_trail.state import AnyFlight, Ending, Options, Ship, Snatch, State, Step
from engine.orion_trail.stock import Stock


class View(Struct, frozen=True, gc=False):
    pack: Pack
    rules_version: int
    options: Options
    ships: tuple[Ship, ...]
    """With overlap, rivals are as they began the round."""
    ready: tuple[bool, ...]
    """Who has chosen a card or, with overlap, has flown."""
    line: tuple[int, ...]
    trail: tuple[int, ...]
    step: Step
    round: int
    last_round: int
    queue: tuple[int, ...]
    boosted: bool
    moved: int
    roll: int
    market: Station | None
    """Where the moving ship may trade now."""
    ending: Ending | None
    seat: int | None
    hand: tuple[int, ...]
    chosen: int
    legal: Sequence[Action]
    reach: tuple[int, ...]
    """The crew cards to take or to rank, once the seat's ship has stopped."""
    places: int
    """How many places of a ranking can matter."""
    extra: int
    """The steps that events have added to the move."""
    snatches: tuple[Snatch, ...]

    @property
    def me(self) -> Ship:
        assert self.seat is not None
        return self.ships[self.seat]

    @property
    def moving(self) -> bool:
        return bool(self.queue) and self.queue[0] == self.seat

    @property
    def setting_up(self) -> bool:
        return self.round == 1 and self.step is Step.CHOOSE

    @property
    def crew(self) -> CrewCard:
        """The card that the seat has face up."""
        return self.pack.crew_card[self.me.played]

    @property
    def speed(self) -> int:
        """The seat's speed, during its own move."""
        return self.crew.speed + self.boosted

    @property
    def to_orion(self) -> int:
        return self.options.orion - self.me.position

    @property
    def steps_left(self) -> int:
        """How many more steps the seat may fly, during its own move."""
        return min(self.speed + self.extra - self.moved, self.to_orion)

    @property
    def event(self) -> EventCard:
        """The event that the seat has rolled for."""
        event = self.space(self.me.position)
        assert isinstance(event, EventCard)
        return event

    @property
    def result(self) -> Result:
        matched = self.crew.symbol == self.event.symbol
        return odds.result_of(self.roll, self.speed, matched, self.options.harsh)

    @property
    def effect(self) -> Effect:
        return self.event.effect(self.result)

    @property
    def reroll_can_gain(self) -> bool:
        """Say whether a reroll could be of any use. The rules also ask where it cannot."""
        event, stock, room = self.event, self.me.stock, self.me.capacity
        terms = self.speed, self.crew.symbol == event.symbol, self.options.harsh
        left, to_orion = self.steps_left, self.to_orion
        # With a clear run to Orion in this move, fuel and money will never be spent.
        home = odds.onward(self.effect, left, to_orion) == to_orion
        if home and not any(self.ahead(to_orion)):
            return odds.could_score_more(event, self.result, terms, stock, room)
        return odds.could_be_better(event, self.result, terms, stock, room, left, to_orion)

    @property
    def card_is_final(self) -> bool:
        """Say whether a card chosen now is played at once, and so cannot be changed."""
        others = (seat for seat, ship in enumerate(self.ships) if ship.racing and seat != self.seat)
        last = self.step is Step.CHOOSE and all(self.ready[seat] for seat in others)
        return self.options.overlap or last

    def new_card(self, wanted: Sequence[int]) -> Action:
        """Return the move that ends the seat's flight, from all of `reach`, the best first."""
        return Rank(tuple(wanted[: self.places])) if self.options.overlap else Take(wanted[0])

    def space(self, position: int) -> Space:
        """Return what lies at a position, which is nothing if it is still face down."""
        return self.pack.cards[self.trail[position]] if position < len(self.trail) else None

    def ahead(self, steps: int) -> list[Space]:
        """Return the revealed spaces in front of the seat's ship."""
        first = self.me.position + 1
        return [self.pack.cards[card] for card in self.trail[first : first + steps]]

    def chances(
        self, event: EventCard, crew: CrewCard, speed: int
    ) -> tuple[tuple[Result, int], ...]:
        return odds.chances(speed, crew.symbol == event.symbol, self.options.harsh)

    def doom(self, space: Space, crew: CrewCard, speed: int, stock: Stock) -> int:
        """Return how many faces of the die would kill the last settler on a space."""
        if not isinstance(space, EventCard):
            return 0
        return sum(
            faces
            for result, faces in self.chances(space, crew, speed)
            if odds.deaths(stock, space.effect(result)) >= stock.settlers
        )


def view_of(pack: Pack, state: State, seat: int | None) -> View:
    ships, queue, places = tuple(state.ships), state.queue, 1
    flight: AnyFlight = state
    if seat is not None and seat in state.flights:
        flight = state.flights[seat]
        ships = (*ships[:seat], flight.ship, *ships[seat + 1 :])
        queue, places = () if flight.step is Step.FLOWN else (seat,), flight.rivals_first + 1
    stopped = flight.step is Step.STOPPED and flight.seat == seat
    reach = choices.reach(pack, state, flight) if stopped else ()
    # By position: naming this many fields takes nearly a tenth of a playout's time.
    return View(
        pack,
        state.rules_version,
        state.options,
        ships,
        state.done,
        state.line,
        flight.trail,
        flight.step,
        state.round,
        state.last_round,
        queue,
        flight.boosted,
        flight.moved,
        flight.roll,
        market(pack, flight),
        state.ending,
        seat,
        () if seat is None else state.hands[seat],
        0 if seat is None else state.chosen[seat],
        () if seat is None else choices.legal(pack, state, seat),
        reach,
        places if reach else 0,
        flight.extra,
        state.snatches,
    )
