"""Where a ship's points came from, and where it gained and lost rounds."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

import msgspec

from engine.game import Event
from engine.orion_trail import events as e
from engine.orion_trail.pack import Pack
from engine.orion_trail.state import State


class Pace(StrEnum):
    CARDS = auto()
    BOOSTS = auto()
    EVENTS = auto()
    STOPS = auto()
    RESTARTS = auto()


def account(pack: Pack, state: State, events: Sequence[Event], seat: int) -> dict[str, float]:
    """Return the score's parts, and by `Pace` the rounds gained on a ship of average speed."""
    usual = sum(card.speed for card in pack.crew) / len(pack.crew)
    steps = dict.fromkeys(Pace, 0.0)
    flights, positions, allowed = Counter[int](), Counter[int](), 0
    flown = 0
    for event in events:
        match event:
            case e.Flew(who, card):
                played = {who: card}
            case e.Revealed(seats, cards):
                played = dict(zip(seats, cards, strict=True))
            case _:
                played = {}
        flights.update(played.keys())
        if seat in played:
            steps[Pace.CARDS] += pack.crew_card[played[seat]].speed - usual
            allowed = positions[seat] + pack.crew_card[played[seat]].speed
        match event:
            case e.Rolled(who, position) | e.Entered(who, position):
                flown, positions[who] = flown + position - positions[who], position
            case e.Boosted(who) if who == seat:
                steps[Pace.BOOSTS], allowed = steps[Pace.BOOSTS] + 1, allowed + 1
            case e.Befell(who, steps=more) if who == seat:
                steps[Pace.EVENTS], allowed = steps[Pace.EVENTS] + more, allowed + more
            case e.Stopped(who, position) if who == seat:
                steps[Pace.STOPS] -= allowed - position
            case e.Restarted(who):
                steps[Pace.RESTARTS] -= positions.pop(who) * (who == seat)
    pace = flown / flights.total() if flown else usual
    points = msgspec.structs.asdict(state.ships[seat].score(state.round))
    return points | {part.value: round(gained / pace, 1) for part, gained in steps.items()}
