"""Moments to come, such as `5 days`, `friday evening` or `Jan. 14 at 5pm`."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from bot.host.clocks.clock import DAY, HOUR, zone_named
from bot.host.commands.typed.days import days_meant
from bot.host.commands.typed.durations import in_figures, seconds_in
from bot.host.commands.typed.glossary import MONTHS, PARTS_OF_DAY, in_english
from bot.host.commands.typed.hours import HALF_DAY, PART, WHOLE_DAY, in_part_of_day, time_of_day
from render.host import typed as words
from render.language import ENGLISH, spoken
from render.verbs import Refused

LONGEST_DATE = 100

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-zA-Z])?>")
_BEFORE_A_SPAN = re.compile(r"^(?:(?:until|in|the|next) )+")
# `horas` is both hours and o'clock, but nobody gives these as a time of day.
_SURELY_A_SPAN = re.compile(r"24 ?h(?:our)?|[1-6] hour|\d+ hour and half")
_CLOCK = re.compile(
    r"(?<![^ ,])(?:(?P<lead>at|until) )?"
    r"(?P<time>noon|midnight|(?P<hour>\d\d?)(?:(?P<joint>[:.h])(?P<minute>\d\d)(?:min|minute)?)?"
    r"(?P<mark> ?(?:am|pm|h))?)(?P<oclock> ?oclock)?(?P<half> and half)?(?![^ ,])"
)


def read_moment(typed: str, zone: str, now: float) -> float:
    """Read a length of time from now, or a date, which means the start of that day."""
    moments = moments_meant(typed, zone, now)
    clock = zone_named(zone)
    if not moments:
        example = datetime.fromtimestamp(now + 7 * DAY, clock).date()
        raise Refused(words.not_a_date, typed, example)
    if len(moments) > 1:
        raise Refused(words.which_date, typed, [datetime.fromtimestamp(m, clock) for m in moments])
    return moments[0]


def moments_meant(typed: str, zone: str, now: float) -> list[float]:
    """Return each moment that the text could mean. A past one counts only if all have passed."""
    if len(typed) > LONGEST_DATE:
        return []
    if pasted := _DISCORD_TIMESTAMP.search(typed):
        return [float(pasted[1])] if pasted[0] == typed.strip() else []
    local = datetime.fromtimestamp(now, zone_named(zone))
    bare = re.sub(r"(?<=\d)[Tt](?=\d\d:)", " ", typed.removesuffix(f"({zone})"))
    moments: set[float] = set()
    spans: dict[int, str] = {}
    for wording in in_english(bare, dates=True):
        text = in_figures(wording).removeprefix("back ").rstrip("!")
        if (seconds := seconds_in(_BEFORE_A_SPAN.sub("", text))) is not None:
            spans[seconds] = text
        if seconds is None or text.startswith("until") or spoken() != ENGLISH:
            moments |= {moment.timestamp() for moment in _on_the_calendar(text, local)}
    if any(_SURELY_A_SPAN.fullmatch(text) for text in spans.values()):
        moments.clear()
    # `until 18h` is a time of day, but `until 2h` may as well be two hours.
    moments |= {
        now + seconds
        for seconds, text in spans.items()
        if not (moments and text.startswith("until") and seconds > 6 * HOUR)
    }
    return sorted(moment for moment in moments if moment > now) or sorted(moments)[-1:]


def _on_the_calendar(text: str, now: datetime) -> Iterator[datetime]:
    """Try the text as a day alone, and with each of its figures as the time of day."""
    part = found[0] if (found := re.search(rf"\b(?:{PART})\b", text)) else ""
    text, today = " ".join(text.replace(part, "", 1).split()), now.date()

    def on(day: date, minutes: int) -> datetime:
        return datetime.combine(day, time(), now.tzinfo) + timedelta(minutes=minutes)

    def days(said: str) -> set[date]:
        is_today = part and re.fullmatch(r"(?:(?:until|at|in) )*this(?: at)?", said)
        return {today} if is_today else days_meant(said, today)

    yield from (on(day, PARTS_OF_DAY.get(part, 0) * 60) for day in days(text))
    for clock in _CLOCK.finditer(text):
        before, after = text[: clock.start()], text[clock.end() :]
        if re.search(r"\d", before) and set(after.split()) & set(MONTHS):
            continue  # `3 to 5 march` is two days, and no time
        if before.endswith("the ") and clock[0].isdecimal():
            continue  # `el 12` is a day of the month
        rest = " ".join(f"{before} {after}".split())
        times = _times(clock, part)
        # `in the morning` needs no day, but `in 18h` is a span.
        if set(rest.split()) <= {"until", "at", "the", *(["in"] if part else [])}:
            for minutes in (minutes % WHOLE_DAY for minutes in times):
                yield on(today + timedelta(on(today, minutes) <= now), minutes)
            continue
        found_days = days(rest)
        ahead = seconds_in(_BEFORE_A_SPAN.sub("", rest))
        if clock["lead"] and ahead and ahead % DAY == 0 and ahead < 1000 * DAY:
            found_days = {today + timedelta(seconds=ahead)}  # as in `in 3 days at 5pm`
        yield from (on(day, minutes) for day in found_days for minutes in times)


def _times(clock: re.Match[str], part: str) -> list[int]:
    """Return minutes from the start of the day, which may run into the next."""
    if clock["time"] == "midnight":
        return [WHOLE_DAY] if part else [0, WHOLE_DAY]
    is_marked = part or clock["mark"] or clock["oclock"] or clock["joint"] in (":", "h")
    is_round = clock["joint"] != "." or clock["minute"][1] in "05"  # else `12.01` is a date
    is_a_time = is_marked or not clock["hour"] or (clock["lead"] and is_round)
    if not is_a_time or not (said := time_of_day(clock["time"].partition("min")[0])):
        return []
    minutes = said.minutes + 30 * bool(clock["half"])
    if clock["hour"] == "24":
        return [minutes + WHOLE_DAY]
    if part == "night" and said.either_half and minutes // 60 == 5:  # early, or very late
        return [minutes + HALF_DAY, minutes + WHOLE_DAY]
    if part == "night" or (part and not said.says_half):
        return [in_part_of_day(minutes, part)]
    # Nobody means the evening by `10:30` or by `9 Uhr`, nor midnight by `12`.
    is_plain = said.in_full or (clock["oclock"] and spoken() != ENGLISH and minutes >= 7 * 60)
    either_half = said.either_half and minutes < HALF_DAY and not is_plain
    return [minutes, minutes + HALF_DAY] if either_half else [minutes]
