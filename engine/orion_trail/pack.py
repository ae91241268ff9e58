"""The shape of an Orion Trail pack: the events, the crew and the stations."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from engine.orion_trail.stock import NOTHING, Resource, Stock
from engine.pack import BasePack, Data

Name = Annotated[str, Meta(min_length=1, max_length=20)]
Title = Annotated[str, Meta(min_length=1, max_length=32)]
Flavour = Annotated[str, Meta(max_length=80)]
Price = Annotated[int, Meta(ge=1, le=9)]

SYMBOLS = ("captain", "medic", "engineer", "comm")
SYMBOL_OF = {
    "asteroids": "captain",
    "nebula": "captain",
    "sickness": "medic",
    "disease": "medic",
    "malfunction": "engineer",
    "derelict": "engineer",
    "friendly": "comm",
    "hostile": "comm",
}
"""The eight printed kinds of event, and the crew symbol that helps with each."""
COPIES = 3

# Trail cards are numbered: each event's copies, the clear cards, then the five locations.
EVENT_DECK = range(27)
INDEPENDENCE = 27
STATIONS = range(28, 31)
ORION = 31


class Result(StrEnum):
    BAD = auto()
    NEUTRAL = auto()
    GOOD = auto()


class Effect(Data, frozen=True, cache_hash=True):
    """A forced loss and a gain; or, with `pay`, the offer to trade that for the gain."""

    text: Flavour = ""
    lose: Stock = NOTHING
    pay: Stock = NOTHING
    gain: Stock = NOTHING
    steps: Annotated[int, Meta(ge=0, le=2)] = 0
    """Extra steps that the ship may fly in this move. Its speed for the rolls stays as it is."""
    stop: bool = False
    """Whether the move ends here."""


class EventCard(Data, frozen=True, cache_hash=True, dict=True):
    kind: Name
    name: Name
    bad: Effect
    neutral: Effect
    good: Effect

    @cached_property
    def symbol(self) -> str:
        return SYMBOL_OF[self.kind]

    def effect(self, result: Result) -> Effect:
        effect: Effect = getattr(self, result)
        return effect


class CrewCard(Data, frozen=True, cache_hash=True):
    number: Annotated[int, Meta(ge=1, le=99)]
    name: Name
    symbol: Name
    speed: Annotated[int, Meta(ge=1, le=4)]
    planning: Annotated[int, Meta(ge=1, le=3)]
    flavour: Flavour = ""


class Station(Data, frozen=True, cache_hash=True):
    name: Name
    fuel: Price
    supplies: Price
    settlers: Price
    flavour: Flavour = ""

    def price(self, good: Resource) -> int:
        price: int = getattr(self, good)
        return price


Space = EventCard | Station | None
"""None is a space where nothing happens: a clear card, or Orion."""


class Pack(BasePack, frozen=True, cache_hash=True):
    game: Literal["orion-trail"]
    name: Title
    start: Station
    stations: Annotated[tuple[Station, ...], Meta(min_length=3, max_length=3)]
    events: Annotated[tuple[EventCard, ...], Meta(min_length=8, max_length=8)]
    crew: Annotated[tuple[CrewCard, ...], Meta(min_length=12, max_length=12)]

    @cached_property
    def cards(self) -> tuple[Space, ...]:
        """The trail cards, by number."""
        events = [event for event in (*self.events, None) for _ in range(COPIES)]
        return (*events, self.start, *self.stations, None)

    @cached_property
    def crew_card(self) -> dict[int, CrewCard]:
        return {card.number: card for card in self.crew}
