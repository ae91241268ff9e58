"""A league as it is saved."""

from enum import StrEnum, auto
from typing import Any

from msgspec import Struct

from bot.host.clocks.clock import Countdown
from bot.host.people import Value
from render.host.scene import Pause


class Stage(StrEnum):
    ENTRIES = auto()
    RUNNING = auto()
    OVER = auto()
    CANCELLED = auto()


class Entrant(Struct, omit_defaults=True):
    user: int | None
    """None, with no name, once they have erased their data."""
    name: str
    out: bool = False
    """They are not seated again unless they join again."""


class Pairing(Struct, omit_defaults=True):
    """One table of a round. Its id is chosen before it opens, so it can only open once."""

    table: int
    entrants: list[int]
    """By seat. Computers fill any further seats that the game needs."""
    forfeits: list[int] = []
    """The entrants who gave up their seats."""
    places: list[int] = []
    """By seat, once the game is over."""
    settles_at: float = 0
    """Until when a verdict is waited for."""
    lost_threads: list[int] = []


class Round(Struct, omit_defaults=True):
    pairings: list[Pairing]
    limit: Countdown
    time_called: bool = False
    closed: bool = False
    retry_at: float | None = None
    """When to try again for the threads that Discord refused."""
    refusal_told: bool = False


class Settings(Struct, frozen=True):
    """What every table of a league is opened with."""

    chosen: dict[str, Value]
    """The options as they were given, which the next change is made to."""
    pack: str
    options: dict[str, Any]
    turn_time: int
    round_time: int


class League(Struct, omit_defaults=True):
    id: int
    guild: int
    channel: int
    name: str
    game: str
    length: int
    """How many rounds it is to have."""
    settings: Settings
    language: str
    opened_at: float
    lapses_at: float
    downtime: float
    restored: int
    stage: Stage = Stage.ENTRIES
    entrants: dict[int, Entrant] = {}
    """By a number of their own, which outlives an erasure."""
    entries_made: int = 0
    rounds: list[Round] = []
    pauses: list[Pause] = []
    started_by: int = 0
    """The interaction that started it, which is mixed into every table's dice."""

    @property
    def label(self) -> str:
        return f"{self.id:x}"

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.ENTRIES, Stage.RUNNING)

    @property
    def current(self) -> Round | None:
        """The round that is being played, if one is."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def takes_entries(self) -> bool:
        return self.is_open and len(self.rounds) < self.length

    @property
    def playing(self) -> list[int]:
        return [number for number, entrant in self.entrants.items() if not entrant.out]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for each in self.rounds for pairing in each.pairings]

    def number_of(self, user: int) -> int | None:
        return next((n for n, entrant in self.entrants.items() if entrant.user == user), None)

    def give_back(self, downtime: float) -> None:
        """Add to every timer the downtime since the league was last saved."""
        lost, self.downtime = downtime - self.downtime, downtime
        if lost <= 0:
            return
        self.lapses_at += lost
        if current := self.current:
            current.limit.left += 0 if self.pauses else lost
            for pairing in current.pairings:
                pairing.settles_at = pairing.settles_at and pairing.settles_at + lost

    def next_timer(self) -> float | None:
        if self.stage is Stage.ENTRIES:
            return self.lapses_at
        if self.stage is not Stage.RUNNING or self.pauses or not (current := self.current):
            return None
        if all(pairing.places for pairing in current.pairings):
            return max(pairing.settles_at for pairing in current.pairings)
        limit = None if current.time_called else current.limit.reaches()
        return min(filter(None, (limit, current.retry_at)), default=None)
