"""What every rule works with while one action is applied."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice
from engine.game import Event, IllegalAction
from engine.orion_trail.actions import Refusal
from engine.orion_trail.events import Charted, FlightEvent, Scouted, Unsettled
from engine.orion_trail.pack import CrewCard, Pack
from engine.orion_trail.rules import ledger
from engine.orion_trail.state import AnyFlight, Ending, Flight, Ship, State, Step
from engine.orion_trail.stock import Stock


class Play(Struct, gc=False):
    pack: Pack
    state: State
    dice: Dice
    flight: AnyFlight
    events: list[Event] = []

    @property
    def seat(self) -> int:
        """The seat whose ship is flying."""
        return self.flight.seat

    @property
    def ship(self) -> Ship:
        return self.flight.ship

    @property
    def crew(self) -> CrewCard:
        return self.pack.crew_card[self.flight.ship.played]

    @property
    def speed(self) -> int:
        flight = self.flight
        return self.pack.crew_card[flight.ship.played].speed + flight.boosted

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def report(self, event: FlightEvent) -> None:
        """Tell of the flight: to everyone in card order, and with overlap only to its owner."""
        flight = self.flight
        if isinstance(flight, Flight):
            flight.events.append(event)
            secret = Scouted if isinstance(event, Charted) else Unsettled
            self.events.append(secret(flight.seat, event))
        else:
            self.events.append(event)

    def expect(self, *steps: Step) -> None:
        if self.flight.step not in steps:
            raise IllegalAction(Refusal.WRONG_STEP)

    def load(self, stock: Stock, why: str) -> None:
        """Set the flying ship's stock, and report any change of its money."""
        flight = self.flight
        ship = flight.ship
        flight.ship = replace(ship, stock=stock)
        if change := stock.money - ship.stock.money:
            self.report(ledger.transfer(flight.seat, change, why))

    def refit(self, seat: int, **changes: Any) -> None:
        """Change a ship on the table, where everyone sees it."""
        self.state.ships[seat] = replace(self.state.ships[seat], **changes)

    def restock(self, seat: int, stock: Stock, why: str) -> None:
        """Set the stock of a ship on the table, and enter any change of its money in the ledger."""
        change = stock.money - self.state.ships[seat].stock.money
        self.refit(seat, stock=stock)
        if change:
            self.tell(ledger.transfer(seat, change, why))

    def finish(self, ending: Ending) -> None:
        self.state.step, self.state.ending, self.state.queue = Step.OVER, ending, ()
