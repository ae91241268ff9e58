"""A table as it is saved: everything about a game that is not its rules."""

from enum import StrEnum

from msgspec import Struct, field

from bot.host.people.person import Person
from bot.host.tables.parts import (
    Dispute,
    Ending,
    Invitation,
    Lobby,
    MinistersPause,
    Ministry,
    Pause,
    Paused,
    Proposal,
    Stakes,
    Terms,
    Thread,
    TimeLimit,
    Told,
    UndoPoint,
)
from bot.host.tables.seat import Seat
from bot.store.change import MemberRow
from engine.match import Setup
from render.escaping import Names, name_key
from render.language import ENGLISH

COMPUTER_NAMES = ("Sprocket", "Gizmo", "Rivet", "Dynamo", "Solder", "Piston", "Widget", "Torque")


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    CLOSED = "closed"
    """Never started, or abandoned as beyond repair."""


OPEN = (Status.LOBBY, Status.PLAYING)
STARTED = (Status.PLAYING, Status.OVER)
OPEN_OR_OVER = (*OPEN, Status.OVER)


class Table(Struct, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    guild: int | None
    channel: int | None
    """None for a guided game, which lives on its player's panel."""
    opened_at: float
    pack: str
    setup: Setup
    terms: Terms
    downtime: float
    """How much of the bot's total downtime has been given back."""
    name: str = ""
    """What its opener or its league calls it, if anything."""
    league: int | None = None
    language: str = ENGLISH
    """Of what the channel sees."""
    restored: int = 0
    """The latest restore of the database that it has caught up with."""
    status: Status = Status.LOBBY
    seats: list[Seat] = []
    invitations: list[Invitation] = []
    opener: int | None = None
    minister: Person | None = None
    pauses: list[Pause] = []
    undo: UndoPoint | None = None
    behind_since: float | None = None
    """Set while the host has more moves to make than one transaction should hold."""
    time_limit: TimeLimit | None = None
    thread: Thread = field(default_factory=Thread)
    lobby: Lobby = field(default_factory=Lobby)
    paused: Paused = field(default_factory=Paused)
    ministry: Ministry = field(default_factory=Ministry)
    told: Told = field(default_factory=Told)
    ending: Ending = field(default_factory=Ending)
    stakes: Stakes = field(default_factory=Stakes)

    @property
    def label(self) -> str:
        return f"{self.id:x}"

    @property
    def seen_from(self) -> int | None:
        """The channel whose readers can see it. A thread that the host opened is public."""
        return (self.thread.own and self.thread.parent) or self.channel

    @property
    def people(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def votes(self) -> list[Proposal]:
        return [proposal for proposal in self.ministry.proposals if proposal.confirmed]

    @property
    def unseated_minister(self) -> int | None:
        minister = self.minister
        return minister.user if minister and self.seat_of(minister.user) is None else None

    @property
    def starter(self) -> int | None:
        """Whose part it is to press Start."""
        return self.opener or (self.minister.user if self.minister else None)

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user == user), None)

    def is_minister(self, user: int) -> bool:
        return self.minister is not None and self.minister.user == user

    def names_at(self, entry: int) -> Names:
        """Return who held each seat when an entry was made."""
        return Names(
            [next((h.name for h in s.earlier if entry < h.until), s.name) for s in self.seats]
        )

    def known_names(self) -> dict[int, str]:
        known = {h.user: h.name for s in self.seats for h in s.earlier if h.user is not None}
        known |= {invitation.user: invitation.name for invitation in self.invitations}
        known |= {self.minister.user: self.minister.name} if self.minister else {}
        return known | {seat.user: seat.name for seat in self.seats if seat.user is not None}

    def remember(self, user: int) -> None:
        if user not in self.stakes.former:
            self.stakes.former.append(user)

    def members(self) -> list[MemberRow]:
        seats = {seat.user: n for n, seat in enumerate(self.seats)}
        names = dict.fromkeys(self.stakes.former, "") | self.known_names()
        return [
            MemberRow(user, name, seats.get(user), self.is_minister(user))
            for user, name in names.items()
        ]

    def unique_name(self, name: str, but: Seat | None = None) -> str:
        taken = {name_key(seat.name) for seat in self.seats if seat is not but}
        tries = (name if n == 1 else f"{name[:30]} {n}" for n in range(1, len(taken) + 2))
        return next(candidate for candidate in tries if name_key(candidate) not in taken)

    def computer_name(self) -> str:
        taken = {seat.name for seat in self.seats}
        names = [f"{name} (bot)" for name in COMPUTER_NAMES]
        return self.unique_name(next((name for name in names if name not in taken), names[0]))

    def give_back(self, downtime: float) -> None:
        """Add to every timer the downtime since the table was last saved."""
        lost, self.downtime = downtime - self.downtime, downtime
        if lost <= 0:
            return
        ministry, lobby, ending = self.ministry, self.lobby, self.ending
        lobby.expires = lobby.expires and lobby.expires + lost
        ending.verdict_expires = ending.verdict_expires and ending.verdict_expires + lost
        expiring: list[Proposal | Invitation | Dispute | MinistersPause | None]
        expiring = [*ministry.proposals, *self.invitations, ministry.dispute]
        for each in filter(None, [*expiring, self.paused.by_ministry]):
            each.expires += lost
        if self.pauses:
            return
        if self.time_limit:
            self.time_limit.clock.left += lost
        for wait in (seat.wait for seat in self.seats if seat.wait):
            wait.clock.left += lost
            wait.ping_at = wait.ping_at and wait.ping_at + lost
            wait.nudge_at = wait.nudge_at and wait.nudge_at + lost
            wait.excused_until = wait.silent_since + lost
