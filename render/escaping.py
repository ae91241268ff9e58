"""Keeping people's text as text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import dropwhile

from render.fitting import clip
from render.language import tr
from render.wording import listed

ZERO_WIDTH = "\u200b"
NAME_LENGTH = 32

_EMOJI = re.compile(
    "[\U0001f000-\U0001faff\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2934\u2935\u2b00-\u2bff"
    "\u203c\u2049\u2122\u2139\u24c2\u3030\u303d\u3297\u3299\ufe0f\u20e3]"
)
# Letters and symbols by category, which are drawn as a gap.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# What Unicode says to draw as nothing, beside the controls.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_JOINERS = "\u200c\u200d"
# From Arabic to Sinhala, a joiner between letters is spelling, as the Persian half-space is.
_IDLE_JOINER = re.compile(
    f"(?<![\u0620-\u0dff])[{_JOINERS}]|[{_JOINERS}]+(?![\u0620-\u0dff{_JOINERS}])"
)
_MARKDOWN = re.compile(r"[\\*_~|`\[\]]|^[>#+-]")
# Mentions, timestamps, links, invites and :shortcodes: all need these to touch what follows.
_JOINTS = re.compile(r"[@<:](?=\S)|\.(?=[^\W\d])|(?<=^\d)\.|(?<=^\d\d)\.")


def tidy(text: str) -> str:
    """Make one line of it, without emoji (a message holds few) or anything invisible."""
    kept = "".join(
        c
        for c in _BLANK.sub(" ", _IGNORABLE.sub("", _EMOJI.sub("", text)))
        if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    # An accent with no letter under it would settle on whatever is written before.
    words = ("".join(dropwhile(_is_mark, word)) for word in kept.split())
    return unicodedata.normalize("NFC", _IDLE_JOINER.sub("", " ".join(filter(None, words))))


def _is_mark(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) in ("Mn", "Me")


def name_key(name: str) -> str:
    """Return what two names share if a reader would take them for the same name."""
    return re.sub(f"[{_JOINERS}]", "", unicodedata.normalize("NFKC", tidy(name)).casefold())


def isolated(text: str) -> str:
    """Keep right-to-left text from drawing in the figures and names beside it."""
    if text.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return text
    return f"\u2068{text}\u2069"


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Escape a person's or a pack's text, so that no ping, markdown or link gets through."""
    joints_broken = _JOINTS.sub(rf"\g<0>{ZERO_WIDTH}", tidy(text))
    return isolated(_MARKDOWN.sub(r"\\\g<0>", joints_broken))


def unformatted(markdown: str) -> str:
    """Turn our own markdown back into bare text, for a label."""
    return re.sub(r"\\(.)|[*`\u200b]", lambda found: found[1] or "", markdown)


class Names:
    """The names at a table: `names[seat]` for markdown, `names.raw[seat]` for labels."""

    def __init__(self, raw: Sequence[str]) -> None:
        self.raw = raw

    def __getitem__(self, seat: int) -> str:
        return plain(self.raw[seat])

    def of(self, seats: Iterable[int]) -> str:
        return listed([self[seat] for seat in seats])


def quoted(typed: str) -> str:
    """Repeat what somebody typed, briefly and as text."""
    return tr("“{text}”", text=plain(clip(typed, 40)))
