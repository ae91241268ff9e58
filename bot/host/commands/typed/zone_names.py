"""What time zones are called, from CLDR, the time zone database and GeoNames. Loaded on use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global
from babel.languages import get_official_languages

from engine.names import as_typed, spellings
from render.language import ENGLISH, languages

Index = Mapping[str, list[str]]
"""Zones by their folded names."""

OTHER_LANGUAGES = ("de", "es", "fr", "pt")

# Everyday names that Babel's part of CLDR lacks.
_COUNTRIES = {
    "GB": ("UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"),
    "US": ("US", "USA", "America", "United States of America"),
    "AE": ("UAE",),
    "CZ": ("Czech Republic",),
    "NL": ("Holland", "The Netherlands"),
}
_ALSO_A_STATE = ("Georgia", "America/New_York")
# The ends of names such as Brazil/East, which say nothing by themselves.
_NOT_PLACES = {"North", "South", "East", "West", "Center", "Continental", "General"}
_NOT_PLACES |= {"Atlantic", "Eastern", "Central", "Mountain", "Pacific"}


@cache
def time_zones() -> list[str]:
    # Etc/GMT+5 is five hours behind, which nobody expects.
    return sorted(z for z in available_timezones() if z == "UTC" or ("/" in z and z[:4] != "Etc/"))


def current_name(zone: str) -> str:
    return str(get_global("zone_aliases").get(zone, zone)) if zone != "UTC" else zone


def city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _listed_in(table: str) -> list[str]:
    rows = files("tzdata").joinpath("zoneinfo", table).read_text("utf-8").splitlines()
    return [row.split("\t")[2] for row in rows if row[:1] not in ("#", "")]


@cache
def inhabited() -> list[str]:
    """Return each zone under its current name, the best known first."""
    most_populous = set(_listed_in("zonenow.tab"))  # one for each way of keeping time
    chief = map(current_name, get_global("windows_zone_mapping").values())
    known = set(time_zones()) & set(get_global("zone_territories"))
    zones = dict.fromkeys([*chief, *_listed_in("zone.tab")])
    kept = [zone for zone in zones if zone in known and not zone.startswith("Antarctica/")]
    return sorted(kept, key=lambda zone: zone not in most_populous)


def _index(names: Iterable[tuple[str, str]]) -> Index:
    index: dict[str, list[str]] = defaultdict(list)
    for name, zone in names:
        for key in spellings(name):
            if zone not in index[key]:
                index[key].append(zone)
    return dict(index)


def _places(language: str) -> Iterator[tuple[str, str]]:
    locale = Locale.parse(language)
    for zone in inhabited():
        if name := locale.time_zones.get(zone, {}).get("city"):
            yield name, zone
        if name := locale.territories.get(get_global("zone_territories")[zone]):
            yield name, zone


def _clock_names(zone: str, year: int) -> Iterator[str]:
    """Yield such names as EST, ET, Eastern Standard Time and Eastern."""
    for month in (1, 7):
        if (short := datetime(year, month, 15, tzinfo=ZoneInfo(zone)).tzname() or "").isalpha():
            yield short
    for names in Locale("en").meta_zones.get(get_global("meta_zones").get(zone), {}).values():
        for name in names.values():
            yield from (name, name.removesuffix(" Time"))


def _native_clock_names(language: str) -> Iterator[tuple[str, str]]:
    """Yield such names as MEZ, for the countries that speak the language."""
    locale = Locale.parse(language)
    for zone in inhabited():
        country = get_global("zone_territories")[zone]
        if locale.language in get_official_languages(country, de_facto=True):
            for names in locale.meta_zones.get(get_global("meta_zones").get(zone), {}).values():
                yield from ((name, zone) for name in names.values() if as_typed(name))


@cache
def towns(large: bool) -> Index:
    """Index the places that name no zone. A small one may have namesakes that are not listed."""
    text = files(__package__).joinpath("towns.tsv").read_text("utf-8")
    rows = (row.split("\t") for row in text.splitlines() if row[0] != "#")
    known = set(time_zones())
    return _index(
        (name, zone)
        for zone, size, *names in rows
        if zone in known and (size == "large") == large
        for name in names
    )


@lru_cache(maxsize=8)
def sure_names(year: int, language: str) -> Index:
    """Index the cities, countries and abbreviations. A city's own zone comes first."""
    cities = sorted(time_zones(), key=lambda zone: zone != current_name(zone))
    names = [(city(zone), zone) for zone in cities if city(zone) not in _NOT_PLACES]
    names += [*_places("en"), *_places(language), _ALSO_A_STATE]
    places = {as_typed(name) for name, _ in names}
    for zone in inhabited():
        country = get_global("zone_territories")[zone]
        names += [(name, zone) for name in _COUNTRIES.get(country, ())]
        # Moscow means the city, though other zones are said to keep Moscow Time.
        names += [(name, zone) for name in _clock_names(zone, year) if as_typed(name) not in places]
    index, known = _index(names), set(time_zones())
    old = [(name, zone) for name, zone in get_global("zone_aliases").items() if zone in known]
    native = (name for each in languages() if each != ENGLISH for name in _native_clock_names(each))
    return {**_index(native), **_index(name for name in old if name[0].isalpha()), **index}


@cache
def doubtful_names() -> Index:
    """Index the names that may mean something else: CA is California too, and Granada a city."""
    names = [place for language in OTHER_LANGUAGES for place in _places(language)]
    names += [(get_global("zone_territories")[zone], zone) for zone in inhabited()]
    names += [(name, zone) for name, zones in towns(large=False).items() for zone in zones]
    return _index(names)
