from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.host.clocks.clock import DAY, HOUR, Countdown, Quiet
from bot.host.commands import typed
from render.verbs import Refused

seeded = settings(derandomize=True, deadline=None, max_examples=150)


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
        ("1h30", 1.5),
        ("2 days 1 hour 30", 49.5),
        ("five days", 120),
        ("two weeks", 336),
        ("Thirty-six hours", 36),
        ("twenty one hours", 21),
        ("half an hour", 0.5),
        ("a fortnight", 336),
    ],
)
def test_durations(said, hours):
    assert typed.read_duration(said, "turn_time", 60, 14 * DAY) == round(hours * HOUR)


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("12", "Add a unit"),
        ("1.5", "Add a unit"),
        ("twelve", "12 what"),
        ("1h75", "not a length of time"),
        ("two three days", "not a length of time"),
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
        ("26 march", "2026-03-25 23:00"),
        ("apri 3", "2026-04-02 22:00"),
        ("wedn", "2026-03-31 22:00"),
        ("2026 April 3", "2026-04-02 22:00"),
        ("20260403", "2026-04-02 22:00"),
        ("2026/04/03", "2026-04-02 22:00"),
        ("5 Apr 26", "2026-04-04 22:00"),
        ("5 Jan 26", "2026-01-04 23:00"),
        ("next monday", "2026-03-29 22:00"),
        ("five days", "2026-03-31 12:00"),
        ("for two weeks", "2026-04-09 12:00"),
        ("1h30", "2026-03-26 13:30"),
        ("a month", "2026-04-25 22:00"),
        ("14.04.2026", "2026-04-13 22:00"),
        ("4/14/2026", "2026-04-13 22:00"),
        ("14/4/26", "2026-04-13 22:00"),
        ("14/4", "2026-04-13 22:00"),
        ("4/4", "2026-04-03 22:00"),
        ("Jan. 14", "2027-01-13 23:00"),
        ("Fri 3 April", "2026-04-02 22:00"),
    ],
)
def test_dates_mean_the_start_of_that_day_in_your_zone(said, moment):
    assert typed.read_moment(said, "Europe/Berlin", utc("2026-03-26 12:00")) == utc(moment)


@pytest.mark.parametrize(
    ("said", "moment"),
    [
        ("<t:1775000000:F>", "2026-03-31 23:33:20"),
        ("<t:1775000000>", "2026-03-31 23:33:20"),
        ("Friday, April 3, 2026 5:00 PM", "2026-04-03 15:00"),
        ("2026-04-03 17:00", "2026-04-03 15:00"),
        ("tomorrow at 9am", "2026-03-27 08:00"),
        ("26 March 18:00", "2026-03-26 17:00"),
        ("5pm", "2026-03-26 16:00"),
        ("noon", "2026-03-27 11:00"),
    ],
)
def test_a_time_of_day_is_kept(said, moment):
    assert typed.read_moment(said, "Europe/Berlin", utc("2026-03-26 12:00")) == utc(moment)


@pytest.mark.parametrize("now", ["2027-01-01", "2027-12-31", "2028-02-29"])
def test_a_date_with_no_year_is_the_next_such_day(now):
    for ahead in (0, 1, 45, 300):
        day = datetime.fromtimestamp(utc(now) + ahead * DAY, UTC)
        assert typed.read_moment(f"{day:%d %b}", "UTC", utc(now) + HOUR) == day.timestamp()


@pytest.mark.parametrize("said", ["3/4", "03.04.2026", "3-4-26"])
def test_a_day_and_month_that_could_be_swapped_are_asked_about(said):
    with pytest.raises(Refused, match="Do you mean `4 March 2026` or `3 April 2026`"):
        typed.read_moment(said, "UTC", utc("2026-01-02 12:00"))


@seeded
@given(st.lists(st.sampled_from([*"0139./-: ", "31", "2026", "feb", "fri", "pm", "month", "٣"])))
def test_any_date_is_read_or_refused(parts):
    with suppress(Refused):
        assert isinstance(typed.read_moment("".join(parts), "Asia/Tokyo", 1.8e9), float)


@pytest.mark.parametrize(
    "said",
    [
        *("03/04", "31 February", "feb 30", "13/13", "5", "soon", "march", "march 2026"),
        *("last friday", "Mon 3 April", "friday at 5", "10.30", "3 april or so"),
    ],
)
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
        ("12-7am", (0, 420)),
        ("10-7am", (1320, 420)),
        ("1-7am", (60, 420)),
        ("1-3pm", (780, 900)),
        ("9-5pm", (540, 1020)),
        ("10pm-12", (1320, 0)),
        ("from 11 p.m. till 7 a.m.", (1380, 420)),
        ("22h30-7h", (1350, 420)),
        ("off", None),
    ],
)
def test_quiet_hours(said, minutes):
    assert typed.read_hours(said) == minutes


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("11-7", "am and pm"),
        ("09-7am", "12 a day"),
        ("20-9", "12 a day"),
        ("07-07", "12 a day"),
        ("7-7", "`19:00–07:00` or `07:00–19:00`"),
        ("25-3", "not a span"),
        ("night", "not a span"),
    ],
)
def test_bad_quiet_hours(said, why):
    with pytest.raises(Refused, match=why):
        typed.read_hours(said)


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


@pytest.mark.parametrize(("zone", "over"), [("UTC+05:30", "01:30"), ("UTC-03:30", "10:30")])
def test_quiet_hours_at_a_fixed_offset(zone, over):
    ends = utc(f"2026-03-07 {over}")
    assert Quiet(zone, 23 * 60, 7 * 60).over(ends - 8 * HOUR) == ends
    assert Quiet(zone, 23 * 60, 7 * 60).over(ends - 9 * HOUR) == ends - 9 * HOUR


def test_a_countdown_skips_quiet_hours_and_pauses():
    clock = Countdown(DAY, utc("2026-03-07 17:00"), NIGHT)
    assert clock.reaches() == utc("2026-03-09 00:00")  # that night is seven hours long
    clock.stop(utc("2026-03-08 06:00"))
    assert clock.left == 13 * HOUR
    clock.start(utc("2026-03-09 12:00"))
    assert clock.reaches() == utc("2026-03-10 01:00")
