"""The points that a ship can expect, less the number of the game's last round.

So each round on the trail costs one point, whoever arrives last. A flight is worked out over
every roll, by the expert's search, but for points alone and not for first place at any price.
"""

from collections import defaultdict

from msgspec.structs import replace

from engine.notation import Action
from engine.orion_trail.computers import expert, outlook
from engine.orion_trail.computers.search import Aim, beaten, road_of
from engine.orion_trail.pack import Pack
from engine.orion_trail.state import LATER_ARRIVAL_POINTS, State, Step
from engine.orion_trail.view import View, view_of

FOR_POINTS = Aim(outlook.POINTS)


def deputy(view: View) -> Action:
    return expert.decide(view, FOR_POINTS)


def longest_trail(state: State) -> tuple[int, ...]:
    """Return the trail with any leg that a secret flight has turned up."""
    return max([state.trail, *(flight.trail for flight in state.flights.values())], key=len)


def estimate(pack: Pack, state: State, seat: int) -> float:
    ship = state.ships[seat]
    if state.ending or not ship.racing:
        return ship.score(state.round).total - state.round
    view = replace(view_of(pack, state, seat), trail=longest_trail(state))
    if view.moving:
        value = max(expert.in_flight(view, FOR_POINTS).values())
    elif view.step is Step.CHOOSE or ship.played or view.chosen:
        cards = [card] if (card := ship.played or view.chosen) else view.hand
        ways = (expert.departures(view, pack.crew_card[card], FOR_POINTS) for card in cards)
        value = max(max(each.values()) for each in ways)
        value -= not (view.step is Step.CHOOSE or ship.played)  # it is for the next round
    else:
        value = _flown(view, state.flights[seat].ranking if seat in state.flights else ())
    return max(LATER_ARRIVAL_POINTS + value - state.round, -state.last_round)


def _flown(view: View, ranking: tuple[int, ...]) -> float:
    road, here = road_of(view, FOR_POINTS), view.me.position
    goods, hands = road.prospect(here).worth(expert.stocked(view, FOR_POINTS)), {view.hand: 1.0}
    if view.step is Step.FLOWN:
        late = beaten(view, view.crew)
        if not view.to_orion:
            return goods + outlook.race(0, road.rival, outlook.POINTS.prize, late - 0.5)
        hands = _likely_hands(view, ranking, late)
    hand = sum(chance * road.hand_value(hand, here) for hand, chance in hands.items())
    return goods + road.race_worth(here, hand)


def _likely_hands(
    view: View, ranking: tuple[int, ...], late: float
) -> dict[tuple[int, ...], float]:
    """Return the hands that a ranking can lead to. With chance `late`, a rival hires first."""
    planning, kept = view.crew.planning, sum(view.hand) - view.me.played
    lines = [(view.line[:planning], 1 - late)]
    for gone in view.line[:planning]:
        left = tuple(card for card in view.line[: planning + 1] if card != gone)
        lines.append((left, late / planning))
    hands = defaultdict[tuple[int, ...], float](float)
    for within, chance in lines:
        hands[kept, next(card for card in (*ranking, *within) if card in within)] += chance
    return hands
