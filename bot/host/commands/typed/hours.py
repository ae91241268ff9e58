"""Times of day, and spans of them such as `23-7` or `12-7am`."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.commands.typed.durations import in_figures
from bot.host.commands.typed.glossary import PARTS_OF_DAY, in_english, says
from render.host import typed as words
from render.verbs import Refused

HALF_DAY = 12 * 60
WHOLE_DAY = 24 * 60
PART = "|".join(PARTS_OF_DAY)

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\.?|h)?")
_END = (
    rf"(?:(?:at|the|in) )*(?:({PART}) )?(noon|midnight|\d[\d:.h]*(?: ?(?:am|pm|h))?)"
    rf"(?: ?oclock)?(?: (?:(?:at|the|in) )*({PART}))?"
)
_SPAN = re.compile(rf"(?:from )?{_END} ?(?:[-\u2010-\u2014\u2212]|until|and|at) ?{_END}")


class TimeOfDay(NamedTuple):
    minutes: int
    """After midnight, on the 24-hour clock unless am or pm was said."""
    says_half: bool
    either_half: bool
    """As `7` is, and `07`, `19` and `7am` are not."""
    in_full: bool = False
    """Written as a digital clock shows it, such as `10:30`."""

    @property
    def readings(self) -> list[int]:
        other = (self.minutes + HALF_DAY) % WHOLE_DAY
        return [self.minutes, other] if self.either_half else [self.minutes]


def time_of_day(text: str) -> TimeOfDay | None:
    found = _TIME.fullmatch({"midnight": "12am", "noon": "12pm"}.get(text, text))
    if not found:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour > (12 if half else 24):
        return None
    either_half = not half and hour <= 12 and text[0] != "0" and "h" not in text
    hour = hour % 12 + 12 * (half == "p") if half else hour % 24
    in_full = len(found[1]) == 2 and bool(found[2])
    return TimeOfDay(hour * 60 + minute, bool(half), either_half, in_full)


def in_part_of_day(minutes: int, part: str) -> int:
    """Place an hour such as `9 in the evening`. The small hours of a night are the next day's."""
    early = minutes % HALF_DAY
    if part == "morning":
        return minutes if minutes >= 13 * 60 else early
    if part != "afternoon" and early < (6 if part == "night" else 4) * 60 and minutes < 13 * 60:
        return early + WHOLE_DAY
    return early + HALF_DAY


def read_hours(typed: str) -> tuple[int, int] | None:
    """Read a span of up to 12 hours as minutes after midnight."""
    if says(typed, "off"):
        return None
    spans = hours_meant(typed)
    if len(spans) > 1:
        raise Refused(words.which_hours, typed, spans)
    return spans[0]


def hours_meant(typed: str) -> list[tuple[int, int]]:
    """Return each span that the text could mean, or refuse it."""
    ends = list(_ends(typed))
    if not ends:
        raise Refused(words.not_hours, typed)
    spans = {span for first, last in ends for span in _spans(first, last)}
    if not spans:
        first, last = ends[0]
        length = (last.minutes - first.minutes) % WHOLE_DAY
        raise Refused(words.too_many_hours, typed, length * MINUTE or DAY)
    return sorted(spans, key=lambda span: span[1])  # the night first


def _ends(typed: str) -> Iterator[tuple[TimeOfDay, TimeOfDay]]:
    for text in in_english(typed):
        if found := _SPAN.fullmatch(in_figures(text)):
            first, last = _end(found[2], found[1] or found[3]), _end(found[5], found[4] or found[6])
            if first and last:
                yield first, last


def _end(text: str, part: str | None) -> TimeOfDay | None:
    said = time_of_day(text)
    if said and part:
        return TimeOfDay(in_part_of_day(said.minutes, part) % WHOLE_DAY, True, False)
    return said


def _spans(first: TimeOfDay, last: TimeOfDay) -> list[tuple[int, int]]:
    spans = [(first.minutes, last.minutes)]
    # On the 24-hour clock `11-7` is too long, and `12-7` is seldom the afternoon.
    is_odd = first.minutes >= min(last.minutes, HALF_DAY) and first.either_half and last.either_half
    if first.says_half or last.says_half or (is_odd and not (first.in_full and last.in_full)):
        spans = list(product(first.readings, last.readings))
    return [(start, end) for start, end in spans if 0 < (end - start) % WHOLE_DAY <= HALF_DAY]
