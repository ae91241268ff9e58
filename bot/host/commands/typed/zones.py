"""Time zones, by name, city, country, abbreviation, offset or the time there now."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from typing import NamedTuple

from bot.host.clocks.clock import DAY, HOUR, offset_name, zone_named
from bot.host.commands.typed import zone_names
from bot.host.commands.typed.hours import HALF_DAY, WHOLE_DAY, time_of_day
from engine.names import as_typed
from render.language import spoken

SHORTEST_PART = 4

_OFFSET = re.compile(r"(?:utc|gmt)?([-+])(\d\d?)(?:[:.]?(00|30|45)|[.,](0|5|75))?h?")
_FRACTIONS = {"0": 0, "5": 30, "75": 45}


class Fit(NamedTuple):
    """The zones that fit, no two of which keep the same time all year."""

    zones: list[str]
    named: bool = True
    """False if they only resemble what was typed."""

    @property
    def certain(self) -> str | None:
        return self.zones[0] if self.named and len(self.zones) == 1 else None


def read_zone(typed: str, now: float) -> Fit:
    """Find the zones that somebody may mean. Loading their names is slow: use a thread."""
    if fit := zones_called(typed, now):
        return fit
    wanted = as_typed(typed)
    if len(wanted) >= SHORTEST_PART and wanted not in zone_names.doubtful_names():
        holders = [zone for zone in zone_names.time_zones() if wanted in as_typed(zone)]
        if len(holders) == 1 and _is_cut_short(wanted, holders[0]):
            return Fit(holders)
    return Fit(_distinct(_resembling(wanted, now), now), named=False)


def zones_called(typed: str, now: float) -> Fit | None:
    """Read a whole name, an offset or a time of day."""
    text = re.sub(r"[\u2010-\u2014\u2212]", "-", "".join(typed.lower().split()))
    if offset := _OFFSET.fullmatch(text):
        minutes = int(offset[2]) * 60 + int(offset[3] or 0) + _FRACTIONS.get(offset[4], 0)
        minutes *= -1 if offset[1] == "-" else 1
        return Fit([offset_name(minutes)] if -12 * 60 <= minutes <= 14 * 60 else [])
    if not text.isdecimal() and (time := time_of_day(text)):
        leeway = 10 if re.search(r"\d[:.h]?\d\d", text) else 45
        zones = [zone for minutes in time.readings for zone in _showing(minutes, leeway, now)]
        return Fit(zones, named=False)
    wanted = as_typed(typed)
    if whole := [zone for zone in zone_names.time_zones() if as_typed(zone) == wanted]:
        return Fit(whole[:1])
    called = _sure_names(now).get(wanted) or zone_names.towns(large=True).get(wanted)
    return Fit(_distinct(called, now)) if called else None


def offsets(zone: str, now: float) -> tuple[timedelta | None, ...]:
    """Return a zone's offset on each day of the coming year, and hourly where it changes."""
    clock = zone_named(zone)

    def at(seconds: int) -> timedelta | None:
        return datetime.fromtimestamp(now + seconds, clock).utcoffset()

    daily = [at(day * DAY) for day in range(366)]
    changes = [day for day in range(365) if daily[day] != daily[day + 1]]
    return (*daily, *(at(day * DAY + hour * HOUR) for day in changes for hour in range(24)))


def _sure_names(now: float) -> zone_names.Index:
    return zone_names.sure_names(datetime.fromtimestamp(now, UTC).year, spoken())


def _distinct(zones: Iterable[str], now: float) -> list[str]:
    """Keep the first of the zones that keep the same time, the most widely kept first."""
    alike: dict[object, list[str]] = {}
    for zone in zones:
        alike.setdefault(offsets(zone, now), []).append(zone)
    kept = [group[0] for group in sorted(alike.values(), key=len, reverse=True)]
    return kept if len(kept) == 1 else [zone_names.current_name(zone) for zone in kept]


def _showing(minutes: int, leeway: int, now: float) -> list[str]:
    def is_near(zone: str) -> bool:
        local = datetime.fromtimestamp(now, zone_named(zone))
        ahead = local.hour * 60 + local.minute - minutes
        return abs((ahead + HALF_DAY) % WHOLE_DAY - HALF_DAY) <= leeway

    return _distinct(filter(is_near, zone_names.inhabited()), now)


def _is_cut_short(wanted: str, zone: str) -> bool:
    """Tell `Amsterd`, which can only be Amsterdam, from `Cambridge`, a town in its own right."""
    whole_words = {as_typed(zone[: gap.start()]) for gap in re.finditer(r"[-_/]", zone)}
    city = zone_names.city(zone)
    whole_words |= {as_typed(city[: gap.start()]) for gap in re.finditer(r"[- ]|$", city)}
    starts_it = as_typed(city).startswith(wanted) or as_typed(zone).startswith(wanted)
    return starts_it and wanted not in whole_words


def _resembling(wanted: str, now: float) -> list[str]:
    called, names = zone_names.doubtful_names().get(wanted, []), _sure_names(now)
    near = [name for name in names if len(wanted) >= 3 and name.startswith(wanted)]
    if len(wanted) >= SHORTEST_PART:
        near += [name for name in names if name.endswith(wanted)]
        near = near if near or called else get_close_matches(wanted, names, n=3, cutoff=0.8)
    return called + [zone for name in near for zone in names[name]]
