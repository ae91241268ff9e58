"""A ship's flight: trading at stations, the boost, each step and its event."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.notation import Action
from engine.orion_trail import events as e
from engine.orion_trail.actions import Boost, Buy, Decline, Fly, Keep, Refusal, Reroll, Stop, Trade
from engine.orion_trail.pack import ORION, Effect, EventCard, Pack, Result, Station
from engine.orion_trail.rules import ledger, odds, rounds
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import ANY_REROLL, AnyFlight, State, Step
from engine.orion_trail.stock import GOODS, ONE_FUEL, STARTING_STOCK, Resource


def take_step(play: Play, action: Action) -> None:
    if (step := _STEPS.get(type(action))) is None:
        raise IllegalAction(Refusal.WRONG_STEP)
    step(play, action)


def market(pack: Pack, flight: AnyFlight) -> Station | None:
    """Return the station where the ship may trade now."""
    if flight.step is not (Step.STOPPED if flight.moved else Step.START):
        return None
    space = pack.cards[flight.trail[flight.ship.position]]
    return space if isinstance(space, Station) else None


def _terms(pack: Pack, state: State, flight: AnyFlight) -> tuple[EventCard, tuple[int, bool, bool]]:
    """Return the event under the ship, and what the roll table needs to know."""
    ship = flight.ship
    event, crew = pack.cards[flight.trail[ship.position]], pack.crew_card[ship.played]
    assert isinstance(event, EventCard)
    return event, (crew.speed + flight.boosted, crew.symbol == event.symbol, state.options.harsh)


def steps_left(pack: Pack, state: State, flight: AnyFlight) -> int:
    """Return how many more steps the ship may fly in this move."""
    ship = flight.ship
    allowed = pack.crew_card[ship.played].speed + flight.boosted + flight.extra
    return min(allowed - flight.moved, state.options.orion - ship.position)


def offer(pack: Pack, state: State, flight: AnyFlight) -> tuple[EventCard, Effect]:
    """Return the event under the ship, and the trade that its die was kept for."""
    event, terms = _terms(pack, state, flight)
    return event, event.effect(odds.result_of(flight.roll, *terms))


def may_reroll(pack: Pack, state: State, flight: AnyFlight) -> bool:
    """Say whether to ask about the ship's die. Version 1 asked unless it was good."""
    ship = flight.ship
    if not ship.stock.fuel:
        return False
    event, terms = _terms(pack, state, flight)
    result = odds.result_of(flight.roll, *terms)
    if state.rules_version < ANY_REROLL:
        return result is not Result.GOOD
    left, to_orion = steps_left(pack, state, flight), state.options.orion - ship.position
    return odds.could_be_better(event, result, terms, ship.stock, ship.capacity, left, to_orion)


def _buy(play: Play, buy: Buy) -> None:
    good, amount = buy.good, buy.amount
    ship, station = play.ship, market(play.pack, play.flight)
    if station is None:
        raise IllegalAction(Refusal.NOT_AT_STATION)
    if good not in GOODS or amount < 1:
        raise IllegalAction(Refusal.NOT_FOR_SALE)
    if amount > (room := ship.capacity[good] - ship.stock[good]):
        raise IllegalAction(Refusal.NO_ROOM, good=good, room=room)
    if (cost := amount * station.price(good)) > ship.stock.money:
        raise IllegalAction(Refusal.NO_MONEY, cost=cost)
    play.report(e.Bought(play.seat, good, amount, cost))
    stock = ship.stock.changed(good, amount).changed(Resource.MONEY, -cost)
    play.load(stock, ledger.purchase(good, station))


def _boost(play: Play, _: Boost) -> None:
    flight = play.flight
    if flight.boosted or flight.step is not Step.START:
        raise IllegalAction(Refusal.ONE_BOOST)
    _burn_fuel(flight)
    flight.boosted = True
    play.report(e.Boosted(flight.seat, play.speed))


def _burn_fuel(flight: AnyFlight) -> None:
    ship = flight.ship
    if not ship.stock.fuel:
        raise IllegalAction(Refusal.NO_FUEL)
    flight.ship = replace(ship, stock=ship.stock.less(ONE_FUEL))


def _fly(play: Play, _: Fly) -> None:
    play.expect(Step.START, Step.UNDER_WAY)
    flight, ship = play.flight, play.flight.ship
    position = ship.position + 1
    flight.ship = replace(ship, position=position)
    flight.moved += 1
    card = flight.trail[position]
    if isinstance(play.pack.cards[card], EventCard):
        _roll(play, again=False)
    elif card == ORION:
        _reach_orion(play)
    else:
        play.report(e.Entered(flight.seat, position, card))
        if position == len(flight.trail) - 1:
            _chart(play)
        _move_on(play)


