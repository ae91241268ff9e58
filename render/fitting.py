"""Fitting text into the room that a chat gives it."""

from collections.abc import Sequence

from render.language import Phrase

_EARLIER_MOVES = Phrase("-# Earlier moves are in `/log`.")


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


def latest(lines: Sequence[str], room: int, more: str | None = None) -> str:
    """Join as many of the last lines as fit in the room."""
    whole = "\n".join(lines)
    if length(whole) <= room:
        return whole
    more = _EARLIER_MOVES() if more is None else more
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
