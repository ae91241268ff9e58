"""Who must act, and the moves in front of each seat."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.pack import Pack, Station
from engine.orion_trail.rules import foregone, odds
from engine.orion_trail.rules.flight import market, may_reroll, offer
from engine.orion_trail.state import FEWER_QUESTIONS, AnyFlight, Flight, State, Step
from engine.orion_trail.stock import GOODS, Difficulty, Hull, Stock

_FLY_OR_STOP = (a.Fly(), a.Stop())
_KEEP_OR_REROLL = (a.Keep(), a.Reroll())


def due(state: State) -> Sequence[int]:
    if state.queue or state.ending:
        return state.queue[:1]
    done = state.done if state.flights else state.chosen
    return [seat for seat, ship in enumerate(state.ships) if not done[seat] and ship.racing]


def legal(pack: Pack, state: State, seat: int) -> Sequence[Action]:
    if state.queue and state.queue[0] == seat:
        return in_flight(pack, state, state)
    if seat in state.flights:
        return in_flight(pack, state, state.flights[seat])
    ship = state.ships[seat]
    if state.step is Step.OVER or ship.played or not ship.racing:
        return ()
    moves: list[Action] = [
        a.Choose(card) for card in state.hands[seat] if card != state.chosen[seat]
    ]
    if state.setting_up:
        if not state.options.ship:
            moves += (a.PickShip(hull) for hull in Hull if hull != ship.hull)
        if not state.options.difficulty:
            moves += (a.PickDifficulty(other) for other in Difficulty if other != ship.difficulty)
    return moves


def in_flight(pack: Pack, state: State, flight: AnyFlight) -> Sequence[Action]:
    step = flight.step
    if step is Step.UNDER_WAY:
        return _FLY_OR_STOP[:1] if foregone.flying_on(pack, state, flight) else _FLY_OR_STOP
    if step is Step.ROLLED:
        return _KEEP_OR_REROLL if may_reroll(pack, state, flight) else _KEEP_OR_REROLL[:1]
    ship = flight.ship
    stock = ship.stock
    moves: list[Action]
    if step is Step.STOPPED:
        cards = reach(pack, state, flight)
        if isinstance(flight, Flight):
            moves = [*_rankings(cards, flight.rivals_first + 1)]
        else:
            moves = [*_takes(cards)]
    elif step is Step.START:
        if flight.boosted and state.rules_version >= FEWER_QUESTIONS:
            return [a.Fly()]  # shopping comes before the boost
        boost = stock.fuel and not (flight.boosted or foregone.no_boost(pack, state, flight))
        moves = [a.Fly(), a.Boost()] if boost else [a.Fly()]
    elif step is Step.OFFER:
        able = odds.traded(stock, offer(pack, state, flight)[1], ship.capacity)
        return [a.Decline()] if able is None else [a.Trade(), a.Decline()]
    else:
        return ()
    if stock.money and (station := market(pack, flight)):
        moves += _purchases(station, stock, ship.capacity)
    return moves


def reach(pack: Pack, state: State, flight: AnyFlight) -> tuple[int, ...]:
    """Return the crew cards to take or to rank. A ship that needs none gets the front one."""
    ship = flight.ship
    planning = 1 if ship.position == state.options.orion else pack.crew_card[ship.played].planning
    # Each rival who takes a card first brings one more within reach.
    cards = state.line[: planning + (flight.rivals_first if isinstance(flight, Flight) else 0)]
    if planning > 1 and not foregone.any_new_card(pack, state, flight, cards):
        return cards
    return () if isinstance(flight, Flight) else cards[:1]


@lru_cache(maxsize=2048)
def _takes(cards: tuple[int, ...]) -> tuple[a.Take, ...]:
    return tuple(map(a.Take, cards))


@lru_cache(maxsize=64)
def _rankings(cards: tuple[int, ...], places: int) -> tuple[a.Rank, ...]:
    """Each rival puts one of the cards out of reach at most, so lower places decide nothing."""
    return tuple(map(a.Rank, permutations(cards, min(places, len(cards)))))


@lru_cache(maxsize=4096)
def _purchases(station: Station, stock: Stock, room: Stock) -> tuple[a.Buy, ...]:
    return tuple(
        a.Buy(good, amount + 1)
        for good in GOODS
        for amount in range(min(room[good] - stock[good], stock.money // station.price(good)))
    )
