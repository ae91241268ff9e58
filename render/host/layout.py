"""Fitting a heading, a story and a screen into one message."""

from collections.abc import Sequence

from render.fitting import clip, latest, length
from render.screen import Row, Screen
from render.wording import paragraphs

MESSAGE_LENGTH = 2000


def small(text: str) -> str:
    return "\n".join(f"-# {line.removeprefix('-# ')}" for line in text.splitlines())


def mention(user: int) -> str:
    return f"<@{user}>"


def channel_link(channel: int | None) -> str:
    return f"<#{channel}>"


def bulleted(story: Sequence[str]) -> Sequence[str]:
    """Mark where each line begins, unless an emoji or small print does."""
    if len(story) < 2:
        return story
    return [f"- {line}" if line[0].isalnum() or line[0] in "*(\u2068" else line for line in story]


def compose(head: str, story: Sequence[str], body: Screen, rows: Sequence[Row] = ()) -> Screen:
    """Put a heading and as much of a story as fits above a screen."""
    room = MESSAGE_LENGTH - length(body.text) - 2
    head = clip(head, room)
    text = paragraphs(
        head, latest(bulleted([*filter(None, story)]), room - length(head) - 2), body.text
    )
    return Screen(text, body.notes, [*body.rows, *filter(None, rows)], body.attachment)


def in_parts(told: Sequence[str], room: int) -> list[list[str]]:
    """Split lines into as few parts as fit the room, filling the last part first."""
    parts: list[list[str]] = [[]]
    size = 0
    for line in (clip(line, room) for line in reversed(told)):
        if size + length(line) > room:
            parts.insert(0, [])
            size = 0
        parts[0].insert(0, line)
        size += length(line) + 1
    return parts
