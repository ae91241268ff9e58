"""What every notice has. Notices are stored, so their names and fields never change."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct

from engine.notation import kebab
from render.host.tables.scene import Scene
from render.screen import Button


class Reach(Enum):
    NEWS = auto()
    """A line in the channel's next post, which goes at once."""
    CHANNEL = auto()
    """A post of its own."""
    PERSON = auto()
    """For those whom it concerns, where they like to be pinged."""
    PRIVATE = auto()
    """By DM. The channel may only learn that there is something to read."""
    PANEL = auto()
    """Notifies nobody, and waits on the panel."""
    IN_PLACE = auto()
    """Notifies nobody, and redraws the post about its matter. Failing that, it is posted."""


@dataclass(frozen=True)
class Telling:
    """What a notice is worded from."""

    scene: Scene
    who: str = ""
    """Those whom it addresses: a mention for each who is pinged, and else their name."""
    quoted: str = ""
    """The log entry or the event that it is about, in words."""


class Notice(Struct, frozen=True, tag=kebab, omit_defaults=True):
    reach: ClassVar[Reach] = Reach.NEWS
    kept: ClassVar[bool] = True
    """Whether those whom it concerns can read it again later."""
    about_the_turn: ClassVar[bool] = False
    """Whether the turn's own ping takes its place, for somebody who is asleep or away."""
    brings_news: ClassVar[bool] = False
    """Whether its post also tells what the channel has yet to hear."""
    names_people: ClassVar[bool] = False
    """Whether it holds a name, and so must go when somebody erases their data."""

    @property
    def about(self) -> int | None:
        """The log entry that `Telling.quoted` must tell."""
        return None

    @property
    def matter(self) -> str:
        """What its buttons settle. They are taken off once it is settled."""
        return ""

    def words(self, telling: Telling) -> str:
        """Say it without addressing anybody, as the news and the list of notices do."""
        return ""

    def call(self, telling: Telling) -> str:
        """Say it to those whom it concerns."""
        return "\n".join(filter(None, [telling.who, self.words(telling)]))

    def buttons(self) -> list[Button]:
        return []
