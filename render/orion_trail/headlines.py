"""The news in brief: for the channel, for one seat's panel, and for the end of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.game import Event, RoundBegan
from engine.orion_trail import events as e
from engine.orion_trail.orders.instructions import OrderStopped
from engine.orion_trail.pack import Pack
from engine.orion_trail.stock import Resource
from render.language import tr, trn
from render.orion_trail import words
from render.orion_trail.narration import effect_of, narrate
from render.text import Names, ordinal, plain

FOR_EVERYBODY = (e.EndNears, e.Adjusted, e.Capped, e.Removed)
IN_FLIGHT = (
    e.Bought, e.Boosted, e.Entered, e.Rolled, e.Befell, e.Traded, e.Declined, e.Stopped,
    e.Restarted, e.Arrived,
)  # fmt: skip
OWN_RESULTS = 4
LONG_FLIGHT = 5
FAR_BEHIND = 4


@dataclass
class _Flown:
    """What was heard of one ship: a flight, a part of one, or several."""

    seat: int
    card: int = 0
    """The crew card, if one was shown and no other."""
    events: list[Event] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return sum(
            isinstance(event, e.Entered | e.Arrived)
            or (isinstance(event, e.Rolled) and not event.again)
            for event in self.events
        )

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
            cards, flight = {event.seat: event.card}, None
        elif isinstance(event, IN_FLIGHT):
            if flight is None or flight.seat != event.seat:
                flights.append(flight := _Flown(event.seat, cards.get(event.seat, 0)))
            flight.events.append(event)
    return flights


def _by_ship(flights: Iterable[_Flown]) -> list[_Flown]:
    ships: dict[int, _Flown] = {}
    for flight in flights:
        before = ships.get(flight.seat)
        ships[flight.seat] = (
            _Flown(flight.seat, 0, before.events + flight.events) if before else flight
        )
    return list(ships.values())


def _new_leader(events: Sequence[Event], ships: Sequence[_Flown]) -> int | None:
    """Return the seat that is alone in front after these whole rounds, and was not before."""
    races = [event.race for event in events if isinstance(event, RoundBegan)]
    if not races or any(ship.restarted or ship.arrival for ship in ships):
        return None
    now, steps = races[-1], {ship.seat: ship.steps for ship in ships}
    before = [position - steps.get(seat, 0) for seat, position in enumerate(now)]
    leader = now.index(max(now))
    led = before[leader] == max(before) and before.count(max(before)) == 1
    return leader if now.count(max(now)) == 1 and not led else None


def _line(pack: Pack, ship: _Flown, names: Names, with_card: bool) -> str:
    name = names[ship.seat]
    if ship.arrival:
        return tr("**{name} reached Orion {place}!**", name=name, place=ordinal(ship.arrival))
    if ship.restarted:
        return tr("**{name} lost the last settler**, and started again.", name=name)
    if not ship.steps:
        return ""
    if not (with_card and ship.card):
        return trn("{name} flew {n} step.", "{name} flew {n} steps.", ship.steps, name=name)
    return trn(
        "{name}: {n} step with {card}",
        "{name}: {n} steps with {card}",
        ship.steps,
        name=name,
        card=plain(words.crew_name(pack, ship.card)),
    )


def _drama(event: e.Befell) -> float:
    goods = sum(event.lost[resource] + event.gained[resource] for resource in Resource)
    return goods + 2 * event.lost.settlers + abs(event.steps) / 2


def _best_line(pack: Pack, events: Iterable[Event], names: Names) -> str:
    befallen = (event for event in events if isinstance(event, e.Befell) and _drama(event))
    best = max(befallen, key=_drama, default=None)
    return narrate(pack, best, names) if best else ""


def digest(
    pack: Pack, events: Sequence[Event], names: Names, new_leader: int | None = None
) -> list[str]:
    ships = _by_ship(_flights(events))
    leader = _new_leader(events, ships)
    said = [
        "" if leader is None else tr("**{name} takes the lead.**", name=names[leader]),
        *(_line(pack, ship, names, with_card=True) for ship in ships),
        _best_line(pack, events, names),
        *_announcements(pack, events, names),
    ]
    return [line for line in said if line]


def _announcements(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    """Tell what is not part of a flight. Of the warnings that the end nears, only the last."""
    last = next((event for event in reversed(events) if isinstance(event, e.EndNears)), None)
    return [
        narrate(pack, event, names)
        for event in events
        if isinstance(event, FOR_EVERYBODY) and (event is last or type(event) is not e.EndNears)
    ]


def recap(pack: Pack, events: Sequence[Event], names: Names, seat: int) -> list[str]:
    rivals = _by_ship(flight for flight in _flights(events) if flight.seat != seat)
    hired = [event for event in events if isinstance(event, e.Hired) and event.seat == seat]
    said = [
        *_own_results(pack, _unseen(pack, events, seat)),
        *(narrate(pack, event, names) for event in hired[-1:]),
        *(narrate(pack, event, names) for event in events if isinstance(event, OrderStopped)),
        " ".join(filter(None, (_line(pack, ship, names, with_card=False) for ship in rivals))),
        *_announcements(pack, events, names),
    ]
    return [line for line in said if line]


def _unseen(pack: Pack, events: Sequence[Event], seat: int) -> list[Event]:
    """Return the seat's own events. A settling round repeats its secret flight from the start."""
    secret = [event.event for event in events if isinstance(event, e.Unsettled)]
    public = [flight for flight in _flights(events) if flight.seat == seat]
    if not any(isinstance(event, e.Flew) and event.seat == seat for event in events):
        return [*secret, *(event for flight in public for event in flight.events)]
    if secret or len(public) > 1:  # flown while its owner was away
        return [event for flight in public for event in flight.events]
    # Only the last press can be new, and it was a ranking if the card's planning asked for one.
    if not public or (pack.crew_card[public[0].card].planning > 1 and not public[0].arrival):
        return []
    tail = public[0].events[-2:]
    return tail if isinstance(tail[-1], e.Befell | e.Restarted) else tail[-1:]


def _own_results(pack: Pack, events: Sequence[Event]) -> list[str]:
    said = []
    for before, event in zip([None, *events], events, strict=False):
        match event:
            case e.Befell(_, card, _, lost, gained, _, steps):
                effect, changes = effect_of(pack, event), words.changes(lost, gained, steps)
                if effect.pay:
                    continue  # the panel asks, if the trade can be made
                place = plain(words.place(pack, card))
                # A roll that was asked about has shown its flavour already.
                flavour = words.flavour(effect.text) if isinstance(before, e.Rolled) else ""
                said.append(f"**{place}: {changes or tr('no harm')}.** {flavour}".rstrip())
            case e.Restarted():
                said.append(tr("**Your last settler is gone, so you start again.**"))
            case e.Arrived(_, arrival):
                said.append(tr("**You reached Orion {place}!**", place=ordinal(arrival)))
    if events and isinstance(last := events[-1], e.Rolled) and last.again:
        said.append(tr("You rerolled for 1 fuel."))  # or the same face would look like no press
    return said[-OWN_RESULTS:]


def moments(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    flights = _flights(events)
    restart = next((flight for flight in flights if flight.restarted), None)
    said = [
        _photo_finish(events, names) or _comeback(events, names),
        _line(pack, restart, names, False) if restart else _best_line(pack, events, names),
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
        card=plain(words.crew_name(pack, best.card)),
    )
