"""Reading a time zone: saved only when it is certain, and otherwise offered."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.host.commands.typed.zone_names import city, time_zones
from bot.host.commands.typed.zones import read_zone

NOW = datetime(2026, 1, 2, 12, 7, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("said", "zone"),
    [
        ("new york", "America/New_York"),
        ("europe/LONDON", "Europe/London"),
        ("São Paulo", "America/Sao_Paulo"),
        ("amsterd", "Europe/Amsterdam"),
        ("Istanbul", "Europe/Istanbul"),
        ("utc", "UTC"),
        ("UK", "Europe/London"),
        ("India", "Asia/Kolkata"),
        ("Germany", "Europe/Berlin"),
        ("Turkey", "Europe/Istanbul"),
        ("JST", "Asia/Tokyo"),
        ("CEST", "Europe/Paris"),
        ("Pacific Time", "America/Los_Angeles"),
        ("UTC+2", "UTC+02:00"),
        ("gmt + 5:30", "UTC+05:30"),
        ("+0545", "UTC+05:45"),
        ("UTC−3.5", "UTC-03:30"),
        ("GMT+0", "UTC"),
    ],
)
def test_a_zone_that_is_certain(said, zone):
    assert read_zone(said, NOW).certain == zone


@pytest.mark.parametrize(
    ("said", "among"),
    [
        ("MST", "America/Denver America/Phoenix"),
        ("EET", "Europe/Athens Africa/Cairo"),
        ("EST", "America/New_York"),
        ("CET", "Europe/Paris Africa/Algiers"),
        ("IST", "Asia/Kolkata Europe/Dublin Asia/Jerusalem"),
        ("Mountain", "America/Denver America/Phoenix"),
        ("Central Time", "America/Chicago America/Mexico_City"),
        ("Spain", "Europe/Madrid Atlantic/Canary"),
        ("Georgia", "Asia/Tbilisi America/New_York"),
        ("USA", "America/New_York America/Chicago America/Los_Angeles Pacific/Honolulu"),
        ("13:05", "Europe/Paris Africa/Lagos"),
        ("7:10", "America/New_York Asia/Bangkok"),
        ("5:37pm", "Asia/Kolkata"),
        ("Deutschland", "Europe/Berlin"),
        ("Londn", "Europe/London"),
        ("York", "America/New_York"),
        ("Cambridge", "America/Cambridge_Bay"),
        ("LA", "Asia/Vientiane"),
        ("Valencia", "Europe/Madrid America/Caracas"),
        ("Birmingham", "Europe/London"),
        ("Texas", "America/Chicago America/Denver"),
        ("Granada", "Europe/Madrid"),
        ("Ontario", "America/Los_Angeles"),
    ],
)
def test_a_zone_that_is_not_certain_is_only_offered(said, among):
    fit = read_zone(said, NOW)
    assert fit.certain is None
    assert set(among.split()) <= set(fit.zones)
    assert len(set(fit.zones)) == len(fit.zones)


def test_a_zone_that_only_contains_the_name_is_not_offered():
    assert read_zone("Spain", NOW).zones == ["Europe/Madrid", "Atlantic/Canary"]
    assert "Europe/Amsterdam" not in read_zone("MST", NOW).zones


@pytest.mark.parametrize(
    "said", ["Kleinkleckersdorf", "UTC+15", "UTC+2:61", "Etc/GMT+5", "5", "", "?!"]
)
def test_nothing_fits(said):
    assert read_zone(said, NOW).zones == []


def test_every_zone_is_read_by_its_name_and_by_a_city_that_only_it_has():
    uses = Counter(map(city, time_zones()))
    assert [zone for zone in time_zones() if read_zone(zone, NOW).certain != zone] == []
    unsure = {
        city(z) for z in time_zones() if uses[city(z)] == 1 and read_zone(city(z), NOW).certain != z
    }
    assert unsure <= {"North", "South", "East", "Center", "Continental", "General", "Atlantic"}
