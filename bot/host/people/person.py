"""Who is asking."""

import logging
from dataclasses import dataclass

from msgspec import Struct

from render.escaping import NAME_LENGTH, tidy
from render.fitting import clip
from render.host.tables.story import NAMELESS

Value = bool | int | str

log = logging.getLogger(__name__)


def display_name(name: str) -> str:
    return clip(tidy(name), NAME_LENGTH) or NAMELESS()


class Person(Struct, frozen=True, omit_defaults=True):
    """Somebody in a server, with the rights that they have at this moment."""

    user: int
    name: str
    manages: bool = False
    """Has Manage Server or Manage Messages."""
    roles: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Caller:
    """One command or press."""

    person: Person
    interaction: int
    guild: int | None
    channel: int
    parent: int | None = None
    """The channel that holds this thread."""
    missing: tuple[str, ...] = ()
    """Permissions that the bot needs here and lacks."""
    locale: str = ""
    """Their own language in Discord, such as `es-419`."""
    server_locale: str = ""
    table: int = 0
    """Set when a form aims a command at a table, whatever the channel."""
    from_afar: bool = False
    """It came by DM or from another server. `guild` and `person` are those of the table's."""
    withheld: tuple[str, ...] = ()
    """Of all that the bot's invitation asks for, what it lacks in this channel or its parent."""

    @property
    def user(self) -> int:
        return self.person.user
