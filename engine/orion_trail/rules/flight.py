"""A ship's move: trading at stations, the boost, each step and its event."""

from engine.game import IllegalAction
from engine.orion_trail.actions import Refusal
from engine.orion_trail.events import (
    Arrived,
    Befell,
    Boosted,
    Bought,
    Charted,
    Declined,
    Entered,
    Restarted,
    Rolled,
    Stopped,
    Traded,
)
from engine.orion_trail.pack import ORION, Effect, EventCard, Pack, Result, Station
from engine.orion_trail.rules import ledger, odds
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import ANY_REROLL, LEG, ROUNDS_AFTER_ARRIVAL, State, Step
from engine.orion_trail.stock import GOODS, ONE_FUEL, STARTING_STOCK, Resource


def chart(play: Play) -> None:
    """Turn up the next six events and the location that ends them."""
    state = play.state
    leg = len(state.trail) // LEG + 1
    events = [state.deck.pop() for _ in range(LEG - 1)]
    cards = (*events, ORION if leg == state.options.legs else state.stations.pop())
    state.trail += cards
    play.tell(Charted(leg, cards))


def market(pack: Pack, state: State) -> Station | None:
    """Return the station where the moving ship may trade now."""
    space = pack.cards[state.trail[state.ships[state.queue[0]].position]] if state.queue else None
    if not isinstance(space, Station):
        return None
    return space if state.step is (Step.STOPPED if state.moved else Step.START) else None


def rolled(pack: Pack, state: State) -> tuple[Result, Effect]:
    """Return what the die on the table means for the moving ship."""
    ship = state.ships[state.queue[0]]
    event, crew = pack.cards[state.trail[ship.position]], pack.crew_card[ship.played]
    assert isinstance(event, EventCard)
    speed, matched = crew.speed + state.boosted, crew.symbol == event.symbol
    result = odds.result_of(state.roll, speed, matched, state.options.harsh)
    return result, event.effect(result)


def may_reroll(pack: Pack, state: State) -> bool:
    """Say whether to ask about the die on the table. Version 1 asked unless it was good."""
    ship = state.ships[state.queue[0]]
    if not ship.stock.fuel:
        return False
    event, crew = pack.cards[state.trail[ship.position]], pack.crew_card[ship.played]
    assert isinstance(event, EventCard)
    terms = crew.speed + state.boosted, crew.symbol == event.symbol, state.options.harsh
    result = odds.result_of(state.roll, *terms)
    if state.rules_version < ANY_REROLL:
        return result is not Result.GOOD
    return odds.could_be_better(event, result, terms, ship.stock, ship.capacity)


def buy(play: Play, good: Resource, amount: int) -> None:
    ship, station = play.ship, market(play.pack, play.state)
    if station is None:
        raise IllegalAction(Refusal.NOT_AT_STATION)
    if good not in GOODS or amount < 1:
        raise IllegalAction(Refusal.NOT_FOR_SALE)
    if amount > (room := ship.capacity[good] - ship.stock[good]):
        raise IllegalAction(Refusal.NO_ROOM, good=good, room=room)
    if (cost := amount * station.price(good)) > ship.stock.money:
        raise IllegalAction(Refusal.NO_MONEY, cost=cost)
    play.tell(Bought(play.seat, good, amount, cost))
    stock = ship.stock.changed(good, amount).changed(Resource.MONEY, -cost)
    play.restock(play.seat, stock, ledger.purchase(good, station))


def boost(play: Play) -> None:
    if play.state.boosted or play.state.step is not Step.START:
        raise IllegalAction(Refusal.ONE_BOOST)
    _burn_fuel(play)
    play.state.boosted = True
    play.tell(Boosted(play.seat, play.speed))


def _burn_fuel(play: Play) -> None:
    if not play.ship.stock.fuel:
        raise IllegalAction(Refusal.NO_FUEL)
    play.refit(play.seat, stock=play.ship.stock.less(ONE_FUEL))


def fly(play: Play) -> None:
    play.expect(Step.START, Step.UNDER_WAY)
    state, position = play.state, play.ship.position + 1
    play.refit(play.seat, position=position)
    state.moved += 1
    if isinstance(play.space, EventCard):
        _roll(play, again=False)
    elif play.card == ORION:
        _arrive(play)
    else:
        play.tell(Entered(play.seat, position, play.card))
        if position == len(state.trail) - 1:
            chart(play)
        _move_on(play)


def stop(play: Play) -> None:
    play.expect(Step.UNDER_WAY)
    play.state.step = Step.STOPPED
    play.tell(Stopped(play.seat, play.ship.position))


def _move_on(play: Play) -> None:
    play.state.roll = 0
    play.state.step = Step.UNDER_WAY if play.state.moved < play.speed else Step.STOPPED


def _arrive(play: Play) -> None:
    state = play.state
    arrival = 1 + max(ship.arrival for ship in state.ships)
    play.refit(play.seat, arrival=arrival, arrival_round=state.round)
    state.last_round = min(state.last_round, state.round + ROUNDS_AFTER_ARRIVAL)
    state.step = Step.STOPPED
    play.tell(Arrived(play.seat, arrival, state.last_round))


def _roll(play: Play, again: bool) -> None:
    state = play.state
    state.roll, state.step = play.dice.roll(), Step.ROLLED
    result, _ = rolled(play.pack, state)
    play.tell(Rolled(play.seat, play.ship.position, play.card, state.roll, result, again))


def reroll(play: Play) -> None:
    play.expect(Step.ROLLED)
    _burn_fuel(play)
    _roll(play, again=True)


def keep(play: Play) -> None:
    play.expect(Step.ROLLED)
    result, effect = rolled(play.pack, play.state)
    seat, before = play.seat, play.ship.stock
    stock = odds.after(before, effect, play.ship.capacity)
    if stock is before:
        play.tell(Befell(seat, play.card, result))
    else:
        short = not before.covers(effect.lose)
        play.tell(Befell(seat, play.card, result, before.less(stock), stock.less(before), short))
        play.restock(seat, stock, _event_name(play))
    if not stock.settlers:
        _restart(play)
    elif effect.pay:
        play.state.step = Step.OFFER
    else:
        _move_on(play)


def _event_name(play: Play) -> str:
    assert play.space is not None
    return play.space.name


def _restart(play: Play) -> None:
    seat, ship, state = play.seat, play.ship, play.state
    play.refit(seat, position=0, restarts=ship.restarts + 1)
    play.tell(Restarted(seat))
    play.restock(seat, STARTING_STOCK[ship.difficulty], ledger.RESTART)
    # The ship was sent back rather than flown here, so it trades when its next move begins.
    state.step, state.moved, state.roll = Step.STOPPED, 0, 0


def answer_offer(play: Play, accept: bool) -> None:
    play.expect(Step.OFFER)
    ship, (_, effect) = play.ship, rolled(play.pack, play.state)
    stock = odds.traded(ship.stock, effect, ship.capacity)
    if accept and stock is not None:
        play.tell(Traded(play.seat, effect.pay, stock.less(ship.stock.less(effect.pay))))
        play.restock(play.seat, stock, _event_name(play))
    else:
        play.tell(Declined(play.seat, able=stock is not None))
    _move_on(play)
