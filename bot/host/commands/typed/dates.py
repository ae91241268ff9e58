"""Moments to come, such as `5 days`, `next friday`, `14.01.2026` or `Jan. 14 at 5pm`."""

import re
import threading
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Literal

from babel.dates import get_day_names, get_month_names

from bot.host.clocks.clock import zone_named
from bot.host.commands.typed.durations import in_figures, seconds_in
from bot.host.commands.typed.foreign import day_comes_first, in_english
from bot.host.commands.typed.hours import time_of_day
from render.host import typed as words
from render.verbs import Refused

LANGUAGE = "en"

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_AT_A_TIME = re.compile(
    r"(?:^|,? )(?:at )?(noon|midday|\d\d?:\d\d|\d\d?(?:[:.]\d\d)? ?[ap]\.?m\.?)$"
)
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|on|next|this|coming)\b|,")
_IN_FIGURES = re.compile(r"\d{1,4}([./ -])\d\d?(?:\1\d{1,4})?")
_MONTHS_AHEAD = re.compile(r"(?:an?|\d\d?) months?")
_one_at_a_time = threading.Lock()  # dateparser changes its shared settings as it reads


def read_moment(typed: str, zone: str, now: float) -> float:
    """Read a length of time from now, or a date, which means the start of that day.

    The first calendar date loads dateparser, which is slow: call this in a thread.
    """
    text = re.sub(r"^(?:until|till?|in|for) ", "", in_english(typed, dates=True))
    if pasted := _DISCORD_TIMESTAMP.fullmatch(text):
        return float(pasted[1])
    if (seconds := seconds_in(text)) is not None:
        return now + seconds
    local = datetime.fromtimestamp(now, zone_named(zone))
    today, hour = local.date(), time()
    if (at := _AT_A_TIME.search(text)) and (said := time_of_day(at[1])):
        text, hour = text[: at.start()], time(*divmod(said.minutes, 60))
        text = text or ("today" if hour > local.time() else "tomorrow")
    days = _days(text, today)
    if len(days) > 1:
        raise Refused(words.which_date(typed, *sorted(days)))
    if not days:
        raise Refused(words.not_a_date(typed, today + timedelta(days=7)))
    return datetime.combine(days.pop(), hour, local.tzinfo).timestamp()


def _days(text: str, today: date) -> set[date]:
    """Return every day that the text could mean."""
    with suppress(ValueError):
        return {date.fromisoformat(text.upper())}
    if text in ("today", "tomorrow"):
        return {today + timedelta(days=text == "tomorrow")}
    if _MONTHS_AHEAD.fullmatch(months := in_figures(text)):
        return _parsed(f"in {months}", datetime.combine(today, time()), "month")
    text, weekday = _FILLER.sub(" ", text).strip(" ."), None
    first, _, rest = text.partition(" ")
    for number, name in get_day_names(locale=LANGUAGE).items():
        if _shortens(first.rstrip("."), name):
            text, weekday = rest.strip(), number
    if weekday is not None and not text:
        return {today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)}
    days = _calendar_dates(text, today)
    return {day for day in days if weekday in (None, day.weekday())}


def _shortens(word: str, name: str) -> bool:
    return len(word) >= 3 and name.lower().startswith(word)


def _calendar_dates(text: str, today: date) -> set[date]:
    """Read a day, a month and perhaps a year. dateparser would fill in or skip anything else."""
    eve = datetime.combine(today, time()) - timedelta(seconds=1)  # so that today is still to come
    if _IN_FIGURES.fullmatch(text):
        parts = re.findall(r"\d+", text)
        if len(parts[0]) == 4:
            with suppress(ValueError):
                return {date(*map(int, parts))} if len(parts) == 3 else set()
            return set()
        days = _parsed("/".join([*parts[:2], *map(_whole_year, parts[2:])]), eve, "day")
        days = {day for day in days if {day.day, day.month} == set(map(int, parts[:2]))}
        may_be_a_time = text.count(".") == 1 and int(parts[1]) > 12
        if len(days) > 1 and day_comes_first():
            days = {day for day in days if day.day == int(parts[0])}
        return set() if may_be_a_time else days
    parts = re.findall(r"\d+|[^\d ./-]+", text)
    names = get_month_names(locale=LANGUAGE).values()
    months = [name for name in names for part in parts if _shortens(part, name)]
    numbers = [part for part in parts if part.isdecimal() and len(part) <= 4]
    if len(months) != 1 or len(numbers) != len(parts) - 1 or not 1 <= len(numbers) <= 2:
        return set()
    day_of_month, *year = sorted(numbers, key=lambda number: len(number) > 2)
    days = _parsed(" ".join([day_of_month, months[0], *map(_whole_year, year)]), eve, "day")
    return {day for day in days if day.day == int(day_of_month)}


def _whole_year(year: str) -> str:
    return f"20{year}" if len(year) == 2 else year


def _parsed(text: str, after: datetime, period: Literal["day", "month"]) -> set[date]:
    """Ask dateparser twice, with the day first and with the month first."""
    # Imported here because it takes 20 MB, and most bots are seldom given a calendar date.
    from dateparser.date import DateDataParser

    days = set()
    for order in ("DMY", "MDY"):
        with _one_at_a_time, suppress(ValueError, OverflowError):
            found = DateDataParser(
                languages=[LANGUAGE],
                settings={
                    "DATE_ORDER": order,
                    "PREFER_DATES_FROM": "future",
                    "RELATIVE_BASE": after,
                    "TIMEZONE": "UTC",
                },
            ).get_date_data(text)
            if found.date_obj and found.period == period:
                days.add(found.date_obj.date())
    return days
