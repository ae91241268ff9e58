"""What people and servers have chosen for themselves."""

import logging
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, field

from bot.host.clocks.clock import Quiet
from bot.host.people.person import Person, Value
from bot.store.store import Store
from render.language import ENGLISH
from render.screen import BoardStyle

log = logging.getLogger(__name__)


class Away(Struct, frozen=True):
    until: float
    autopilot: bool


class Prefs(Struct, frozen=True, omit_defaults=True):
    zone: str = "UTC"
    quiet_hours: tuple[int, int] | None = None
    ping_by_dm: bool = False
    hands_by_dm: bool = True
    board: Literal["emoji", "text", "prose"] = field(default="emoji", name="style")
    reminders: int = 1
    away: Away | None = None
    chosen_language: str = ""
    discord_language: str = ENGLISH
    """As it last was. A DM that the bot starts does not say."""

    @property
    def style(self) -> BoardStyle:
        return BoardStyle(self.board)

    @property
    def language(self) -> str:
        return self.chosen_language or self.discord_language

    @property
    def quiet(self) -> Quiet | None:
        return Quiet(self.zone, *self.quiet_hours) if self.quiet_hours else None

    def away_at(self, now: float) -> Away | None:
        return self.away if self.away and self.away.until > now else None


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    minister_role: int | None = None
    moderators_only: bool = False
    channels: tuple[int, ...] = ()
    """Where tables may open. Empty allows everywhere."""
    defaults: dict[str, dict[str, Value]] = {}
    """Options of /new, by game."""
    players_role: int | None = None
    """Pinged when a lobby needs players."""
    players_called_at: float = 0
    results_channel: int | None = None
    language: str = ""
    """Of new tables. Without one, they follow the server's language in Discord."""
    welcomed_for: int = 0
    """When the bot joined, if it has since posted its welcome or found nowhere to."""

    def moderates(self, person: Person) -> bool:
        return person.manages or self.minister_role in person.roles

    def may_hold_office(self, person: Person) -> bool:
        return not self.moderators_only or self.moderates(person)


T = TypeVar("T", Prefs, ServerSettings)


def read_or_default(kind: type[T], stored: str | bytes) -> T:
    """Decode somebody's settings. Damaged ones must not stop the tables that read them."""
    try:
        return msgspec.json.decode(stored, type=kind)
    except (msgspec.MsgspecError, UnicodeError):
        log.warning("Damaged %s were read as the defaults", kind.__name__)
        return kind()


async def prefs_of(store: Store, user: int) -> Prefs:
    return read_or_default(Prefs, await store.prefs(user))


async def settings_of(store: Store, guild: int | None) -> ServerSettings:
    if guild is None:
        return ServerSettings()
    return read_or_default(ServerSettings, await store.server(guild))
