"""A league's errands, as they are stored. A league runs one at a time, apart from messages."""

from enum import StrEnum

from bot.host.queue import Job

SIGN_UP, BALLOT = "league-notice", "league-ballot"
"""The keys under which a league's posts are remembered."""


class Topic(StrEnum):
    """What a league's post is about."""

    ROUND = "round"
    STANDINGS = "standings"
    CORRECTED = "corrected"
    CHAMPION = "champion"
    PAUSED = "paused"
    RESUMED = "resumed"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    NO_THREADS = "no_threads"
    RESTORED = "restored"
    CANCEL_ASKED = "cancel_asked"
    TABLE_STUCK = "table_stuck"
    SEATING_STUCK = "seating_stuck"
    OUT_OF_SEAT = "out_of_seat"
    OUT_OF_ROOM = "out_of_room"
    OUT_ON_AUTOPILOT = "out_on_autopilot"


OF_STANDINGS = (Topic.STANDINGS, Topic.CORRECTED, Topic.CHAMPION)
OF_BEING_OUT = (Topic.OUT_OF_SEAT, Topic.OUT_OF_ROOM, Topic.OUT_ON_AUTOPILOT)


class _OfALeague(Job, frozen=True, kw_only=True):
    league: int

    @property
    def owner(self) -> int:
        return self.league


class SeatRound(_OfALeague, frozen=True, kw_only=True, tag="seat-round"):
    """Draw the tables of the next round, if one is due."""


class AlignTable(_OfALeague, frozen=True, kw_only=True, tag="align-table"):
    """Bring one table into line with its league, opening it if need be."""

    table: int
    warn: bool = False
    """The table is to hear that it will be ended for want of players."""


class RedrawSignUp(_OfALeague, frozen=True, kw_only=True, tag="redraw-sign-up"):
    """Redraw the posts that people enter by, unless a later version will."""

    version: int


class LeaguePost(_OfALeague, frozen=True, kw_only=True, tag="post"):
    """An errand too, since a round's post waits for its threads."""

    topic: Topic
    rounds: int
    """How many of the league's rounds it covers."""
    calls: tuple[int, ...] = ()
    """The entrants to ping, by number, so that it holds nobody's id."""
    again: bool = False
    """It has been posted, and this is for those whom it could not ping."""


Errand = SeatRound | AlignTable | RedrawSignUp | LeaguePost
