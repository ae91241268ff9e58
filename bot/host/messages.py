"""What passes between the host and a chat."""

from collections.abc import Callable, Coroutine
from enum import Enum, StrEnum, auto
from random import Random
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from bot.host.people.person import Person
from render.forms import Form
from render.host import discord as words
from render.screen import Screen

_nonces = Random()


class Address(NamedTuple):
    """What a message's controls belong to. With a command, it is all that a press needs."""

    table: int = 0
    seat: int | None = None
    prompt: int = 0
    on_orders_page: bool = False

    def __str__(self) -> str:
        seat = "" if self.seat is None else self.seat
        return f"{self.table:x}.{seat}.{self.prompt:x}{'~' * self.on_orders_page}"

    @classmethod
    def read(cls, text: str) -> "Address":
        table, seat, prompt = text.rstrip("~").split(".")
        if len(table) > 15:
            raise ValueError(text)
        return cls(int(table, 16), int(seat) if seat else None, int(prompt, 16), text[-1] == "~")


class Message(Struct):
    screen: Screen
    address: Address = Address()
    pings: tuple[int, ...] = ()
    """The only mentions that may notify."""
    silent: bool = False
    ping_roles: tuple[int, ...] = ()
    """The only roles whose mention may notify."""


class Posted(NamedTuple):
    """Where a message is, so that its controls can be taken off later."""

    channel: int
    message: int


class Moderators(NamedTuple):
    """Who can be called when a table needs a moderator."""

    role: int | None
    """Only if the bot's mention of it would notify."""
    owner: int | None


class Subject(NamedTuple):
    """What a thread needs besides its name, if it is a forum's post."""

    game: str
    """Its title, by which a tag is chosen."""
    first_message: str


class Placing(Enum):
    PRIVATE = auto()
    """For the caller alone, in place of the private message that they pressed, if any."""
    ASIDE = auto()
    """For the caller alone, as a message of its own."""
    PUBLIC = auto()
    """For the channel, in place of the message that was pressed, if any."""


class Reply(NamedTuple):
    screen: Screen
    address: Address = Address()
    placing: Placing = Placing.PRIVATE
    keep_as: str = ""
    """If set on a public reply, `Service.posted` is told where it was shown."""
    form: Form | None = None
    """To be asked in place of the screen, which is for when it cannot be."""
    then: "Callable[[], Coroutine[Any, Any, Reply]] | None" = None
    """Gives, after a while, what is to replace a private reply that only shows progress."""


def aside(text: str) -> Reply:
    return Reply(Screen(text), placing=Placing.ASIDE)


class Letter(Struct):
    """A message that is owed, to a channel or by DM to a user."""

    nonce: str
    table: int
    message: Message
    channel: int | None = None
    user: int | None = None


def new_nonce() -> str:
    """Return an id for a letter. It must be unique, not secret, so it needs no system call."""
    return f"{_nonces.getrandbits(96):024x}"


class Undeliverable(Exception):
    """Sending again will not help. The message says what to fix."""


class Trouble(StrEnum):
    """Why a channel refuses the bot's messages."""

    GONE = "gone"
    NO_VIEW = "no-view"
    NOT_IN_THREAD = "not-in-thread"
    NO_PERMISSION = "no-permission"
    ARCHIVED = "archived"
    LOCKED = "locked"
    AUTOMOD = "automod"
    SPOILT = "spoilt"
    OTHER = "other"


_FIXES = {
    Trouble.GONE: words.GONE,
    Trouble.NO_VIEW: words.NO_VIEW,
    Trouble.NOT_IN_THREAD: words.NO_ACCESS_TO_THREAD,
    Trouble.NO_PERMISSION: words.NO_PERMISSION,
    Trouble.ARCHIVED: words.ARCHIVED,
    Trouble.LOCKED: words.LOCKED,
    Trouble.AUTOMOD: words.AUTOMOD,
    Trouble.SPOILT: words.SPOILT,
    Trouble.OTHER: words.REFUSED,
}


class Bounce(Struct, frozen=True, omit_defaults=True):
    trouble: Trouble
    code: int = 0
    """The chat's own number for it."""

    def __str__(self) -> str:
        """Say what would mend it."""
        return _FIXES[self.trouble](code=self.code)


class Bounced(Undeliverable):
    def __init__(self, bounce: Bounce) -> None:
        super().__init__(bounce)
        self.bounce = bounce


class NotNow(Undeliverable):
    """It may work later. For a DM, that says nothing about the person's settings."""


class Unreachable(Exception):
    """The chat cannot tell at the moment."""


class Chat(Protocol):
    """What the host needs of Discord, or of a terminal.

    A call can take minutes, and must never be cancelled.
    """

    async def send(self, letter: Letter) -> Posted | None:
        """Deliver, or raise Bounced or NotNow. Any other error means: try again later."""

    async def retire(self, posted: Posted) -> None:
        """Take the controls off a message, if that can be done. Never raises."""

    async def redraw(self, posted: Posted, message: Message) -> bool:
        """Replace what a message says, or return False if it cannot be. An error: try again."""

    async def rename_thread(self, thread: int, name: str) -> None:
        """Rename a thread, if the bot opened it and that can be done. Never raises."""

    async def member(self, guild: int, user: int) -> Person | None:
        """Return somebody as they are now, or None if they have left. May raise Unreachable."""

    def moderators(self, guild: int, role: int | None) -> Moderators: ...

    def server_name(self, guild: int) -> str: ...

    def invite_link(self) -> str:
        """Return the address at which the bot is added to a server."""

    def is_forum(self, channel: int) -> bool:
        """Say whether a channel holds only threads, and takes no message itself."""

    def thread_trouble(self, channel: int) -> str:
        """Say why the bot could not open a table's thread in a channel, or return ""."""

    async def add_to_thread(self, thread: int, user: int) -> None:
        """Have a thread listed for somebody, if that can be done. Never raises."""

    async def archive_thread(self, thread: int) -> None:
        """Archive a thread, if the bot opened it and that can be done. Never raises."""

    async def open_thread(self, channel: int, name: str, subject: Subject) -> int:
        """Return the new thread, or raise Undeliverable: NotNow if only waiting will help."""

    def threads_named(self, channel: int, name: str) -> list[int]:
        """Return the bot's own open threads of that name in a channel. May raise Unreachable."""

    def hides_nothing(self, guild: int, channel: int, audience: int) -> bool:
        """Say whether all who read `audience` can surely read a channel. May raise Unreachable."""

    def can_see(self, guild: int, channel: int, person: Person) -> bool:
        """Say whether somebody can read a channel or thread. When in doubt, they cannot."""

    def missing_permissions(self, guild: int, channel: int) -> list[str]: ...
