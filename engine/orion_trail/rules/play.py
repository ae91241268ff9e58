"""What every rule works with while one action is applied."""

from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from engine.dice import Dice
from engine.game import Event, IllegalAction
from engine.orion_trail.actions import Refusal
from engine.orion_trail.pack import CrewCard, Pack, Space
from engine.orion_trail.rules import ledger
from engine.orion_trail.state import Ending, Ship, State, Step
from engine.orion_trail.stock import Stock


@dataclass(slots=True)
class Play:
    pack: Pack
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    @property
    def seat(self) -> int:
        """The seat whose ship is moving."""
        return self.state.queue[0]

    @property
    def ship(self) -> Ship:
        return self.state.ships[self.state.queue[0]]

    @property
    def crew(self) -> CrewCard:
        return self.pack.crew_card[self.ship.played]

    @property
    def speed(self) -> int:
        return self.crew.speed + self.state.boosted

    @property
    def card(self) -> int:
        """The number of the trail card under the moving ship."""
        return self.state.trail[self.ship.position]

    @property
    def space(self) -> Space:
        return self.pack.cards[self.card]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def expect(self, *steps: Step) -> None:
        if self.state.step not in steps:
            raise IllegalAction(Refusal.WRONG_STEP)

    def refit(self, seat: int, **changes: Any) -> None:
        self.state.ships[seat] = replace(self.state.ships[seat], **changes)

    def restock(self, seat: int, stock: Stock, why: str) -> None:
        """Set a ship's stock, and enter any change of its money in the ledger."""
        ship = self.state.ships[seat]
        self.state.ships[seat] = replace(ship, stock=stock)
        if change := stock.money - ship.stock.money:
            self.tell(ledger.transfer(seat, change, why))

    def finish(self, ending: Ending) -> None:
        self.state.step, self.state.ending, self.state.queue = Step.OVER, ending, ()
