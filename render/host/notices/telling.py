"""What a notice is worded from, and what comes of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from render.escaping import plain
from render.host.tables.scene import Scene
from render.language import Phrase
from render.screen import Button


class Telling(NamedTuple):
    scene: Scene
    who: str = ""
    """Those whom it addresses: a mention for each who is pinged, and else their name."""
    quoted: str = ""
    """The log entry, event or request that it is about, in words."""
    obstacle: str = ""
    """Why that request cannot be done."""


class Said(NamedTuple):
    words: str = ""
    """Addressed to nobody, as the news and the list of notices say it."""
    buttons: Sequence[Button] = ()
    call: str | None = None
    """To those whom it concerns, if that is not their names above the words."""


def saying(phrase: Phrase | None = None, *names: str) -> Callable[..., Said]:
    """Word a notice by one sentence. Its fields are names, for these placeholders in order."""

    def wording(to: Telling, *fields: str) -> Said:
        facts = {name: plain(field) for name, field in zip(names, fields, strict=False)}
        return Said(phrase(**facts) if phrase else "")

    return wording
