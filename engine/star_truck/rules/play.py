"""What every rule works with while one action is applied."""

from msgspec import Struct

from engine.dice import Dice
from engine.game import Event, Transfer
from engine.star_truck.events import Lost, Obstacle
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import Captain, State, Turn


def work_order(pack: Pack, state: State, card: int) -> WorkOrder:
    if card < len(pack.work_orders):
        return pack.work_orders[card]
    return state.posted[card - len(pack.cards)]


def trucks_besides(state: State, seat: int) -> list[int]:
    """Return the squares that the other trucks block."""
    return [c.square for s, c in enumerate(state.captains) if s != seat and c.square is not None]


class Play(Struct, gc=False):
    pack: Pack
    state: State
    dice: Dice
    events: list[Event]

    @property
    def seated(self) -> list[int]:
        """The seats still in the game, in turn order."""
        return [seat for seat in self.state.order if not self.state.captains[seat].removed]

    def turn_of(self, seat: int) -> "InTurn":
        state = self.state
        return InTurn(
            self.pack, state, self.dice, self.events, seat, state.captains[seat], state.turns[seat]
        )

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def job(self, card: int) -> WorkOrder:
        return work_order(self.pack, self.state, card)

    def pay(self, payer: int | None, payee: int | None, amount: int, why: str) -> int:
        """Move as much of the amount as the payer has, and return it. None is the Ministry.

        `why` is a key that the renderer words. It is hashed, so no key may change.
        """
        captains = self.state.captains
        if payer is not None:
            amount = min(amount, captains[payer].credits)
            captains[payer].credits -= amount
        if payee is not None:
            captains[payee].credits += amount
        if amount:
            self.tell(Transfer(payer, payee, amount, why))
        return amount


class InTurn(Play):
    """The same, within one captain's turn."""

    seat: int
    captain: Captain
    turn: Turn

    @property
    def docked(self) -> bool:
        return self.captain.square in self.pack.planet_at

    def unload(self, card: int) -> None:
        self.captain.cargo = tuple(held for held in self.captain.cargo if held != card)
        self.state.discards.append(card)
        self.state.clocks.pop(card, None)

    def lose(self, card: int, obstacle: Obstacle) -> None:
        self.unload(card)
        self.tell(Lost(self.seat, self.job(card), obstacle))
