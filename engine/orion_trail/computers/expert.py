"""The expert captain: the best expected score over every roll of the turn."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.computers import outlook
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Result, Space, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import ANY_REROLL, LEG, Ship, Step
from engine.orion_trail.stock import GOODS, ONE_FUEL, Stock
from engine.orion_trail.view import View

NEXT_CARD = 0.7
"""How much of a card's promise counts when it is for the next turn."""
SPARE_CARD = 0.3
"""The same for the card that will stay in the hand, on a trail not yet known."""
HAND = 0.5
"""How much of a hand's promise is a gain. The good stretch ahead of it gets flown anyway."""
MOST_STAKES = 1.5
"""How far a close race can raise the worth of a later step."""
MOST_EXTRA = 12
"""How many extra steps the search looks at."""

Playable = Callable[[View, Sequence[int]], Sequence[int]]
"""The cards of a hand that a captain is willing to play."""


def any_card(view: View, hand: Sequence[int]) -> Sequence[int]:
    return hand


@lru_cache(maxsize=1 << 13)
def _sequel(stock: Stock, effect: Effect, room: Stock) -> tuple[Stock, Stock | None]:
    """Return the stock after an effect, and after its trade if that can be made."""
    after = odds.after(stock, effect, room)
    return after, odds.traded(after, effect, room)


class Waypoint(NamedTuple):
    """A space that the move can reach."""

    space: Space
    prospect: outlook.Prospect
    race_worth: float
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
        self._rolls: dict[tuple[int, int, Stock], float] = {}
        self._stops: dict[tuple[int, Stock], float] = {}

    def stop(self, step: int, stock: Stock) -> float:
        if (value := self._stops.get((step, stock))) is None:
            space, prospect, race_worth = self.path[step]
            shop = isinstance(space, Station) and outlook.shopped(stock, space, self.room, prospect)
            value = self._stops[step, stock] = race_worth + prospect.worth(shop or stock)
        return value

    def rest(self, step: int, left: int, stock: Stock) -> float:
        """Value a ship that has dealt with a space, and may stop or fly `left` more steps."""
        value = self.stop(step, stock)
        if left and step + 1 < len(self.path):
            return max(value, self.enter(step + 1, left - 1, stock))
        return value

    def enter(self, step: int, left: int, stock: Stock) -> float:
        """Value a ship that is about to roll for a space, if it takes a roll."""
        event = self.path[step].space
        if not isinstance(event, EventCard):
            return self.rest(step, left, stock)
        if (value := self._rolls.get((step, left, stock))) is None:
            value = 0.0
            again = self.enter(step, left, stock.less(ONE_FUEL)) if stock.fuel else None
            for result, faces in odds.chances(self.speed, event.symbol == self.symbol, self.harsh):
                best = self.keep(step, left, stock, event.effect(result))
                if again is not None and (self.any_reroll or result is not Result.GOOD):
                    best = max(best, again)
                value += faces * best / 6
            self._rolls[step, left, stock] = value
        return value

    def keep(self, step: int, left: int, stock: Stock, effect: Effect) -> float:
        stock, traded = _sequel(stock, effect, self.room)
        if not stock.settlers:
            return self.doom
        left = odds.onward(effect, left, len(self.path) - 1 - step)
        value = self.rest(step, left, stock)
        return value if traded is None else max(value, self.rest(step, left, traded))


_search = lru_cache(maxsize=32)(Search)


def _rounds(view: View, ship: Ship) -> float:
    """Estimate the rounds after this one that a rival needs, with a half for the order of play."""
    left, pace = view.options.orion - ship.position, outlook.pace(view.pack, view.options)
    if view.step is Step.CHOOSE or view.options.overlap:
        return outlook.rounds_to_go(left, pace) - 1
    if ship.played:
        left = max(left - view.pack.crew_card[ship.played].speed, 0)
        return outlook.rounds_to_go(left, pace) if left else 0.5
    return outlook.rounds_to_go(left, pace)


def lateness_of(view: View, crew: CrewCard) -> float:
    """Say how far into a round a card arrives, from -0.5 for the lowest number to 0.5."""
    if view.moving and not view.options.overlap:
        return -0.5  # whoever had a lower card has flown
    unseen = [card for card in view.pack.crew_card if card not in (*view.line, *view.hand)]
    return sum(card < crew.number for card in unseen) / len(unseen) - 0.5


def hand_value(view: View, hand: Sequence[int], position: int, playable: Playable) -> float:
    """Estimate what a hand would bring to a move from a position, and to the moves after it."""
    to_orion, cards = view.options.orion - position, view.pack.crew_card
    if not to_orion:
        return 0.0
    ahead = tuple(view.pack.cards[card] for card in view.trail[position + 1 :][: outlook.SIGHT])
    deck, harsh = view.pack.events, view.options.harsh
    spare = SPARE_CARD * min(1.0, (to_orion - 1) / (3 * outlook.PACE))
    return max(
        NEXT_CARD * outlook.promise(cards[card], ahead, min(to_orion, LEG), deck, harsh)
        + spare * outlook.promise(cards[sum(hand) - card], (), LEG, deck, harsh)
        for card in playable(view, hand)
    )


def _takes(
    view: View, played: int, cards: Sequence[int], position: int, playable: Playable
) -> dict[int, float]:
    """Value each card that could take the place of the played one."""
    kept = [card for card in view.hand if card != played]
    return {card: hand_value(view, (*kept, card), position, playable) for card in cards}


