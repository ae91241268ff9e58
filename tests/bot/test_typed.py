from datetime import UTC, datetime

import pytest

from bot.host.clocks.clock import DAY, HOUR, Countdown, Quiet
from bot.host.commands import typed
from render.verbs import Refused


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("said", "hours"),
    [
        ("1m", 1 / 60),
        ("36h", 36),
        ("2 days", 48),
        ("1d 12h", 36),
        ("1d12h", 36),
        ("1.5h", 1.5),
        ("1,5 Hours", 1.5),
        (" 1 day and 6 hrs ", 30),
        ("a week", 168),
        ("14d", 336),
        ("OFF", 0),
    ],
)
def test_durations(said, hours):
    assert typed.read_duration(said, "turn_time", 60, 14 * DAY) == round(hours * HOUR)


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("12", "Add a unit"),
        ("1.5", "Add a unit"),
        ("1d 12", "not a length of time"),
        ("-1h", "not a length of time"),
        ("1 month", "not a length of time"),
        ("1,000m", "not a length of time"),
        ("9" * 400 + "h", "not a length of time"),
        ("", "not a length of time"),
        ("59s", "from 1 minute to 14 days"),
        ("15d", "from 1 minute to 14 days"),
    ],
)
def test_bad_durations(said, why):
    with pytest.raises(Refused, match=why):
        typed.read_duration(said, "turn_time", 60, 14 * DAY)


@pytest.mark.parametrize(
    ("said", "moment"),
    [
        ("5 days", "2026-03-31 12:00"),
        ("in 2h", "2026-03-26 14:00"),
        ("tomorrow", "2026-03-26 23:00"),
        ("Thursday", "2026-04-01 22:00"),
        ("3rd of April", "2026-04-02 22:00"),
        ("Apr 3, 2026", "2026-04-02 22:00"),
        ("2026-04-03", "2026-04-02 22:00"),
        ("2 jan", "2027-01-01 23:00"),
    ],
)
def test_dates_mean_the_start_of_that_day_in_your_zone(said, moment):
    assert typed.read_moment(said, "Europe/Berlin", utc("2026-03-26 12:00")) == utc(moment)


@pytest.mark.parametrize("said", ["03/04", "31 February", "5", "soon"])
def test_a_doubtful_date_is_not_guessed(said):
    with pytest.raises(Refused, match="not a date"):
        typed.read_moment(said, "Europe/Berlin", utc("2026-03-26 12:00"))


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("23-7", (1380, 420)),
        ("10:30pm to 6am", (1350, 360)),
        ("midnight - noon", (0, 720)),
        ("2200-0700", (1320, 420)),
        ("off", None),
    ],
)
def test_quiet_hours(said, minutes):
    assert typed.read_hours(said) == minutes


@pytest.mark.parametrize(
    ("said", "why"),
    [("20-9", "12 a day"), ("7-7", "12 a day"), ("25-3", "not a span"), ("night", "not a span")],
)
def test_bad_quiet_hours(said, why):
    with pytest.raises(Refused, match=why):
        typed.read_hours(said)


def test_time_zones_by_city_or_name():
    assert typed.read_zone("new york") == "America/New_York"
    assert typed.read_zone("europe/LONDON") == "Europe/London"
    assert typed.read_zone("utc") == "UTC"
    with pytest.raises(Refused, match="no time zone"):
        typed.read_zone("Atlantis")


@pytest.mark.parametrize("said", ["GMT+5", "UTC-3", "+2"])
def test_an_offset_is_not_mistaken_for_a_zone(said):
    with pytest.raises(Refused):
        typed.read_zone(said)


NIGHT = Quiet("America/New_York", 23 * 60, 7 * 60)


@pytest.mark.parametrize(
    ("inside", "over"),
    [
        ("2026-03-07 05:00", "2026-03-07 12:00"),
        ("2026-03-08 05:00", "2026-03-08 11:00"),  # the clocks go forward
        ("2026-11-01 05:00", "2026-11-01 12:00"),  # and back
        ("2026-03-07 15:00", "2026-03-07 15:00"),
    ],
)
def test_quiet_hours_follow_the_wall_clock(inside, over):
    assert NIGHT.over(utc(inside)) == utc(over)


def test_a_countdown_skips_quiet_hours_and_pauses():
    clock = Countdown(DAY, utc("2026-03-07 17:00"), NIGHT)
    assert clock.reaches() == utc("2026-03-09 00:00")  # that night is seven hours long
    clock.stop(utc("2026-03-08 06:00"))
    assert clock.left == 13 * HOUR
    clock.start(utc("2026-03-09 12:00"))
    assert clock.reaches() == utc("2026-03-10 01:00")
