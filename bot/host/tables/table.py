"""A table as it is saved: everything about a game that is not its rules."""

from enum import StrEnum, auto
from typing import Any

from msgspec import Struct, field

from bot.host.clocks.clock import DAY, Countdown
from bot.host.people.person import Person, Value
from bot.host.people.settings import Away
from bot.store.change import MemberRow
from engine.match import Setup
from render.escaping import Names, name_key
from render.host.minister.requests import Request
from render.host.minister.requests import Terms as RequestTerms
from render.host.notices import AnyNotice
from render.host.tables.scene import Pause
from render.host.tables.story import TurnStart
from render.language import ENGLISH

COMPUTER_NAMES = ("Sprocket", "Gizmo", "Rivet", "Dynamo", "Solder", "Piston", "Widget", "Torque")


class Status(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()
    CLOSED = auto()
    """Never started, or abandoned as beyond repair."""


OPEN = (Status.LOBBY, Status.PLAYING)
STARTED = (Status.PLAYING, Status.OVER)
OPEN_OR_OVER = (*OPEN, Status.OVER)


class Mailbox(StrEnum):
    OPEN = auto()
    CLOSED = auto()
    """A DM bounced, and its owner has yet to be told."""
    TOLD = auto()


class Wait(Struct, omit_defaults=True):
    """The table waiting for one person to play one turn, or with overlap one shift."""

    turn: int
    began: float
    clock: Countdown
    timed: bool
    """Without a turn time, the clock only serves the one reminder."""
    reminders: list[float] = []
    """The seconds left at which to remind, the next one first."""
    ping_at: float | None = None
    nudge_at: float | None = None
    acted: bool = False
    away_until: float | None = None
    tip: int | None = None
    favoured: float = 0
    """The time that a Minister with a stake has added without asking."""
    excused_until: float = 0
    """Their last move, or the end of a pause or a holiday. Silence counts from then."""

    @property
    def silent_since(self) -> float:
        return max(self.began, self.excused_until)


class Holder(Struct):
    """Who had a seat before log entry `until`."""

    name: str
    user: int | None
    until: int


class Seat(Struct, omit_defaults=True):
    name: str
    user: int | None = None
    named_for: int | None = None
    """Whose name a removed seat still bears."""
    earlier: list[Holder] = []
    level: str = "steady"
    """Which computer captain plays, if there is no user."""
    prompt: int = 0
    """Only grows. A button made under an earlier number does nothing."""
    orders: dict[str, Any] = {}
    wait: Wait | None = None
    misses: int = 0
    covered_round: int | None = None
    """A round whose deadline was missed, so that the host plays the rest of it."""
    autopilot: bool = False
    away_used: float = 0
    back_from: Away | None = None
    """An absence that its owner has ended at this table alone."""
    undos: int = 0
    undoable: int | None = None
    """The prompt number after its owner's last move, if that revealed nothing."""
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
    here_at: float | None = None
    """In a lobby, when its owner last showed that they want to play."""
    notice: str = ""
    """Only in format 1: why an order stopped, in words."""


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
    expected: int | None = None
    """For a rematch, how many played the last game."""
    overlap_chosen: bool = False
    """Somebody has set `overlap`, so it no longer follows the turn time."""


class UndoPoint(Struct, omit_defaults=True):
    seat: int
    to: int
    orders: dict[str, Any]
    wait: Wait | None
    snapshot: bytes = b""
    """The game just after entry `to`, which spares a replay."""
    moves_told: int = 0


class Proposal(Struct, omit_defaults=True, kw_only=True):
    """A use of a power that awaits its proposer's confirmation, or the players' consent."""

    number: int
    power: str
    values: dict[str, Value | Person]
    terms: RequestTerms = {}
    reason: str
    by: Person
    expires: float
    confirmed: bool = True
    votes: dict[int, bool] = {}
    on_silence: bool = False
    """Its ballot said that those long absent agree unless they object."""
    summary: str = ""
    """Only in format 1: the request, in words."""

    @property
    def request(self) -> Request:
        return Request(self.by.name, self.power, self.terms, self.reason, self.summary)


class Invitation(Struct, omit_defaults=True):
    """A seat that waits for somebody's yes. In a lobby it has no number, and may be theirs."""

    seat: int
    user: int
    by: Person
    reason: str
    expires: float
    name: str = ""
    entry: int = 0


class Erased(Struct, omit_defaults=True):
    """What a table keeps of somebody who has erased their data, until its result is final."""

    digest: str
    seats: tuple[int, ...] = ()
    saw_a_hand: bool = False
    quit: bool = False
    finished_in: int | None = None


class Authority(StrEnum):
    """Whose word a pause rests on, and so whose it takes to lift it early."""

    OWN = auto()
    """A Minister with a stake, alone."""
    REWIND = auto()
    TABLE = auto()
    NEUTRAL = auto()


class MinistersPause(Struct):
    until: float
    by: Authority


class ShiftEnd(Struct):
    """The length of the log and the game as a shift ended, before anybody played the next."""

    n: int
    snapshot: bytes


class Placed(Struct):
    """A notice, and how long the log was when it was given."""

    n: int
    notice: AnyNotice


class Kept(Struct, omit_defaults=True):
    """A notice that somebody can read again."""

    user: int
    at: float
    n: int
    notice: AnyNotice
    on_panel: bool = False


class Deferred(Struct):
    """A ping that waits for the end of somebody's quiet hours."""

    user: int
    at: float
    notice: AnyNotice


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
    name: str = ""
    """What its opener or its league calls it, if anything."""
    league: int | None = None
    parent: int | None = None
    """The channel that holds its thread."""
    language: str = ENGLISH
    """Of what the channel sees."""
    decrees: str = ""
    """Names the decrees that the Minister has been offered and can still pick from."""
    own_thread: bool = False
    """The host opened its thread, so whoever can see the parent can see the table."""
    restored: int = 0
    """The latest restore of the database that it has caught up with."""
    status: Status = Status.LOBBY
    seats: list[Seat] = []
    opener: int | None = None
    minister: Person | None = None
    rematch_of: int | None = None
    lobby_expires: float | None = None
    lobby_warned: bool = False
    ready_told: bool = False
    players_called: bool = False
    """The server's role for players has been pinged for it."""
    barred: list[int] = []
    """People who were removed from its lobby, and may only come back if invited."""
    pauses: list[Pause] = field(default_factory=list, name="holds")
    paused_at: float = 0
    pause: MinistersPause | None = None
    paused_alone_at: float | None = None
    """When a Minister with a stake last paused it without asking."""
    trouble: str = ""
    """What is wrong with the channel."""
    time_limit: Countdown | None = None
    time_warned: bool = False
    time_called: bool = False
    undo: UndoPoint | None = None
    rewinds: dict[int, TurnStart] = {}
    ministry_totals: tuple[int, int] | None = None
    """Paid out and taken in. None in a game that began in format 1."""

    told: int | None = None
    """How much of the log the channel has heard. None in format 1."""
    moves_told: int = 0
    """The same for the seats' moves, which with overlap wait for the end of the shift."""
    shift_end: ShiftEnd | None = None
    """Kept until the channel has heard of it."""
    race_told: tuple[int, ...] = ()
    """The standings when the channel last heard of moves."""
    untold: list[Placed] = []
    kept: list[Kept] = []
    deferred: list[Deferred] = []
    hands_turn: int = -1
    stall_told_at: float = 0
    behind_since: float | None = None
    """Set while the host has more moves to make than one transaction should hold."""
    archive_at: float | None = None
    news: list[str] = []
    """Only in format 1: what the channel had yet to hear, in words."""

    proposals: list[Proposal] = []
    proposals_made: int = 0
    invitations: list[Invitation] = []
    dispute_expires: float | None = None
    disputer: int | None = None
    """The seat that called the Minister."""
    ended_at: float | None = None
    cut_short: bool = False
    """A ruling ended it, so its last round was not played out."""
    verdict_expires: float | None = None
    gifted: bool = False
    """The Ministry has changed the game, so it is not rated."""
    former: list[int] = []
    """People who are named in its history."""
    quitters: list[int] = []
    inspectors: list[int] = []
    """People who have seen a hand, and so may never take a seat."""
    erased: list[Erased] = []
    erased_key: str = ""

    @property
    def label(self) -> str:
        return f"{self.id:x}"

    @property
    def people(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def votes(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.confirmed]

    @property
    def unseated_minister(self) -> int | None:
        minister = self.minister
        return minister.user if minister and self.seat_of(minister.user) is None else None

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
        if user not in self.former:
            self.former.append(user)

    def members(self) -> list[MemberRow]:
        seats = {seat.user: n for n, seat in enumerate(self.seats)}
        names = dict.fromkeys(self.former, "") | self.known_names()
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
        for name in ("lobby_expires", "dispute_expires", "verdict_expires"):
            if (moment := getattr(self, name)) is not None:
                setattr(self, name, moment + lost)
        pending: list[Proposal | Invitation] = [*self.proposals, *self.invitations]
        for request in pending:
            request.expires += lost
        if self.pause:
            self.pause.until += lost
        if self.pauses:
            return
        if self.time_limit:
            self.time_limit.left += lost
        for wait in (seat.wait for seat in self.seats if seat.wait):
            wait.clock.left += lost
            wait.ping_at = wait.ping_at and wait.ping_at + lost
            wait.nudge_at = wait.nudge_at and wait.nudge_at + lost
            wait.excused_until = wait.silent_since + lost
