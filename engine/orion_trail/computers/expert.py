"""The expert captain: the best expected score over every roll of the turn."""

from functools import lru_cache
from typing import NamedTuple

from engine.notation import Action
from engine.orion_trail.actions import (
    Boost,
    Buy,
    Choose,
    Decline,
    Fly,
    Keep,
    Reroll,
    Stop,
    Take,
    Trade,
)
from engine.orion_trail.computers import outlook
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Result, Space, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import ANY_REROLL, Ship, Step
from engine.orion_trail.stock import GOODS, ONE_FUEL, Stock
from engine.orion_trail.view import View

STEP = 0.55
"""What a step in a later turn is worth."""
KEPT_CARD = 0.6
"""How much of a card's promise counts when it is for a later turn."""


class Waypoint(NamedTuple):
    """A space that the move can reach."""

    space: Space
    prospect: outlook.Prospect
    standing: float
    """What ending the move here is worth in the race."""


class Search:
    """The value of every point in one move, from the start of the move at step 0."""

    def __init__(
        self,
        path: tuple[Waypoint, ...],
        symbol: str,
        speed: int,
        harsh: bool,
        room: Stock,
        doom: float,
        any_reroll: bool,
    ) -> None:
        self.path, self.symbol, self.speed, self.harsh = path, symbol, speed, harsh
        self.room, self.doom, self.any_reroll = room, doom, any_reroll
        self._rolls: dict[tuple[int, Stock], float] = {}
        self._rests: dict[tuple[int, Stock], float] = {}

    def stop(self, step: int, stock: Stock) -> float:
        space, prospect, standing = self.path[step]
        if isinstance(space, Station):
            stock = outlook.shopped(stock, space, self.room, prospect)
        return standing + prospect.worth(stock)

    def rest(self, step: int, stock: Stock) -> float:
        """Value a ship that has dealt with a space, and may stop or fly on."""
        if (value := self._rests.get((step, stock))) is None:
            value = self.stop(step, stock)
            if step + 1 < len(self.path):
                value = max(value, self.enter(step + 1, stock))
            self._rests[step, stock] = value
        return value

    def enter(self, step: int, stock: Stock) -> float:
        """Value a ship that is about to roll for a space, if it takes a roll."""
        event = self.path[step].space
        if not isinstance(event, EventCard):
            return self.rest(step, stock)
        if (value := self._rolls.get((step, stock))) is None:
            value = 0.0
            for result, faces in odds.chances(self.speed, event.symbol == self.symbol, self.harsh):
                effect = event.effect(result)
                best = self.keep(step, stock, effect)
                if stock.fuel and (self.any_reroll or result is not Result.GOOD):
                    best = max(best, self.enter(step, stock.less(ONE_FUEL)))
                value += faces * best / 6
            self._rolls[step, stock] = value
        return value

    def keep(self, step: int, stock: Stock, effect: Effect) -> float:
        stock = odds.after(stock, effect, self.room)
        if not stock.settlers:
            return self.doom
        traded = odds.traded(stock, effect, self.room)
        value = self.rest(step, stock)
        return value if traded is None else max(value, self.rest(step, traded))


_search = lru_cache(maxsize=32)(Search)


def _rounds(view: View, ship: Ship) -> float:
    """Estimate the rounds after this one that a rival needs, with a half for the order of play."""
    left = view.options.orion - ship.position
    if view.step is Step.CHOOSE or view.options.overlap:
        return outlook.rounds_to_go(left, 3) - 1
    if ship.played:
        left = max(left - view.pack.crew_card[ship.played].speed, 0)
        return outlook.rounds_to_go(left, 3) if left else 0.5
    return outlook.rounds_to_go(left, 3)


