"""What the Ministry can do to a game. The rules' limits still hold."""

from msgspec.structs import replace

from engine.game import Close, IllegalAction, Remove, Transfer
from engine.notation import Action
from engine.orion_trail.actions import Adjust, Limit, Refusal
from engine.orion_trail.events import Adjusted, Capped, Removed
from engine.orion_trail.rules import card_order, ledger, overlap
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import Ending, Flight, Ship
from engine.orion_trail.stock import NOTHING, Resource

LARGEST_SUM = 100


def rule(play: Play, action: Action) -> None:
    match action:
        case Adjust(seat, resource, change):
            _adjust(play, seat, resource, change)
        case Remove(seat):
            _remove(play, seat)
        case Close():
            _end_early(play, Ending.CLOSED)


def seated_ship(play: Play, seat: int) -> Ship:
    ships = play.state.ships
    if not 0 <= seat < len(ships) or ships[seat].removed:
        raise IllegalAction(Refusal.SEAT_REMOVED)
    return ships[seat]


def _limits(ship: Ship, resource: Resource) -> tuple[int, int]:
    """Return the least and the most by which a ruling may change a resource."""
    held = ship.stock[resource]
    least = 1 - held if resource is Resource.SETTLERS else -held
    return least, LARGEST_SUM if resource is Resource.MONEY else ship.capacity[resource] - held


def _adjust(play: Play, seat: int, resource: Resource, change: int) -> None:
    """Judge the ruling by the ship on the table, so that a refusal gives away no secret flight."""
    ship = seated_ship(play, seat)
    least, most = _limits(ship, resource)
    if not change:
        raise IllegalAction(Refusal.NO_CHANGE)
    if not least <= change <= most:
        raise IllegalAction(
            Refusal.OUT_OF_RANGE,
            what=Limit.CHANGE,
            resource=resource,
            least=least,
            most=most,
        )
    play.tell(Adjusted(seat, resource, change))
    play.restock(seat, ship.stock.changed(resource, change), ledger.RULING)
    if flight := play.state.flights.get(seat):
        play.flight = flight
        _adjust_flight(play, flight, resource, change)


def _adjust_flight(play: Play, flight: Flight, resource: Resource, change: int) -> None:
    """Apply as much of a ruling as fits the ship as it has been flown since."""
    least, most = _limits(flight.ship, resource)
    fitted = max(least, min(change, most))
    flight.ship = replace(flight.ship, stock=flight.ship.stock.changed(resource, fitted))
    if fitted != change:
        play.report(Capped(flight.seat, resource, fitted))
    has_transfers = any(isinstance(event, Transfer) for event in flight.events)
    if resource is Resource.MONEY and change < 0 and has_transfers:
        # The ledger shows the charge before the flight's spending, and could fall below zero.
        flight.events.insert(0, ledger.transfer(flight.seat, -change, ledger.RULING_MOVED))
        if fitted:
            flight.events.append(ledger.transfer(flight.seat, fitted, ledger.RULING))


def _end_early(play: Play, ending: Ending) -> None:
    """Score the game as it stands, with every secret flight as far as it has got."""
    overlap.settle(play)
    play.finish(ending)


def _remove(play: Play, seat: int) -> None:
    state = play.state
    seated_ship(play, seat)
    state.flights.pop(seat, None)
    play.restock(seat, NOTHING, ledger.LEFT)
    play.refit(seat, played=0, removed=True)
    state.discards += state.hands[seat]
    state.hands[seat], state.chosen[seat] = (), 0
    play.tell(Removed(seat))
    if sum(not ship.removed for ship in state.ships) == 1:
        _end_early(play, Ending.LAST_SEAT)
    elif not any(ship.racing for ship in state.ships):
        play.finish(Ending.ARRIVED)
    elif state.queue[:1] == (seat,):
        card_order.end_turn(play)
    else:
        state.queue = tuple(other for other in state.queue if other != seat)
