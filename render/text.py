"""Small tools for wording, and for keeping people's text as text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

ZERO_WIDTH = "\u200b"
NAME_LENGTH = 32

_EMOJI = re.compile(
    "[\U0001f000-\U0001faff\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2934\u2935\u2b00-\u2bff"
    "\u203c\u2049\u2122\u2139\u24c2\u3030\u303d\u3297\u3299\ufe0f\u20e3]"
)
_MARKDOWN = re.compile(r"[\\*_~|`\[\]]|^[>#+-]")
# Mentions, timestamps, links, invites and :shortcodes: all need these to touch what follows.
_JOINTS = re.compile(r"[@<:](?=\S)|\.(?=[^\W\d])|(?<=^\d)\.|(?<=^\d\d)\.")
_ONE_SENTENCE = re.compile(r"[^.!?]*\.")


def tidy(text: str) -> str:
    """Make one line of it, without emoji (a message holds few) or invisible controls."""
    kept = (
        " " if c.isspace() else c
        for c in _EMOJI.sub("", text)
        if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split())


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Escape a person's or a pack's text, so that no ping, markdown or link gets through."""
    joints_broken = _JOINTS.sub(rf"\g<0>{ZERO_WIDTH}", tidy(text))
    return _MARKDOWN.sub(r"\\\g<0>", joints_broken)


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


def length(text: str) -> int:
    """Count UTF-16 units, the strictest reading of Discord's limits."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if len(text) * 2 <= most or length(text) <= most:
        return text
    cut = text[: most - 1]
    while length(cut) >= most:
        cut = cut[:-1]
    return cut.rstrip("\\") + "…"


def quoted(typed: str) -> str:
    """Repeat what somebody typed, briefly and as text."""
    return f"“{plain(clip(typed, 40))}”"


def latest(lines: Sequence[str], room: int, more: str = "-# Earlier moves are in `/log`.") -> str:
    """Join as many of the last lines as fit in the room."""
    whole = "\n".join(lines)
    if length(whole) <= room:
        return whole
    room -= length(more) + 1
    kept: list[str] = []
    for line in reversed(lines):
        if length(line) >= room:
            break
        room -= length(line) + 1
        kept.append(line)
    if not kept and room > 1:
        kept.append(clip(lines[-1], room))
    return "\n".join([more, *reversed(kept)]) if kept else ""


def run_on(line: str, sentence: str, name: str) -> str:
    """Add a sentence to a line, as part of the last one if both are plain deeds of this name."""
    if not line:
        return sentence
    lead = f"{name} "
    if not sentence.startswith(lead):
        return f"{line} {sentence}"
    _, found, deeds = line.rpartition(lead)
    is_subject = found and line.removesuffix(lead + deeds)[-2:] in ("", ". ", "* ")
    is_open = _ONE_SENTENCE.fullmatch(deeds) and ", then " not in deeds
    if not (is_subject and is_open):
        return f"{line} {sentence}"
    joiner = ", then" if " and " in deeds else "," if " and " in sentence.split(". ")[0] else " and"
    return f"{line[:-1]}{joiner} {sentence.removeprefix(lead)}"


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def listed(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def duration(seconds: float) -> str:
    """Say a length of time in its two largest units."""
    left = round(seconds)
    parts = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        if left >= size and not (unit == "day" and left < 2 * size):
            parts.append(count(left // size, unit))
            left %= size
    return " ".join(parts[:2]) or "0 seconds"


def timestamp(moment: float, style: str = "R") -> str:
    """Return a time that each reader sees in their own zone."""
    return f"<t:{round(moment)}:{style}>"