def search(view: View, crew: CrewCard, boosted: bool) -> Search:
    me, orion, harsh = view.me, view.options.orion, view.options.harsh
    start, speed = me.position - (view.moved if view.moving else 0), crew.speed + boosted
    rivals = [ship for seat, ship in enumerate(view.ships) if seat != view.seat and ship.racing]
    first_is_open = rivals and not any(ship.arrival for ship in view.ships)
    rival = min(_rounds(view, ship) for ship in rivals) if first_is_open else None
    reach = max(3, *(view.pack.crew_card[c].speed for c in view.hand if c != crew.number))
    path = [
        Waypoint(
            view.space(position),
            outlook.prospect(view, position),
            outlook.race(outlook.rounds_to_go(orion - position, reach), rival),
        )
        for position in range(start, min(start + speed, orion) + 1)
    ]
    doom = outlook.race(outlook.rounds_to_go(orion, reach), rival) + outlook.FRESH_START
    any_reroll = view.rules_version >= ANY_REROLL
    return _search(tuple(path), crew.symbol, speed, harsh, me.capacity, doom, any_reroll)


def _promise(view: View, card: int, position: int) -> float:
    """Estimate what a card would bring in a move from a position."""
    crew, harsh = view.pack.crew_card[card], view.options.harsh
    steps = min(crew.speed, view.options.orion - position)
    value = STEP * steps + 0.08 * crew.planning
    for space in map(view.space, range(position + 1, position + steps + 1)):
        if isinstance(space, EventCard):
            value += outlook.edge(space, crew.speed, space.symbol == crew.symbol, harsh)
    return value


def _stocked(view: View) -> Stock:
    """Return the seat's stock after the best shopping where it is."""
    me = view.me
    here = view.space(me.position)
    if not isinstance(here, Station):
        return me.stock
    return outlook.shopped(me.stock, here, me.capacity, outlook.prospect(view, me.position))


def _departures(view: View, crew: CrewCard, stock: Stock) -> dict[Action, float]:
    values: dict[Action, float] = {Fly(): search(view, crew, False).enter(1, stock)}
    if stock.fuel and crew.speed < view.options.orion - view.me.position:
        values[Boost()] = search(view, crew, True).enter(1, stock.less(ONE_FUEL))
    return values


def _card_value(view: View, card: int) -> float:
    crew = view.pack.crew_card[card]
    value = max(_departures(view, crew, _stocked(view)).values())
    then = min(view.me.position + crew.speed, view.options.orion)
    kept = [_promise(view, other, then) for other in view.hand if other != card]
    new = max(_promise(view, other, then) for other in view.line[: crew.planning])
    return value + KEPT_CARD * (max(new, *kept) + 0.4 * min(new, *kept))


def weigh(view: View) -> dict[Action, float]:
    """Return the moves that the expert considers, with the points it expects of each."""
    me = view.me
    if not view.moving:
        return {Choose(card): _card_value(view, card) for card in view.hand}
    if view.market and (more := _stocked(view).less(me.stock)):
        return {next(Buy(good, more[good]) for good in GOODS if more[good]): 0.0}
    if view.step is Step.STOPPED:
        promise = {card: _promise(view, card, me.position) for card in view.reach}
        if view.options.overlap:
            return {view.new_card(sorted(promise, key=lambda card: -promise[card])): 0.0}
        return {Take(card): value for card, value in promise.items()}
    if view.step is Step.START:
        return {Fly(): 0.0} if view.boosted else _departures(view, view.crew, me.stock)
    move, step = search(view, view.crew, view.boosted), view.moved
    if view.step is Step.UNDER_WAY:
        return {Fly(): move.enter(step + 1, me.stock), Stop(): move.stop(step, me.stock)}
    if view.step is Step.ROLLED:
        again = move.enter(step, me.stock.less(ONE_FUEL))
        return {Keep(): move.keep(step, me.stock, view.effect), Reroll(): again}
    traded = odds.traded(me.stock, view.effect, me.capacity) or me.stock
    return {Decline(): move.rest(step, me.stock), Trade(): move.rest(step, traded)}


def decide(view: View) -> Action:
    values = weigh(view)
    return max(values, key=values.__getitem__)
