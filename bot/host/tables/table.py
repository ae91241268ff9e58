"""A table as it is saved: everything about a game that is not its rules."""

from enum import StrEnum, auto
from typing import Any

from msgspec import Struct

from bot.host.clocks.clock import DAY, Countdown, Quiet
from bot.host.people import Person, Value
from bot.store.change import MemberRow
from engine.match import Setup

COMPUTER_NAMES = ("Sprocket", "Gizmo", "Rivet", "Dynamo", "Solder", "Piston", "Widget", "Torque")


class Status(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()
    CLOSED = auto()
    """Never started, or abandoned as beyond repair."""


class Hold(StrEnum):
    """Why a table is paused. Its clocks stand still until every hold is lifted."""

    MINISTER = auto()
    DISPUTE = auto()
    ABSENT = auto()
    CHANNEL = auto()
    SERVER = auto()


class Mailbox(StrEnum):
    OPEN = auto()
    CLOSED = auto()
    """A DM bounced, and its owner has yet to be told."""
    TOLD = auto()


class Wait(Struct, omit_defaults=True):
    """The table waiting for one person to play one turn."""

    turn: int
    began: float
    clock: Countdown
    timed: bool
    """Without a turn time, the clock only serves the one reminder."""
    reminders: list[float] = []
    """The seconds left at which to remind, the next one first."""
    quiet: Quiet | None = None
    ping_at: float | None = None
    nudge_at: float | None = None
    acted: bool = False
    away_until: float | None = None
    tip: int | None = None


class Seat(Struct, omit_defaults=True):
    name: str
    user: int | None = None
    named_for: int | None = None
    """Whose name a removed seat still bears."""
    level: str = "steady"
    """Which computer captain plays, if there is no user."""
    prompt: int = 0
    """Only grows. A button made under an earlier number does nothing."""
    orders: dict[str, Any] = {}
    notice: str = ""
    """Why an order stopped, until its owner has read it."""
    wait: Wait | None = None
    misses: int = 0
    autopilot: bool = False
    away_used: float = 0
    seen: int = 0
    """How much of the log its owner has been shown."""
    hand_sent: int = 0
    hand_prompt: int | None = None
    """The prompt number on the buttons of the last hand sent by DM."""
    mailbox: Mailbox = Mailbox.OPEN
    tips_left: int = 0
    disputes: int = 0
    merits: int = 0
    demerits: int = 0


class Terms(Struct, omit_defaults=True):
    """What the lobby settles besides the game's own options."""

    turn_time: int = DAY
    """0 for no clock."""
    about_a_week: bool = False
    """Fits the turn time to the number of players, until the start."""
    seats: int | None = None
    computers: list[str] = []
    """The levels of those that it started with, for a rematch."""
    guided: bool = False


class UndoPoint(Struct):
    seat: int
    to: int
    orders: dict[str, Any]
    wait: Wait | None


class Proposal(Struct, omit_defaults=True):
    """A use of a power that awaits its proposer's confirmation, or the players' consent."""

    number: int
    power: str
    values: dict[str, Value | Person]
    reason: str
    summary: str
    by: Person
    expires: float
    confirmed: bool = True
    votes: dict[int, bool] = {}


class Invitation(Struct):
    seat: int
    user: int
    by: Person
    reason: str
    expires: float


class Table(Struct, omit_defaults=True):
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
    status: Status = Status.LOBBY
    seats: list[Seat] = []
    opener: int | None = None
    minister: Person | None = None
    lobby_expires: float | None = None
    lobby_warned: bool = False
    holds: list[Hold] = []
    trouble: str = ""
    """What is wrong with the channel."""
    time_limit: Countdown | None = None
    time_warned: bool = False
    time_called: bool = False
    news: list[str] = []
    news_turn: int = -1
    hands_turn: int = -1
    undo: UndoPoint | None = None
    proposals: list[Proposal] = []
    proposals_made: int = 0
    invitations: list[Invitation] = []
    dispute_expires: float | None = None
    ended_at: float | None = None
    verdict_expires: float | None = None
    gifted: bool = False
    """The Ministry has changed the game, so it is not rated."""
    former: list[int] = []
    """People who are named in its history."""
    quitters: list[int] = []
    inspectors: list[int] = []
    """People who have seen a hand, and so may never take a seat."""

    @property
    def label(self) -> str:
        return f"{self.id:x}"

    @property
    def people(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user == user), None)

    def is_minister(self, user: int) -> bool:
        return self.minister is not None and self.minister.user == user

    def remember(self, user: int) -> None:
        if user not in self.former:
            self.former.append(user)

    def roll_call(self) -> object:
        """Return something cheap that differs whenever `members` does."""
        return [(seat.user, seat.name) for seat in self.seats], self.minister, tuple(self.former)

    def members(self) -> list[MemberRow]:
        rows = {user: MemberRow(user, "", None, False) for user in self.former}
        if minister := self.minister:
            rows[minister.user] = MemberRow(minister.user, minister.name, None, True)
        for n, seat in enumerate(self.seats):
            if seat.user is not None:
                rows[seat.user] = MemberRow(seat.user, seat.name, n, self.is_minister(seat.user))
        return list(rows.values())

    def unique_name(self, name: str) -> str:
        taken = {seat.name for seat in self.seats}
        tries = (name if n == 1 else f"{name[:30]} {n}" for n in range(1, len(taken) + 2))
        return next(candidate for candidate in tries if candidate not in taken)

    def computer_name(self) -> str:
        taken = {seat.name for seat in self.seats}
        names = [f"{name} (bot)" for name in COMPUTER_NAMES]
        return self.unique_name(next((name for name in names if name not in taken), names[0]))

    def give_back(self, downtime: float) -> None:
        """Add to every timer the downtime since the table was last saved."""
        lost, self.downtime = downtime - self.downtime, downtime
        if lost <= 0:
            return
        for field in ("lobby_expires", "dispute_expires", "verdict_expires"):
            if (moment := getattr(self, field)) is not None:
                setattr(self, field, moment + lost)
        pending: list[Proposal | Invitation] = [*self.proposals, *self.invitations]
        for request in pending:
            request.expires += lost
        if self.holds:
            return
        if self.time_limit:
            self.time_limit.left += lost
        for wait in (seat.wait for seat in self.seats if seat.wait):
            wait.clock.left += lost
            wait.ping_at = wait.ping_at and wait.ping_at + lost
            wait.nudge_at = wait.nudge_at and wait.nudge_at + lost
