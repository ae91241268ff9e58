"""Days, such as `next friday`, `14.01.2026` or `the 12th`, in the glossary's words."""

import re
from calendar import SATURDAY, monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from babel.dates import get_date_format

from bot.host.commands.typed.glossary import MONTHS, WEEKDAYS
from render.language import ENGLISH, locale, spoken

_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "overmorrow": 2}
_WEEKDAY = re.compile("|".join(WEEKDAYS))
_ORDINAL = re.compile(r"(?:the|day) \d|\d(?:st|nd|rd|th|\.)")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|the)\b|\b(?:the|next|this|at|in|until)\b|[,°]")
_DAY_OF_MONTH = re.compile(rf"{_ORDINAL.pattern}|(?:until|{_WEEKDAY.pattern}),? \d")
_DAY, _YEAR = r"(?P<day>\d\d?)", r"(?P<year>\d{4}|\d\d)"
_MONTH, _GAP = f"(?P<month>{'|'.join(MONTHS)})", "[ ./-]*"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_DAY}{_GAP}{_MONTH}(?:{_GAP}{_YEAR})?",
        rf"{_MONTH}{_GAP}{_DAY}(?:[ ./]+{_YEAR})?",
        rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}",
        rf"(?P<year>\d{{4}})([./ -])(?P<month>\d\d?)\2{_DAY}",
        r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    )
]
_IN_FIGURES = re.compile(rf"(\d\d?)(\. ?|[/-])(\d\d?)(?:(?:\2|\. ){_YEAR})?")


def days_meant(text: str, today: date) -> set[date]:
    """Return every day that the text could mean. A week or a month means its first day."""
    said = set(text.split())
    named = [WEEKDAYS.index(name) for name in _WEEKDAY.findall(text)]
    rest = " ".join(_FILLER.sub(" ", _WEEKDAY.sub(" ", text)).split()).strip(" .")
    rest = re.sub(r"^day (?=\d)", "", rest)
    monday = today - timedelta(today.weekday())
    if rest in _DAYS_AHEAD:
        days = {today + timedelta(_DAYS_AHEAD[rest])}
    elif rest == "week" and ("next" in said or ("this" in said and named)):
        days = {monday + timedelta(7 * ("next" in said) + sum(named))}
    elif rest == "weekend" or (named and not rest):
        days = _weekdays(named[0] if named else SATURDAY, said, today)
    elif rest == "month" and "next" in said:
        days = {_months_after(today, 1).replace(day=1)}
    elif rest == "end month" and "next" not in said:
        first = _months_after(today, 1).replace(day=1)
        days = {first - timedelta(1), first}
    elif re.fullmatch(r"(?:an?|\d\d?) ?month", rest) and not _ORDINAL.search(text):
        days = {_months_after(today, int(re.sub(r"\D", "", rest) or 1))}
    elif re.fullmatch(r"\d\d?", rest) and _DAY_OF_MONTH.search(text):
        months = (_months_after(today, n) for n in range(3))
        days = _first_from(today, ((month.year, month.month, int(rest)) for month in months))
    else:
        days = _calendar_dates(rest, today)
    return {day for day in days if all(day.weekday() == weekday for weekday in named)}


def _months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _weekdays(weekday: int, said: set[str], today: date) -> set[date]:
    ahead = (weekday - today.weekday()) % 7
    if not ahead:
        steps = [7] if "next" in said else [0] if "this" in said else [0, 7]
    elif "next" in said and (weekday > today.weekday() or ahead == 1):
        steps = [ahead, ahead + 7]  # people disagree on whether it is the one in this week
    else:
        steps = [ahead]
    return {today + timedelta(step) for step in steps}


def _calendar_dates(text: str, today: date) -> set[date]:
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            month = found["month"]
            number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
            return _dated(int(found["day"]), number, found["year"], today)
    if not (found := _IN_FIGURES.fullmatch(text)):
        return set()
    one, other, year = int(found[1]), int(found[3]), found["year"]
    day_first = _dated(one, other, year, today)
    may_be_a_time = found[2] == "." and not year and other > 12
    if may_be_a_time or (day_first and _day_comes_first()):
        return day_first
    return day_first | _dated(other, one, year, today)


def _day_comes_first() -> bool:
    """Say whether `3.1.` is sure to be in January. Those who write English disagree."""
    pattern = get_date_format("short", locale()).pattern
    return spoken() != ENGLISH and pattern.index("d") < pattern.index("M")


def _dated(day: int, month: int, year: str | None, today: date) -> set[date]:
    if year is None:
        return _first_from(today, ((today.year + n, month, day) for n in range(5)))
    whole = int(year) + 2000 * (len(year) == 2)
    return _first_from(date.min, [(whole, month, day)]) if 1970 < whole < 3000 else set()


def _first_from(earliest: date, dates: Iterable[tuple[int, int, int]]) -> set[date]:
    for parts in dates:
        with suppress(ValueError):  # there is no such day
            if (day := date(*parts)) >= earliest:
                return {day}
    return set()
