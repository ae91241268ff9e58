"""Rewinding to the start of a turn whose first roll came with the move before it.

A ship with nothing to buy and no fuel is not asked to set off, so its first roll is logged
with the previous player's last move, which a rewind keeps.
"""

from engine.orion_trail.rules import ledger
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import State, Step


def take_back_first_roll(state: State) -> None:
    """Put the ship back where its turn began. Its player then sets off with the new dice."""
    if (ship := state.before_roll) is None:
        return
    seat = state.queue[0]
    state.refund = ship.stock.money - state.ships[seat].stock.money
    state.ships[seat], state.before_roll = ship, None
    state.step, state.moved, state.roll, state.extra = Step.START, 0, 0, 0


def move_on(play: Play, seat: int) -> None:
    """Let the first roll stand, now that the turn has an entry of its own, and mend the ledger."""
    state = play.state
    if state.refund:
        play.events.insert(0, ledger.transfer(seat, state.refund, ledger.REWIND))
    state.before_roll, state.refund = None, 0
