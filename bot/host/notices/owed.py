"""What the outbox stores: who is owed which notice. It is worded when it is sent."""

from collections.abc import Hashable

from msgspec import Struct

from bot.host.messages import Address, Posted
from bot.host.notices.kinds import AnyNotice
from bot.host.queue import Job
from bot.host.tables.parts import Placed, ShiftEnd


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


class Owed(Job, frozen=True, kw_only=True, tag="message"):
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
    def owner(self) -> int:
        return self.address.table

    @property
    def lane(self) -> Hashable:
        return self.channel, self.user


class Retirement(Job, frozen=True, kw_only=True, tag="retirement"):
    """A matter is settled, so the buttons for it come off every message that has them."""

    table: int
    channel: int | None
    matter: str

    @property
    def owner(self) -> int:
        return self.table

    @property
    def lane(self) -> Hashable:
        return self.channel, None


class Edit(Job, frozen=True, kw_only=True, tag="edit"):
    """A change to a post. Edits are rationed, so they queue apart from the channel's messages."""

    table: int
    post: Posted
    redraw: Owed | None = None
    """Without it, the post only loses its controls."""

    @property
    def owner(self) -> int:
        return self.table

    @property
    def lane(self) -> Hashable:
        return self.post.channel


Delivery = Owed | Retirement | Edit
