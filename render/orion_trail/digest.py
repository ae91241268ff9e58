"""A round in brief: one line for each flight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.game import Event
from engine.orion_trail import events as e
from engine.orion_trail.pack import Pack
from engine.orion_trail.stock import NOTHING, ONE_FUEL, Resource, Stock
from render.language import tr
from render.orion_trail import words
from render.orion_trail.narration import narrate
from render.text import Names, ordinal, plain

FOR_EVERYBODY = (e.Charted, e.EndNears, e.Adjusted, e.Capped, e.Removed)
IN_FLIGHT = (e.Bought, e.Boosted, e.Entered, e.Rolled, e.Befell, e.Traded, e.Restarted, e.Arrived)


@dataclass
class _Summary:
    seat: int
    card: int
    """0 if the card was shown before the events begin."""
    last_step: Event | None = None
    changes: Counter[Resource] = field(default_factory=Counter)

    def add(self, event: Event) -> None:
        match event:
            case e.Bought(_, good, amount, cost):
                self._count(Stock(money=cost), NOTHING.changed(good, amount))
            case e.Boosted() | e.Rolled(again=True):
                self._count(ONE_FUEL, NOTHING)
            case e.Befell(lost=lost, gained=gained) | e.Traded(paid=lost, gained=gained):
                self._count(lost, gained)
        if isinstance(event, e.Entered | e.Rolled | e.Restarted | e.Arrived):
            self.last_step = event

    def _count(self, lost: Stock, gained: Stock) -> None:
        self.changes.update({resource: gained[resource] - lost[resource] for resource in Resource})


def digest(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    told: list[_Summary | str] = []
    cards: dict[int, int] = {}
    flights: dict[int, _Summary] = {}
    for event in events:
        if isinstance(event, e.Revealed):
            cards, flights = dict(zip(event.seats, event.cards, strict=True)), {}
        elif isinstance(event, e.Flew):
            cards, flights = {event.seat: event.card}, {}
        elif isinstance(event, IN_FLIGHT):
            if event.seat not in flights:
                flights[event.seat] = _Summary(event.seat, cards.get(event.seat, 0))
                told.append(flights[event.seat])
            flights[event.seat].add(event)
            if isinstance(event, e.Arrived) and event.arrival == 1:
                told.append(tr("The others have until round {round}.", round=event.last_round))
        elif isinstance(event, FOR_EVERYBODY):
            told.append(narrate(pack, event, names))
    said = (item if isinstance(item, str) else _line(pack, item, names) for item in told)
    return [line for line in said if line]


def _line(pack: Pack, flight: _Summary, names: Names) -> str:
    ship = f"**{names[flight.seat]}**"
    if flight.card:
        ship += f" ({plain(pack.crew_card[flight.card].name)})"
    match flight.last_step:
        case e.Restarted():
            return tr("{ship} lost the last settler, and started again.", ship=ship)
        case e.Arrived(_, arrival):
            went = tr("{ship} **reached Orion {place}!**", ship=ship, place=ordinal(arrival))
        case e.Entered(_, position, card) | e.Rolled(_, position, card):
            place = plain(words.place(pack, card))
            went = tr("{ship} flew to step {step}, {place}.", ship=ship, step=position, place=place)
        case _:
            return ""
    changes = [words.signed(n, resource) for resource, n in flight.changes.items() if n]
    return f"{went} {' · '.join(changes)}".rstrip()
