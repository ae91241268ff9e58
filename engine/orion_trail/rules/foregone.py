"""Choices that decide nothing, which are made without a question from rules version 3."""

from engine.orion_trail.pack import EventCard, Pack, Space, Station
from engine.orion_trail.state import FEWER_QUESTIONS, AnyFlight, State


def _rest_of_trail(pack: Pack, state: State, flight: AnyFlight, speed: int) -> list[Space] | None:
    """Return the spaces from the ship to Orion, or None if that is further than this speed."""
    position = flight.ship.position
    if state.options.orion - position > speed:
        return None
    return [pack.cards[card] for card in flight.trail[position + 1 :]]


def flying_on(pack: Pack, state: State, flight: AnyFlight) -> bool:
    """Say whether the next step is Orion, or clear space with no reason to stop short of it."""
    ship, trail = flight.ship, flight.trail
    if state.rules_version < FEWER_QUESTIONS or pack.cards[trail[ship.position + 1]] is not None:
        return False
    if ship.position + 1 == state.options.orion:
        return True
    shops = ship.stock.money and isinstance(pack.cards[trail[ship.position]], Station)
    # A move's first step is forced, so the last settler may want the clear space for next round.
    return not shops and ship.stock.settlers > 1


def no_boost(pack: Pack, state: State, flight: AnyFlight) -> bool:
    """Say whether Orion is within the ship's speed, with nothing to gain by a worse roll."""
    if state.rules_version < FEWER_QUESTIONS:
        return False
    rest = _rest_of_trail(pack, state, flight, pack.crew_card[flight.ship.played].speed)
    return rest is not None and not any(
        isinstance(space, EventCard) and (space.bad.gain or space.neutral.gain) for space in rest
    )


def any_new_card(pack: Pack, state: State, flight: AnyFlight, cards: tuple[int, ...]) -> bool:
    """Say whether no round is left, or the kept card is sure to arrive as soon as any of these."""
    if state.rules_version < FEWER_QUESTIONS:
        return False
    if state.round >= state.last_round:
        return True
    kept = sum(state.hands[flight.seat]) - flight.ship.played
    rest = _rest_of_trail(pack, state, flight, pack.crew_card[kept].speed)
    if rest is None or any(rest):
        return False
    # Within a round, the lower number arrives first.
    return kept < min(cards) or sum(not ship.arrival for ship in state.ships) == 1
