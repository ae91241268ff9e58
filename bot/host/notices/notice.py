"""What every notice has. Notices are stored, so their tags and fields never change."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from render.host.notices import turns
from render.host.notices.telling import Said, Telling, saying

Terms = dict[str, bool | int | str]


class Reach(Enum):
    """Who hears a notice, and how. Those whom it concerns are pinged, unless this says not."""

    NEWS = auto()
    """The channel, as a line in its next post, which goes at once."""
    POST = auto()
    """The channel, in a post of its own."""
    STORY = auto()
    """The same, with all that the channel has yet to hear."""
    PARENT = auto()
    """The channel that holds the table's own thread, since a role pinged in one is added to it."""
    OLD_CHANNEL = auto()
    """The channel that the table has just left."""
    IN_PLACE = auto()
    """Pings nobody, and redraws the post about its matter. Failing that, it is posted."""
    PERSON = auto()
    """Each whom it concerns, where they like to be pinged."""
    PRIVATE = auto()
    """The same, by DM. The channel may only learn that there is something to read."""
    DM = auto()
    """The same, only by DM and however long that takes, since there is no channel."""
    PANEL = auto()
    """Pings nobody, and waits on the panel."""


class Request(Struct, frozen=True, omit_defaults=True):
    """What a vote asks. `terms` are as they were understood, so nobody agrees to half a name."""

    by: str
    power: str
    terms: Terms = {}
    reason: str = ""


class Notice(Struct, frozen=True, omit_defaults=True):
    wording: ClassVar[Callable[..., Said]] = saying()
    """Takes a Telling and then each field. One that is a whole screen is drawn in letters.py."""
    reach: ClassVar[Reach] = Reach.NEWS
    kept: ClassVar[bool] = True
    """Whether those whom it concerns can read it again later."""
    about_the_turn: ClassVar[bool] = False
    """Whether the turn's own ping takes its place, for somebody who is asleep or away."""
    in_the_recap: ClassVar[bool] = False
    """Whether the panel tells a player the same, so that a late ping would be old news."""

    def said(self, telling: Telling) -> Said:
        return type(self).wording(telling, *astuple(self))

    @property
    def quotes(self) -> int | dict[str, Any] | Request | None:
        """The log entry, event or request that `Telling.quoted` must tell."""
        return None

    @property
    def matter(self) -> str:
        """What its buttons settle. They are taken off once it is settled."""
        return ""

    @property
    def cause(self) -> str:
        """What must still be so, for a ping that quiet hours held back to be worth making."""
        return self.matter

    @property
    def names_people(self) -> bool:
        """Whether it may hold a name, and so must go when somebody erases their data."""
        return any(isinstance(value, Request) or type(value) is str for value in astuple(self))

    def in_channel(self) -> "Notice":
        """Return what to say in the channel, to somebody who takes no DM."""
        return OnYourPanel() if self.reach is Reach.PRIVATE else self


class OnYourPanel(Notice, frozen=True, tag="on-your-panel"):
    wording, reach, kept = turns.on_your_panel, Reach.PERSON, False
