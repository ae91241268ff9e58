"""What the Ministry can do to a game. The rules' limits still hold."""

from engine.game import Close, IllegalAction, Remove
from engine.notation import Action
from engine.orion_trail.actions import Adjust, Limit, Refusal
from engine.orion_trail.events import Adjusted, Removed
from engine.orion_trail.rules import ledger, turns
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import Ending, Ship
from engine.orion_trail.stock import NOTHING, Resource

LARGEST_SUM = 100


def rule(play: Play, action: Action) -> None:
    match action:
        case Adjust(seat, resource, change):
            _adjust(play, seat, resource, change)
        case Remove(seat):
            _remove(play, seat)
        case Close():
            play.finish(Ending.CLOSED)


def seated_ship(play: Play, seat: int) -> Ship:
    if seat not in range(len(play.state.ships)) or play.state.ships[seat].removed:
        raise IllegalAction(Refusal.SEAT_REMOVED)
    return play.state.ships[seat]


def _adjust(play: Play, seat: int, resource: Resource, change: int) -> None:
    ship = seated_ship(play, seat)
    held = ship.stock[resource]
    least = 1 if resource is Resource.SETTLERS else 0
    most = held + LARGEST_SUM if resource is Resource.MONEY else ship.capacity[resource]
    if not change:
        raise IllegalAction(Refusal.NO_CHANGE)
    if not least <= held + change <= most:
        raise IllegalAction(
            Refusal.OUT_OF_RANGE,
            what=Limit.CHANGE,
            resource=resource,
            least=least - held,
            most=most - held,
        )
    play.tell(Adjusted(seat, resource, change))
    play.restock(seat, ship.stock.changed(resource, change), ledger.RULING)


def _remove(play: Play, seat: int) -> None:
    state = play.state
    seated_ship(play, seat)
    play.restock(seat, NOTHING, ledger.LEFT)
    play.refit(seat, played=0, removed=True)
    state.discards += state.hands[seat]
    state.hands[seat], state.chosen[seat] = (), 0
    play.tell(Removed(seat))
    if sum(not ship.removed for ship in state.ships) == 1:
        play.finish(Ending.LAST_SEAT)
    elif not any(ship.racing for ship in state.ships):
        play.finish(Ending.ARRIVED)
    elif state.queue[:1] == (seat,):
        turns.end_turn(play)
    else:
        state.queue = tuple(other for other in state.queue if other != seat)
