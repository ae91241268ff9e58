"""The news in brief: for the channel, and for the end of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeGuard

from engine.game import Event, RoundBegan
from engine.orion_trail import events as e
from engine.orion_trail.pack import Pack
from engine.orion_trail.stock import Resource
from render.escaping import Names
from render.language import tr, trn
from render.orion_trail import words
from render.orion_trail.narration import narrate
from render.wording import ordinal

RULINGS = (e.Adjusted, e.Capped, e.Removed)
IN_FLIGHT = (
    e.Bought, e.Boosted, e.Entered, e.Rolled, e.Befell, e.Traded, e.Declined, e.Stopped,
    e.Restarted, e.Arrived,
)  # fmt: skip
LONG_FLIGHT = 5
FAR_BEHIND = 4


def _is_step(event: Event) -> TypeGuard[e.Entered | e.Rolled]:
    return isinstance(event, e.Entered) or (isinstance(event, e.Rolled) and not event.again)


@dataclass
class _Flown:
    """What was heard of one ship: a flight, a part of one, or several."""

    seat: int
    card: int = 0
    """The crew card, if one was shown and no other."""
    whole: bool = False
    """Whether it is one flight from end to end. In card order, a post can fall inside one."""
    events: list[Event] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return sum(_is_step(event) or isinstance(event, e.Arrived) for event in self.events)

    @property
    def position(self) -> int:
        """Where its last step led, or 0 if it has made none since setting out or restarting."""
        for event in reversed(self.events):
            if _is_step(event):
                return event.position
            if isinstance(event, e.Restarted):
                break
        return 0

    @property
    def arrival(self) -> int:
        return next((event.arrival for event in self.events if isinstance(event, e.Arrived)), 0)

    @property
    def restarted(self) -> bool:
        return any(isinstance(event, e.Restarted) for event in self.events)


def _flights(events: Iterable[Event]) -> list[_Flown]:
    """Sort the public events into flights, in the order in which they were flown."""
    flights: list[_Flown] = []
    cards: dict[int, int] = {}
    flight = None
    for event in events:
        if isinstance(event, e.Revealed):
            cards, flight = dict(zip(event.seats, event.cards, strict=True)), None
        elif isinstance(event, e.Flew):
            flights.append(flight := _Flown(event.seat, event.card, whole=True))
        elif isinstance(event, IN_FLIGHT):
            if flight is None or flight.seat != event.seat:
                flights.append(flight := _Flown(event.seat, cards.get(event.seat, 0)))
            flight.events.append(event)
    return flights


def _by_ship(events: Iterable[Event]) -> list[_Flown]:
    ships: dict[int, _Flown] = {}
    for flight in _flights(events):
        before = ships.get(flight.seat)
        ships[flight.seat] = (
            _Flown(flight.seat, events=before.events + flight.events) if before else flight
        )
    return list(ships.values())


def _restart(name: str) -> str:
    return tr("**{name} lost the last settler**, and started again.", name=name)


def _overtook(ship: _Flown, rival: _Flown) -> bool:
    if not all(each.whole and not (each.restarted or each.arrival) for each in (ship, rival)):
        return False
    behind = ship.position - ship.steps < rival.position - rival.steps
    return behind and ship.position > rival.position > 0


def _progress(pack: Pack, ship: _Flown, name: str, with_card: bool, passed: str) -> str:
    if ship.arrival:
        return tr("**{name} reached Orion {place}!**", name=name, place=ordinal(ship.arrival))
    if not ship.position:
        return ""
    if not (with_card and ship.card):
        return tr("{name} flew to step {step}.", name=name, step=ship.position)
    card = words.crew_text(pack, ship.card)
    if not ship.whole:
        return tr(
            "{name} flew to step {step} with {card}.", name=name, step=ship.position, card=card
        )
    if passed:
        return trn(
            "{name}: {n} step with {card}, past {rivals}",
            "{name}: {n} steps with {card}, past {rivals}",
            ship.steps,
            name=name,
            card=card,
            rivals=passed,
        )
    return trn(
        "{name}: {n} step with {card}",
        "{name}: {n} steps with {card}",
        ship.steps,
        name=name,
        card=card,
    )


def flown(pack: Pack, events: Iterable[Event], names: Names, with_card: bool) -> list[str]:
    """Say how far each ship has got."""
    said, ships = [], _by_ship(events)
    for ship in ships:
        name, passed = names[ship.seat], [rival.seat for rival in ships if _overtook(ship, rival)]
        said.append(_restart(name) if ship.restarted else "")
        said.append(_progress(pack, ship, name, with_card, names.of(passed) if passed else ""))
    return [line for line in said if line]


def _drama(event: e.Befell) -> float:
    goods = sum(event.lost[resource] + event.gained[resource] for resource in Resource)
    return goods + 2 * event.lost.settlers + abs(event.steps) / 2


def _best_line(pack: Pack, events: Iterable[Event], names: Names) -> str:
    befallen = (event for event in events if isinstance(event, e.Befell) and _drama(event))
    best = max(befallen, key=_drama, default=None)
    return narrate(pack, best, names) if best else ""


def digest(pack: Pack, events: Sequence[Event], names: Names, new_leader: int | None) -> list[str]:
    # Once a ship is in, points decide who leads.
    leader = None if any(isinstance(event, e.Arrived) for event in events) else new_leader
    said = [
        "" if leader is None else tr("**{name} takes the lead.**", name=names[leader]),
        *flown(pack, events, names, with_card=True),
        _best_line(pack, events, names),
        *(narrate(pack, event, names) for event in events if isinstance(event, RULINGS)),
        rounds_left(pack, events, names),
    ]
    return [line for line in said if line]


def rounds_left(pack: Pack, events: Sequence[Event], names: Names) -> str:
    """Warn that the end nears, unless a flight since may have used up a round."""
    last = next((ev for ev in reversed(events) if isinstance(ev, (e.EndNears, *IN_FLIGHT))), None)
    return narrate(pack, last, names) if isinstance(last, e.EndNears) else ""


def moments(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    flights = _flights(events)
    restart = next((flight for flight in flights if flight.restarted), None)
    said = [
        _photo_finish(events, names) or _comeback(events, names),
        _restart(names[restart.seat]) if restart else _best_line(pack, events, names),
        _longest(pack, flights, names),
    ]
    return [line for line in said if line]


def _photo_finish(events: Sequence[Event], names: Names) -> str:
    first = None
    for event in events:
        if isinstance(event, e.Arrived):
            if first is not None:
                return tr(
                    "{first} beat {second} to Orion in the same round, by a lower crew card.",
                    first=names[first],
                    second=names[event.seat],
                )
            first = event.seat
        elif isinstance(event, RoundBegan) and first is not None:
            break
    return ""


def _comeback(events: Sequence[Event], names: Names) -> str:
    first = next((event.seat for event in events if isinstance(event, e.Arrived)), None)
    if first is None:
        return ""
    starts = (event for event in events if isinstance(event, RoundBegan))
    gap, when = max(((max(s.race) - s.race[first], s.round) for s in starts), default=(0, 0))
    if gap < FAR_BEHIND:
        return ""
    return trn(
        "{name} was {n} step behind in round {round}, and still arrived first.",
        "{name} was {n} steps behind in round {round}, and still arrived first.",
        gap,
        name=names[first],
        round=when,
    )


def _longest(pack: Pack, flights: Sequence[_Flown], names: Names) -> str:
    best = max((f for f in flights if f.card), key=lambda flight: flight.steps, default=None)
    if best is None or best.steps < LONG_FLIGHT:
        return ""
    return trn(
        "{card} flew {name}'s ship {n} step in one round.",
        "{card} flew {name}'s ship {n} steps in one round.",
        best.steps,
        name=names[best.seat],
        card=words.crew_text(pack, best.card),
    )
