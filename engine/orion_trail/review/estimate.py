"""The points that a ship can expect, less the number of the game's last round.

So each round on the trail costs one point, whoever arrives last. A flight is worked out over
every roll, by the expert's search, but for points alone and not for first place at any price.
"""

from msgspec.structs import replace

from engine.orion_trail.computers import expert, outlook
from engine.orion_trail.computers.expert import any_card
from engine.orion_trail.pack import Pack
from engine.orion_trail.rules import odds
from engine.orion_trail.state import FIRST_ARRIVAL_POINTS, LATER_ARRIVAL_POINTS, State, Step
from engine.orion_trail.stock import ONE_FUEL
from engine.orion_trail.view import View, view_of

PRIZE = FIRST_ARRIVAL_POINTS - LATER_ARRIVAL_POINTS


def estimate(pack: Pack, state: State, seat: int) -> float:
    ship = state.ships[seat]
    if state.ending or not ship.racing:
        return ship.score(state.round).total - state.round
    # A leg that any ship has turned up is settled for them all.
    trail = max([state.trail, *(flight.trail for flight in state.flights.values())], key=len)
    view = replace(view_of(pack, state, seat), trail=trail)
    if view.moving:
        value = _in_flight(view)
    elif card := ship.played or view.chosen:
        crew = pack.crew_card[card]
        value = max(expert.departures(view, crew, expert.stocked(view), any_card, PRIZE).values())
    else:
        value = _between_flights(view, state)
    return max(LATER_ARRIVAL_POINTS + value - state.round, -state.last_round)


def _in_flight(view: View) -> float:
    stock, step, left = view.me.stock, view.moved, view.steps_left
    if view.step is Step.START and not view.boosted:
        ways = expert.departures(view, view.crew, expert.stocked(view), any_card, PRIZE)
        return max(ways.values())
    move = expert.search(view, view.crew, view.boosted, any_card, PRIZE)
    match view.step:
        case Step.START:
            return move.enter(1, left - 1, stock)
        case Step.ROLLED:
            kept = move.keep(step, left, stock, view.effect)
            return max(kept, move.enter(step, left, stock.less(ONE_FUEL))) if stock.fuel else kept
        case Step.OFFER:
            traded = odds.traded(stock, view.effect, view.me.capacity) or stock
            return max(move.rest(step, left, stock), move.rest(step, left, traded))
        case Step.UNDER_WAY:
            return move.rest(step, left, stock)
    return move.stop(step, stock)


def _between_flights(view: View, state: State) -> float:
    me, rival, hands = view.me, expert.rival_rounds(view), {view.hand: 1.0}
    goods = outlook.prospect(view, me.position).worth(expert.stocked(view))
    if view.step is Step.FLOWN:
        lateness = expert.lateness_of(view, view.crew)
        if not view.to_orion:
            return goods + outlook.race(0, rival, lateness, PRIZE)
        hands = _likely_hands(view, state, lateness + 0.5)
    elif view.step is Step.CHOOSE:  # as the last round ended
        rival = None if rival is None else rival + 1
        goods += 1
    hand = sum(p * expert.hand_value(view, h, me.position, any_card) for h, p in hands.items())
    return goods + expert.race_worth(view, me.position, hand, rival, PRIZE)


def _likely_hands(view: View, state: State, beaten: float) -> dict[tuple[int, ...], float]:
    """Return the hands that a ranking can lead to. `beaten` is the chance that a rival is first."""
    assert view.seat is not None
    ranking, planning = state.flights[view.seat].ranking, view.crew.planning
    kept, lines = sum(view.hand) - view.me.played, [(view.line[:planning], 1 - beaten)]
    for gone in view.line[:planning]:
        left = tuple(card for card in view.line[: planning + 1] if card != gone)
        lines.append((left, beaten / planning))
    hands: dict[tuple[int, ...], float] = {}
    for within, chance in lines:
        hand = kept, next(card for card in (*ranking, *within) if card in within)
        hands[hand] = hands.get(hand, 0) + chance
    return hands
