"""A seat as it is saved, with its holder's clock."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from bot.host.clocks.clock import Countdown
from bot.host.people.settings import Away


class Mailbox(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    """A DM bounced, and its owner has yet to be told."""
    TOLD = "told"


class StartNow(StrEnum):
    """What somebody in a lobby says to starting at once, with computers in the empty seats."""

    UNASKED = "unasked"
    ASKED = "asked"
    YES = "yes"
    NO = "no"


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
    hand_round: int | None = None
    """The last shift or round that has had its chance of one."""
    hand_at: int | None = None
    """How long the log was then."""
    mailbox: Mailbox = Mailbox.OPEN
    tips_left: int = 0
    disputes: int = 0
    merits: int = 0
    demerits: int = 0
    here_at: float | None = None
    """In a lobby, when its owner last showed that they want to play."""
    start_now: StartNow = StartNow.UNASKED
