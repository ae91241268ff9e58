"""What a player has missed: the end of it above their panel, and all of it a press away."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from render.escaping import unformatted
from render.fitting import clip
from render.host import buttons, controls
from render.host.layout import bulleted, small
from render.language import tr, trn
from render.screen import Button, Note, Screen
from render.wording import lines

LINES, LINE = 6, 34
"""What a phone can show above a decision: so many lines of so many letters."""
LINES_BESIDE_A_BOX = 2
LONG = 3 * LINES
"""The last few lines of so long a recap say little, and its panel has the absence to explain."""
PAGE_LINES, PAGE_WORDS = 22, 83
LONGEST_LINE = 1200


class Brief(NamedTuple):
    lines: Sequence[str] = ()
    buttons: list[Button] = []  # noqa: RUF012


def _height(line: str) -> int:
    return len(wrap(unformatted(line), LINE))


def too_many(told: Sequence[str], room: int = LINES) -> int:
    """Return how many of the first lines do not fit. The count of them takes a line too."""
    heights = [*map(_height, told)]
    left_out, height = 0, sum(heights)
    room = 0 if height > LONG else room
    while height > room and left_out < len(told) - 1:
        height -= heights[left_out]
        left_out += 1
    return left_out if left_out > 1 else 0


def shortened(told: Sequence[str], left_out: int, since: int) -> Brief:
    count = trn("**Catch up** shows {n} more.", "**Catch up** shows {n} more.", left_out)
    return Brief([small(count), *told[left_out:]], [controls.CatchUp(since).button(tr("Catch up"))])


def _pages(told: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for line in (clip(line, LONGEST_LINE) for line in bulleted(told)):
        page = [*pages[-1], line]
        words = sum(len(each.removeprefix("- ").split()) for each in page)
        if pages[-1] and (sum(map(_height, page)) > PAGE_LINES or words > PAGE_WORDS):
            pages.append([])
        pages[-1].append(line)
    return pages


def catch_up(told: Sequence[str], at: controls.CatchUp) -> Screen:
    parts = _pages(told)
    part = min(max(at.part, 1), len(parts))
    turners = buttons.pager(
        controls.CatchUp(at.since, part - 1) if part > 1 else None,
        controls.CatchUp(at.since, part + 1) if part < len(parts) else None,
    )
    note = Note(tr("Since you last looked"), lines(*parts[part - 1]) or tr("Nothing yet."))
    return Screen(notes=[note], rows=[[*turners, buttons.back()]])
