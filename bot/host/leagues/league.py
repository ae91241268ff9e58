"""A league as it is saved."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from bot.host.clocks.clock import DAY, Countdown
from bot.host.leagues.jobs import Topic
from bot.host.people.person import Value
from bot.host.tables.parts import Pause
from render.host.leagues.screens import told_apart

LONGEST_PAUSE = 7 * DAY
ENTRANTS_PAUSE = DAY
LOOKS_EVERY = DAY
MODERATORS = -1
"""Stands for the server's moderators among the entrants whom a post calls."""


class Stage(StrEnum):
    ENTRIES = "entries"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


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
    limit: Countdown = field(default_factory=lambda: Countdown(0, 0))
    """The time that it has to open in, and from then the round's time."""
    unopened: bool = False
    time_called: bool = False
    deserted_until: float = 0
    """When it is ended, unless somebody comes back."""
    stuck_told: bool = False
    unplayed: bool = False
    """It has no result, or one that no person had a hand in."""


class Round(Struct, omit_defaults=True):
    pairings: list[Pairing]
    closed: bool = False
    retry_at: float | None = None
    """When to try again for the threads that Discord refused."""
    refusal_told: bool = False

    @property
    def unfinished(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.places]

    @property
    def settles_at(self) -> float:
        return max(pairing.settles_at for pairing in self.pairings)


class PutOff(Struct):
    """A ping that waits for the end of somebody's quiet hours."""

    at: float
    entrant: int
    topic: Topic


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
    resumes_at: float = 0
    """When a moderator's pause ends by itself."""
    paused_by_entrant: bool = False
    entrants_paused_in: int | None = None
    """The last round in which an entrant paused it."""
    agree_to_cancel: list[int] | None = None
    """None unless the entrants have been asked in this round."""
    looks_at: float = 0
    """When to read the tables again, since one that is stuck or silent sends no news."""
    put_off: list[PutOff] = []
    sign_up_version: int = 0
    forum: int | None = None
    """The forum of which its channel is a post."""

    @property
    def home(self) -> int:
        """Where its tables' threads open."""
        return self.forum or self.channel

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

    def names(self) -> dict[int, str]:
        return told_apart({number: entrant.name for number, entrant in self.entrants.items()})

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for each in self.rounds for pairing in each.pairings]

    def number_of(self, user: int) -> int | None:
        return next((n for n, entrant in self.entrants.items() if entrant.user == user), None)

    @property
    def voters(self) -> set[int]:
        """Those who have been seated and are still in, so that nobody can join to swing a vote."""
        seated = {number for pairing in self.pairings for number in pairing.entrants}
        return seated.intersection(self.playing) or set(self.playing)

    def has_a_stake(self, user: int) -> bool:
        return self.stage is Stage.RUNNING and self.number_of(user) is not None

    @property
    def has_a_champion(self) -> bool:
        played = any(pairing.places and not pairing.unplayed for pairing in self.pairings)
        return self.stage is Stage.OVER and played and bool(self.playing)

    def give_back(self, downtime: float) -> None:
        """Add to every timer the downtime since the league was last saved."""
        lost, self.downtime = downtime - self.downtime, downtime
        if lost <= 0:
            return
        self.lapses_at += lost
        self.looks_at += lost
        self.resumes_at += lost
        for pairing in self.current.pairings if self.current else ():
            pairing.limit.left += 0 if self.pauses else lost
            pairing.settles_at = pairing.settles_at and pairing.settles_at + lost
            pairing.deserted_until = pairing.deserted_until and pairing.deserted_until + lost

    def next_timer(self) -> float | None:
        return min(self._timers(), default=None)

    def _timers(self) -> Iterator[float]:
        yield from (ping.at for ping in self.put_off)
        if self.stage is Stage.ENTRIES:
            yield self.lapses_at
        if self.stage is not Stage.RUNNING or Pause.SERVER in self.pauses:
            return
        yield self.resumes_at if self.pauses else self.looks_at
        if self.pauses or not (current := self.current):
            return
        if not current.unfinished:
            yield current.settles_at
        elif current.retry_at:
            yield current.retry_at
        for pairing in (pairing for pairing in current.unfinished if not pairing.time_called):
            yield pairing.limit.reaches()
            if pairing.deserted_until:
                yield pairing.deserted_until
