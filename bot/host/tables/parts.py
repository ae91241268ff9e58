"""The parts of a saved table, each of which one feature owns."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from bot.host.clocks.clock import DAY, Countdown
from bot.host.messages import Bounce
from bot.host.notices.kinds import AnyNotice
from bot.host.notices.notice import Request
from bot.host.notices.notice import Terms as RequestTerms
from bot.host.people.person import Person, Value
from bot.host.tables.seat import Wait


class Pause(StrEnum):
    """Why a table is paused. Its clocks stand still until every pause is lifted."""

    MINISTER = "minister"
    DISPUTE = "dispute"
    ABSENT = "absent"
    CHANNEL = "channel"
    SERVER = "server"
    LEAGUE = "league"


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
    pack: str = ""
    """The name of the one that was asked for, to go back to after a preset has brought its own."""
    suggestions: bool | None = True
    """None until the start, where they are left to the number of people."""
    suggestions_chosen: bool = False
    """Somebody has set them, so a rematch keeps them as they are."""


class UndoPoint(Struct, omit_defaults=True):
    seat: int
    to: int
    orders: dict[str, Any]
    wait: Wait | None
    snapshot: bytes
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
    lifts: Pause | None = None
    """The pause that it would end, and so is dropped with."""

    @property
    def request(self) -> Request:
        return Request(self.by.name, self.power, self.terms, self.reason)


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

    OWN = "own"
    """A Minister with a stake, alone."""
    REWIND = "rewind"
    TABLE = "table"
    NEUTRAL = "neutral"


class MinistersPause(Struct):
    expires: float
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
    n: int | None = None
    """How long the log was when the notice was given."""


class TurnStart(Struct, frozen=True):
    """Somewhere to rewind to: its first entry, and whose turn it is, if one seat's."""

    entry: int
    round: int
    seat: int | None


class Thread(Struct, omit_defaults=True):
    parent: int | None = None
    """The channel that holds it, if the table's channel is a thread."""
    own: bool = False
    """The host opened it, so whoever can see the parent can see the table."""
    archive_at: float | None = None
    calls_in: int | None = None
    """The post where players are called for, if the parent is a forum and so takes no message."""


class Lobby(Struct, omit_defaults=True):
    expires: float | None = None
    warned: bool = False
    ready_told: bool = False
    players_called: bool = False
    """The server's role for players has been pinged for it."""
    barred: list[int] = []
    """People who were removed from it, and may only come back if invited."""
    rematch_of: int | None = None


class Paused(Struct, omit_defaults=True):
    since: float = 0
    by_ministry: MinistersPause | None = None
    alone_at: float | None = None
    """When a Minister with a stake last paused it without asking."""
    bounce: Bounce | None = None
    """What is wrong with the channel."""


class TimeLimit(Struct, omit_defaults=True):
    clock: Countdown
    warned: bool = False
    called: bool = False


class Dispute(Struct):
    expires: float
    seat: int | None


class Ministry(Struct, omit_defaults=True):
    decrees: str = ""
    """Names the decrees that the Minister has been offered and can still pick from."""
    briefed: int = 0
    """The number of their last briefing."""
    proposals: list[Proposal] = []
    proposals_made: int = 0
    dispute: Dispute | None = None
    rewinds: dict[int, TurnStart] = {}
    gifted: bool = False
    """It has changed the game, which is therefore not rated."""


class Told(Struct, omit_defaults=True):
    """What the channel and the players have heard, and have yet to."""

    log: int = 0
    """How much of the log the channel has heard."""
    moves: int = 0
    """The same for the seats' moves, which with overlap wait for the end of the shift."""
    shift_end: ShiftEnd | None = None
    """Kept until the channel has heard of it."""
    race: tuple[int, ...] = ()
    """The standings when the channel last heard of moves."""
    untold: list[Placed] = []
    kept: list[Kept] = []
    deferred: list[Deferred] = []
    nudged_in: int | None = None
    """The last shift or round in which a player nudged the others."""
    stall_at: float = 0


class Ending(Struct, omit_defaults=True):
    at: float | None = None
    cut_short: bool = False
    """A ruling ended it, so its last round was not played out."""
    verdict_expires: float | None = None


class Stakes(Struct, omit_defaults=True):
    former: list[int] = []
    """People who are named in its history."""
    quitters: list[int] = []
    inspectors: list[int] = []
    """People who have seen a hand, and so may never take a seat."""
    erased: list[Erased] = []
    erased_key: str = ""
