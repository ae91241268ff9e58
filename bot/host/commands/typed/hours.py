"""Times of day, and spans of them such as `23-7` or `12-7am`."""

import re
from typing import NamedTuple

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.commands.typed.durations import OFF
from bot.host.commands.typed.foreign import in_english
from render.host import typed as words
from render.verbs import Refused

HALF_DAY = 12 * 60
WHOLE_DAY = 24 * 60

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\.?|h)?")
_BETWEEN = re.compile(r"\s*(?:[-\u2010-\u2014\u2212]|to|until|till?|and)\s*")


class TimeOfDay(NamedTuple):
    minutes: int
    """After midnight, on the 24-hour clock unless am or pm was said."""
    says_half: bool
    either_half: bool
    """As `7` is, and `07`, `19` and `7am` are not."""

    @property
    def readings(self) -> list[int]:
        other = (self.minutes + HALF_DAY) % WHOLE_DAY
        return [self.minutes, other] if self.either_half else [self.minutes]


def time_of_day(text: str) -> TimeOfDay | None:
    found = _TIME.fullmatch({"midnight": "12am", "noon": "12pm", "midday": "12pm"}.get(text, text))
    if not found:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour > (12 if half else 24):
        return None
    either_half = not half and hour <= 12 and text[0] != "0" and "h" not in text
    hour = hour % 12 + 12 * (half == "p") if half else hour % 24
    return TimeOfDay(hour * 60 + minute, bool(half), either_half)


def read_hours(typed: str) -> tuple[int, int] | None:
    """Read a span of up to 12 hours as minutes after midnight."""
    text = in_english(typed, hours=True)
    if text in OFF:
        return None
    ends = [time_of_day(end) for end in _BETWEEN.split(re.sub(r"^(from|between)\s+", "", text))]
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise Refused(words.not_hours(typed))
    first, last = ends[0], ends[1]
    spans = [(first.minutes, last.minutes)]
    if first.says_half or last.says_half:
        # Only one reading of the other end is short enough. `11-7` has two, so it is refused.
        spans = [(start, end) for start in first.readings for end in last.readings]
    for start, end in spans:
        if 0 < (end - start) % WHOLE_DAY <= HALF_DAY:
            return start, end
    length = (last.minutes - first.minutes) % WHOLE_DAY
    raise Refused(words.too_many_hours(typed, length * MINUTE or DAY))
