"""Notices about whose turn it is, and about what was played for them."""

from typing import Any

from bot.host.notices.notice import Notice, Reach
from render.host.notices import turns as words

AUTOPILOT = "autopilot"


class Summons(Notice, frozen=True, tag="summons"):
    """The post that opens a turn or a shift, with the story so far and the board."""

    turn: int

    reach, kept, about_the_turn = Reach.STORY, False, True


class Hand(Notice, frozen=True, tag="hand"):
    """A seat's cards by DM. With `summons`, it is also the turn's ping."""

    seat: int
    cards: bool
    summons: bool
    since: int | None = None
    """Where in the log to tell what has changed from, if not from what its owner last saw."""

    reach, kept = Reach.PRIVATE, False

    def in_channel(self) -> Notice:
        return YourTurn(self.seat)


class YourTurn(Notice, frozen=True, tag="your-turn"):
    """The turn's ping, for somebody who was asleep or away when it began."""

    seat: int

    wording, reach = words.your_turn, Reach.PERSON
    kept, about_the_turn = False, True


class Reminder(Notice, frozen=True, tag="reminder"):
    seat: int
    half_done: bool = False

    wording, reach = words.reminder, Reach.PERSON
    kept, about_the_turn = False, True


class Nudged(Notice, frozen=True, tag="nudged"):
    seats: tuple[int, ...]
    by: int | None = None
    """A player's seat. The Minister's nudge is in the log, which names them."""

    wording, reach = words.nudged, Reach.STORY
    kept, about_the_turn = False, True


class StillChoosing(Notice, frozen=True, tag="still-choosing"):
    """Somebody has made a choice that all make at once. The post says who has not."""


class Reopened(Notice, frozen=True, tag="reopened"):
    seat: int

    wording = words.reopened


class Extended(Notice, frozen=True, tag="extended"):
    seats: tuple[int, ...]

    wording = words.extended


class WentAway(Notice, frozen=True, tag="went-away"):
    name: str
    until: float

    wording = words.went_away


class CameBack(Notice, frozen=True, tag="came-back"):
    name: str

    wording = words.came_back


class Missed(Notice, frozen=True, tag="missed"):
    """The reminder has warned of it, so it pings nobody."""

    round: int

    wording, reach = words.missed, Reach.PANEL


class OnAutopilot(Notice, frozen=True, tag="on-autopilot"):
    wording, reach, cause = words.on_autopilot, Reach.PERSON, AUTOPILOT


class OrderStopped(Notice, frozen=True, tag="order-stopped"):
    event: dict[str, Any]

    wording, reach = words.quoted, Reach.PANEL

    @property
    def quotes(self) -> dict[str, Any]:
        return self.event


class Happened(Notice, frozen=True, tag="happened"):
    """An event of the game that concerns a seat, such as an offer."""

    event: dict[str, Any]

    wording, reach, in_the_recap = words.happened, Reach.PRIVATE, True

    @property
    def quotes(self) -> dict[str, Any]:
        return self.event


class TimeIsShort(Notice, frozen=True, tag="time-is-short"):
    runs_out: float

    wording = words.time_is_short
