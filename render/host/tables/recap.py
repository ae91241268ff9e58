"""What a player has missed: the end of it above their panel, and all of it a press away."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from render.escaping import unformatted
from render.host import buttons, controls
from render.host.layout import bulleted, in_parts, small
from render.language import tr, trn
from render.screen import Button, Note, Screen
from render.wording import lines

LINES, LINE = 6, 34
"""What a phone can show above a decision: so many lines of so many letters."""
PART_LENGTH = 1200


class Brief(NamedTuple):
    lines: Sequence[str] = ()
    buttons: list[Button] = []  # noqa: RUF012


def too_many(told: Sequence[str]) -> int:
    """Return how many of the first lines do not fit. The count of them takes a line too."""
    heights = [len(wrap(unformatted(line), LINE)) for line in told]
    left_out, height = 0, sum(heights)
    while height > LINES and left_out < len(told) - 1:
        height -= heights[left_out]
        left_out += 1
    return left_out if left_out > 1 else 0


def shortened(told: Sequence[str], left_out: int, since: int) -> Brief:
    count = trn(
        "{n} earlier thing is under Catch up.", "{n} earlier things are under Catch up.", left_out
    )
    return Brief([small(count), *told[left_out:]], [controls.CatchUp(since).button(tr("Catch up"))])


def catch_up(told: Sequence[str], at: controls.CatchUp) -> Screen:
    # It opens on the first part, so that is the one to fill.
    parts = [part[::-1] for part in in_parts(bulleted(told)[::-1], PART_LENGTH)][::-1]
    part = min(max(at.part, 1), len(parts))
    turners = buttons.pager(
        controls.CatchUp(at.since, part - 1) if part > 1 else None,
        controls.CatchUp(at.since, part + 1) if part < len(parts) else None,
    )
    note = Note(tr("Since you last looked"), lines(*parts[part - 1]) or tr("Nothing yet."))
    return Screen(notes=[note], rows=[[*turners, buttons.back()]])