def _chart(play: Play) -> None:
    """Turn up the next leg. A secret flight only looks at it, and leaves the deck as it is."""
    leg = rounds.next_leg(play.state, play.flight.trail)
    if play.flight is play.state:
        rounds.lay(play.state, leg)
    else:
        play.flight.trail += leg.cards
    play.report(leg)


def _reach_orion(play: Play) -> None:
    """End the flight. A secret one learns its place among the arrivals when the round settles."""
    play.flight.step = Step.STOPPED
    if play.flight is play.state:
        rounds.arrive(play, play.seat)
    else:
        play.report(e.Entered(play.seat, play.ship.position, ORION))


def _stop(play: Play, _: Stop) -> None:
    play.expect(Step.UNDER_WAY)
    play.flight.step = Step.STOPPED
    play.report(e.Stopped(play.seat, play.ship.position))


def _move_on(play: Play) -> None:
    flight = play.flight
    flight.roll = 0
    flight.step = Step.UNDER_WAY if flight.moved < play.speed + flight.extra else Step.STOPPED


def _roll(play: Play, again: bool) -> None:
    flight = play.flight
    flight.roll, flight.step = play.dice.roll(), Step.ROLLED
    result = odds.result_of(flight.roll, *_terms(play.pack, play.state, flight)[1])
    position = flight.ship.position
    play.report(e.Rolled(flight.seat, position, flight.trail[position], flight.roll, result, again))


def _reroll(play: Play, _: Reroll) -> None:
    play.expect(Step.ROLLED)
    _burn_fuel(play.flight)
    _roll(play, again=True)


def _keep(play: Play, _: Keep) -> None:
    play.expect(Step.ROLLED)
    flight = play.flight
    event, terms = _terms(play.pack, play.state, flight)
    result = odds.result_of(flight.roll, *terms)
    seat, ship, effect = flight.seat, flight.ship, event.effect(result)
    card, before = flight.trail[ship.position], ship.stock
    stock = odds.after(before, effect, ship.capacity)
    steps = _change_steps(play, effect) if stock.settlers and (effect.steps or effect.stop) else 0
    if effect.pay or not (effect.lose or effect.gain):
        play.report(e.Befell(seat, card, result, steps=steps))
    else:
        lost, gained, short = before.less(stock), stock.less(before), not before.covers(effect.lose)
        play.report(e.Befell(seat, card, result, lost, gained, short, steps))
        play.load(stock, event.name)
    if not stock.settlers:
        _restart(play)
    elif effect.pay:
        flight.step = Step.OFFER
    else:
        _move_on(play)


def _change_steps(play: Play, effect: Effect) -> int:
    """Lengthen the move or end it, and return the steps gained or lost."""
    flight = play.flight
    left = steps_left(play.pack, play.state, flight)
    after = odds.onward(effect, left, play.state.options.orion - flight.ship.position)
    flight.extra = flight.moved + after - play.speed
    return after - left


def _restart(play: Play) -> None:
    flight, ship = play.flight, play.ship
    flight.ship = replace(ship, position=0, restarts=ship.restarts + 1)
    play.report(e.Restarted(flight.seat))
    play.load(STARTING_STOCK[ship.difficulty], ledger.RESTART)
    # The ship was sent back rather than flown here, so it trades when its next move begins.
    flight.step, flight.moved, flight.roll = Step.STOPPED, 0, 0


def _answer_offer(play: Play, answer: Trade | Decline) -> None:
    play.expect(Step.OFFER)
    ship, (event, effect) = play.ship, offer(play.pack, play.state, play.flight)
    stock = odds.traded(ship.stock, effect, ship.capacity)
    if isinstance(answer, Trade) and stock is not None:
        play.report(e.Traded(play.seat, effect.pay, stock.less(ship.stock.less(effect.pay))))
        play.load(stock, event.name)
    else:
        play.report(e.Declined(play.seat, able=stock is not None))
    _move_on(play)


_STEPS: dict[type[Action], Callable[[Play, Any], None]] = {
    Buy: _buy,
    Boost: _boost,
    Fly: _fly,
    Stop: _stop,
    Reroll: _reroll,
    Keep: _keep,
    Trade: _answer_offer,
    Decline: _answer_offer,
}
