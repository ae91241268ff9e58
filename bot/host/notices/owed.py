"""What the outbox stores: who is owed which notice. It is worded when it is sent."""

from msgspec import Struct, field

from bot.host.messages import Address, new_nonce
from bot.host.tables.table import Placed, ShiftEnd
from render.host.leagues.commands import Topic
from render.host.notices import AnyNotice


class Span(Struct, frozen=True, omit_defaults=True):
    """A stretch of the log to tell, with the notices that were given along it."""

    start: int
    stop: int
    moves_from: int | None
    """None leaves out the seats' moves."""
    notices: list[Placed] = []
    shift_end: ShiftEnd | None = None
    """Where the moves stop, and the board that they led to, if the next shift has begun."""
    new_leader: int | None = None


class Owed(Struct, frozen=True, omit_defaults=True, kw_only=True, tag=True):
    nonce: str = field(default_factory=new_nonce)
    address: Address
    notice: AnyNotice
    channel: int | None = None
    user: int | None = None
    """Set for a DM."""
    addressees: tuple[int, ...] = ()
    pings: tuple[int, ...] = ()
    role: int | None = None
    silent: bool = False
    story: Span | None = None
    or_in_channel: bool = False
    """If the DM bounces, its owner is called in the channel."""

    @property
    def table(self) -> int:
        return self.address.table


class Retirement(Struct, frozen=True, kw_only=True, tag=True):
    """A matter is settled, so the buttons for it come off every message that has them."""

    nonce: str = field(default_factory=new_nonce)
    table: int
    channel: int | None
    matter: str
    user: None = None


class Report(Struct, frozen=True, kw_only=True, tag=True):
    """A table's result, for the server's results channel."""

    nonce: str = field(default_factory=new_nonce)
    table: int
    channel: int
    overruled: bool
    user: None = None


class _OfALeague(Struct, frozen=True, kw_only=True, tag=True):
    """Each league has a queue of its own, so that its errands hold up no channel's messages."""

    nonce: str = field(default_factory=new_nonce)
    league: int

    @property
    def table(self) -> int:
        return self.league


class LeaguePost(_OfALeague, frozen=True, kw_only=True):
    topic: Topic
    rounds: int
    """How many of the league's rounds it covers."""
    calls: tuple[int, ...] = ()
    """The entrants to ping, by number, so that it holds nobody's id."""
    again: bool = False
    """It has been posted, and this is for those whom it could not ping."""


class Errand(_OfALeague, frozen=True, kw_only=True):
    """Bring one table into line with its league, opening it if need be, or else seat a round."""

    pairing: int | None = None
    warn: bool = False
    """The table is to hear that it will be ended for want of players."""
    notice: int = 0
    """If set, all that it does is to redraw the league's notice, unless a later version will."""


CommunityItem = Report | LeaguePost | Errand
