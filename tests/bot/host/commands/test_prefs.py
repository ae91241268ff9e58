"""/prefs and /away through the real bot."""

import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.host.people import Away, Prefs
from tests.support.world import DAY, components, text


async def test_several_zones_are_offered_with_their_times_and_the_rest_is_saved(world):
    ann = world.member("Ann")
    asked = await world.slash(ann, "prefs", time_zone="Spain", quiet_hours="12-7am", ping="dm")
    assert await world.host.prefs(ann.id) == Prefs(quiet_hours=(0, 420), ping_by_dm=True)
    assert "Your other choices are saved. Your time zone is still UTC." in text(asked)
    madrid, canaries = components(asked)[0]["options"]
    there = datetime.fromtimestamp(world.now, ZoneInfo("Europe/Madrid"))
    assert madrid["label"].startswith(f"Madrid: {there:%a %H}:")
    assert canaries["description"] == "Spain, with daylight saving"
    await world.restart()
    assert "Saved" in text(await world.pick(ann, asked, "Madrid"))
    assert await world.host.prefs(ann.id) == Prefs("Europe/Madrid", (0, 420), ping_by_dm=True)


async def test_an_unknown_town_is_asked_about_and_the_time_there_settles_it(world):
    ann = world.member("Ann")
    asked = await world.slash(ann, "prefs", time_zone="München")
    assert "nearest large city, or the time there now" in text(asked)
    assert await world.host.prefs(ann.id) == Prefs()
    there = datetime.fromtimestamp(world.now, ZoneInfo("Europe/Berlin"))
    await world.pick(ann, await world.slash(ann, "prefs", time_zone=f"{there:%H:%M}"), "Paris")
    assert (await world.host.prefs(ann.id)).zone == "Europe/Paris"


async def test_an_offset_is_stored_and_governs_quiet_hours_and_dates(world):
    ann = world.member("Ann")
    saved = await world.slash(ann, "prefs", time_zone="UTC+5:30", quiet_hours="23-7")
    assert "UTC+05:30" in text(saved)
    assert "does not follow daylight saving" in text(saved)
    await world.slash(ann, "away", until="tomorrow")
    prefs = await world.host.prefs(ann.id)
    assert prefs.away.until % DAY == 18.5 * 3600
    assert prefs.quiet.over(prefs.away.until) % DAY == 1.5 * 3600


async def test_suggestions_start_with_the_zones_that_go_by_that_name(world):
    ann = world.member("Ann")
    for said, first in (("spain", "Europe/Madrid"), ("UK", "Europe/London"), ("+2", "UTC+02:00")):
        assert next(iter((await world.suggest(ann, "prefs", "time_zone", said)).values())) == first


async def test_a_mode_with_no_date_asks_for_one_or_changes_the_absence(world):
    ann = world.member("Ann")
    assert "Until when?" in text(await world.slash(ann, "away", mode="autopilot"))
    assert (await world.host.prefs(ann.id)).away is None
    await world.slash(ann, "away", until="five days")
    until = (await world.host.prefs(ann.id)).away.until
    assert "The autopilot plays" in text(await world.slash(ann, "away", mode="autopilot"))
    assert "The autopilot plays" in text(await world.slash(ann, "away"))
    assert (await world.host.prefs(ann.id)).away == Away(until, autopilot=True)


async def test_a_long_absence_cannot_be_turned_into_a_hold(world):
    ann = world.member("Ann")
    await world.slash(ann, "away", until="a month", mode="autopilot")
    assert "14 days at the most" in text(await world.slash(ann, "away", mode="hold"))
    assert (await world.host.prefs(ann.id)).away.autopilot


def test_dateparser_is_not_loaded_until_a_calendar_date_needs_it():
    script = (
        "import sys, bot.host.service; from bot.host.commands.typed import read_moment;"
        "read_moment('friday', 'UTC', 1.8e9); assert 'dateparser' not in sys.modules;"
        "read_moment('3 March', 'UTC', 1.8e9); assert 'dateparser' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
