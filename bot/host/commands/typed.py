"""Reading durations, dates, hours and time zones as people type them."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.host.clocks.clock import DAY, HOUR, MINUTE
from engine.names import fold
from render.text import duration, quoted
from render.verbs import Refused, pick

OFF = ("off", "none", "never", "no", "0")

_UNITS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w wk wks week weeks"),
    )
    for word in words.split()
}
_NUMBER = r"\d{1,9}(?:[.,]\d{1,2})?|\.\d{1,2}"
_PART = re.compile(rf"\s*(?:({_NUMBER})\s*|an? )([a-z]+)\s*(?:,|and\b)?")
_HOURS = re.compile(r"(\d{1,2})(?:[:.]?([0-5]\d))?\s*(am|pm)?")
_MONTHS = [name.lower() for name in calendar.month_name[1:]]
_WEEKDAYS = [name.lower() for name in calendar.day_name]


def _seconds(text: str) -> int | None:
    total, at = 0.0, 0
    while (part := _PART.match(text, at)) and part[2] in _UNITS:
        total += float((part[1] or "1").replace(",", ".")) * _UNITS[part[2]]
        at = part.end()
    return round(total) if at and at == len(text) else None


def read_duration(typed: str, name: str, least: int, most: int) -> int:
    """Return seconds, or 0 for `off`."""
    text = typed.strip().lower()
    if text in OFF:
        return 0
    if re.fullmatch(_NUMBER, text):
        raise Refused(
            f"`{name}`: {text} what? Add a unit, as in `{text}m`, `{text}h` or `{text}d`."
        )
    seconds = _seconds(text)
    if seconds is None:
        raise Refused(
            f"`{name}`: {quoted(typed)} is not a length of time. Try `90m`, `36h` or `1d 12h`."
        )
    if not least <= seconds <= most:
        raise Refused(f"`{name}` must be from {duration(least)} to {duration(most)}.")
    return seconds


def read_moment(typed: str, zone: str, now: float) -> float:
    """Read a length of time from now, or a date, which means the start of that day."""
    text = " ".join(typed.lower().split())
    if (seconds := _seconds(text.removeprefix("in "))) is not None:
        return now + seconds
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    try:
        day = _date(text, today)
    except ValueError:
        raise Refused(
            f"{quoted(typed)} is not a date that I can be sure of. "
            f"Try `5 days`, `friday`, `3 March` or `{today + timedelta(days=7)}`."
        ) from None
    return datetime.combine(day, time(), ZoneInfo(zone)).timestamp()


def _date(text: str, today: date) -> date:
    if text == "tomorrow":
        return today + timedelta(days=1)
    for number, weekday in enumerate(_WEEKDAYS):
        if len(text) >= 3 and weekday.startswith(text):
            return today + timedelta(days=(number - today.weekday() - 1) % 7 + 1)
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,|\bof\b", " ", text).split()
    months = [n for n, m in enumerate(_MONTHS, 1) for w in words if len(w) > 2 and m.startswith(w)]
    numbers = [int(word) for word in words if word.isdecimal() and len(word) <= 4]
    if len(months) != 1 or len(numbers) != len(words) - 1 or not 1 <= len(numbers) <= 2:
        return date.fromisoformat(text)
    if len(numbers) == 2:
        return date(max(numbers), months[0], min(numbers))
    this_year = date(today.year, months[0], numbers[0])
    return this_year if this_year >= today else this_year.replace(year=today.year + 1)


def read_hours(typed: str) -> tuple[int, int] | None:
    """Read a span such as `23-7` or `10:30pm to 7am` as minutes after midnight."""
    text = typed.strip().lower()
    if text in OFF:
        return None
    ends = [_minutes(end) for end in re.split(r"\s*(?:-|\u2013|\u2014|to|until)\s*", text)]
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        raise Refused(f"{quoted(typed)} is not a span of hours. Try `23-7` or `10pm to 6:30am`.")
    length = (ends[1] - ends[0]) % (24 * 60)
    if not 0 < length <= 12 * 60:
        raise Refused(
            f"Quiet hours can be 12 a day at most, and {quoted(typed)} is "
            f"{duration(length * MINUTE or DAY)}. Use the 24-hour clock, or am and pm."
        )
    return ends[0], ends[1]


def _minutes(text: str) -> int | None:
    found = _HOURS.fullmatch({"midnight": "0", "noon": "12"}.get(text, text))
    if not found or int(found[1]) > (12 if found[3] else 24):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1]) % 24
    return hour * 60 + int(found[2] or 0)


@cache
def time_zones() -> list[str]:
    # Etc/GMT+5 is five hours behind, which nobody expects.
    return sorted(z for z in available_timezones() if z == "UTC" or ("/" in z and z[:4] != "Etc/"))


def read_zone(typed: str) -> str:
    zones = time_zones()
    cities = [zone for zone in zones if fold(zone.rpartition("/")[2]) == fold(typed)]
    return cities[0] if len(cities) == 1 else pick(typed, {z: z for z in zones}, "time zone")