def _next_hand(
    view: View, crew: CrewCard, beaten: float, position: int, playable: Playable
) -> float:
    """Value the hand after this move. `beaten` is the chance that a rival takes a card first."""
    cards = view.line[: crew.planning + 1]
    *within, beyond = _takes(view, crew.number, cards, position, playable).values()
    return (1 - beaten) * max(within) + beaten * max([*within[1:], beyond])


def rival_rounds(view: View) -> float | None:
    """Estimate the rounds that the nearest rival needs, while first place is open."""
    rivals = [ship for seat, ship in enumerate(view.ships) if seat != view.seat and ship.racing]
    first_is_open = rivals and not any(ship.arrival for ship in view.ships)
    return min(_rounds(view, ship) for ship in rivals) if first_is_open else None


def race_worth(view: View, position: int, hand: float, rival: float | None, prize: float) -> float:
    """Value a move that ends short of Orion, with a hand of that promise."""
    pace = outlook.pace(view.pack, view.options)
    left = view.options.orion - position
    rounds = outlook.rounds_to_go(left, pace)
    worth = outlook.race(rounds, rival, prize=prize)
    # A step in a later turn counts for as much as it could change the race.
    round_worth = worth - outlook.race(rounds + 1, rival, prize=prize)
    return worth + min(HAND * round_worth / pace / outlook.STEP, MOST_STAKES) * hand


def search(
    view: View, crew: CrewCard, boosted: bool, playable: Playable, prize: float = outlook.RACE
) -> Search:
    me, orion, harsh = view.me, view.options.orion, view.options.harsh
    start, speed = me.position - (view.moved if view.moving else 0), crew.speed + boosted
    rival, end = rival_rounds(view), start + speed
    for position in range(start + 1, start + speed + MOST_EXTRA):
        if position <= end and isinstance(event := view.space(position), EventCard):
            end += max(event.bad.steps, event.neutral.steps, event.good.steps)
    end = max(min(end, start + speed + MOST_EXTRA, orion), me.position + 1)
    lateness = lateness_of(view, crew)
    beaten = lateness + 0.5 if sum(ship.racing for ship in view.ships) > 1 else 0.0
    path = [
        Waypoint(
            view.space(position),
            outlook.prospect(view, position),
            outlook.race(0.0, rival, lateness, prize)
            if position == orion
            else race_worth(
                view, position, _next_hand(view, crew, beaten, position, playable), rival, prize
            ),
        )
        for position in range(start, end + 1)
    ]
    doom = race_worth(view, 0, 0, rival, prize) + outlook.FRESH_START
    any_reroll = view.rules_version >= ANY_REROLL
    return _search(tuple(path), crew.symbol, speed, harsh, me.capacity, doom, any_reroll)


def stocked(view: View) -> Stock:
    """Return the seat's stock after the best shopping where it is."""
    me = view.me
    here = view.space(me.position)
    if not isinstance(here, Station):
        return me.stock
    return outlook.shopped(me.stock, here, me.capacity, outlook.prospect(view, me.position))


def departures(
    view: View, crew: CrewCard, stock: Stock, playable: Playable, prize: float = outlook.RACE
) -> dict[Action, float]:
    plain = search(view, crew, False, playable, prize)
    values: dict[Action, float] = {a.Fly(): plain.enter(1, crew.speed - 1, stock)}
    if stock.fuel and crew.speed < view.to_orion:
        boosted = search(view, crew, True, playable, prize)
        values[a.Boost()] = boosted.enter(1, crew.speed, stock.less(ONE_FUEL))
    return values


def weigh(view: View, playable: Playable = any_card) -> dict[Action, float]:
    """Return the moves that the expert considers, with the points it expects of each."""
    me, cards = view.me, view.pack.crew_card
    if not view.moving:
        return {
            a.Choose(card): max(departures(view, cards[card], stocked(view), playable).values())
            for card in playable(view, view.hand)
        }
    if view.market and (more := stocked(view).less(me.stock)):
        return {next(a.Buy(good, more[good]) for good in GOODS if more[good]): 0.0}
    if view.step is Step.STOPPED:
        takes = _takes(view, me.played, view.reach, me.position, playable)
        if view.options.overlap:
            return {view.new_card(sorted(takes, key=lambda card: -takes[card])): 0.0}
        return {a.Take(card): value for card, value in takes.items()}
    if view.step is Step.START:
        return {a.Fly(): 0.0} if view.boosted else departures(view, view.crew, me.stock, playable)
    move = search(view, view.crew, view.boosted, playable)
    step, left = view.moved, view.steps_left
    if view.step is Step.UNDER_WAY:
        return {
            a.Fly(): move.enter(step + 1, left - 1, me.stock),
            a.Stop(): move.stop(step, me.stock),
        }
    if view.step is Step.ROLLED:
        again = move.enter(step, left, me.stock.less(ONE_FUEL))
        return {a.Keep(): move.keep(step, left, me.stock, view.effect), a.Reroll(): again}
    traded = odds.traded(me.stock, view.effect, me.capacity) or me.stock
    return {a.Decline(): move.rest(step, left, me.stock), a.Trade(): move.rest(step, left, traded)}


def decide(view: View, playable: Playable = any_card) -> Action:
    values = weigh(view, playable)
    return max(values, key=values.__getitem__)
