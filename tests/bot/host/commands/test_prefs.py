"""/prefs and /away through the real bot."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.host.commands import options
from bot.host.commands.forms import form_for
from bot.host.people.person import Caller, Person
from bot.host.people.settings import Away, Prefs
from tests.support.world import DAY, components, labels, text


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
    asked = await world.slash(ann, "prefs", time_zone="Kleinkleckersdorf")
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


async def test_extending_an_absence_keeps_its_mode_and_a_new_one_is_a_hold(world):
    ann = world.member("Ann")
    await world.slash(ann, "away", until="2 days", mode="autopilot")
    assert "The autopilot plays" in text(await world.slash(ann, "away", until="20 days"))
    await world.slash(ann, "away", until="back")
    assert "clocks are held" in text(await world.slash(ann, "away", until="2 days"))


@pytest.mark.parametrize(("mode", "how"), [("hold", "are held"), ("autopilot", "autopilot plays")])
async def test_prefs_says_that_you_are_away_and_lets_you_come_back(world, mode, how):
    ann = world.member("Ann")
    await world.slash(ann, "away", until="2 days", mode=mode)
    until = (await world.host.prefs(ann.id)).away.until
    shown = await world.slash(ann, "prefs")
    assert f"**Away** until <t:{round(until)}:f>" in text(shown)
    assert how in text(shown)
    await world.press(ann, shown, "I'm back")
    shown = await world.slash(ann, "prefs")
    assert "Away" not in text(shown)
    assert "Go away…" in labels(shown)


@pytest.mark.parametrize(
    ("language", "said", "times"),
    [
        ("en", "tomorrow at 5", ["05:00", "17:00"]),
        ("de", "uebermorgen 18 Uhr", ["18:00"]),
        ("es", "mañana a las 11", ["11:00", "23:00"]),
        ("pt_BR", "até amanhã às 18h", ["18:00"]),
    ],
)
async def test_a_suggestion_gives_what_it_showed(world, language, said, times):
    ann = world.member("Ann")
    await world.slash(ann, "prefs", time_zone="San Francisco", language=language)
    offered = await world.suggest(ann, "away", "until", said)
    for (label, value), time in zip(offered.items(), times, strict=True):
        assert label.endswith(f"{time} (America/Los_Angeles)")
        for sent in (label, value):
            await world.slash(ann, "away", until=sent)
            until = (await world.host.prefs(ann.id)).away.until
            there = datetime.fromtimestamp(until, ZoneInfo("America/Los_Angeles"))
            assert f"{there:%H:%M}" == time
            assert str(there.day) in label.replace(".", " ").split()
            [back] = await world.suggest(ann, "away", "until", "back")
            await world.slash(ann, "away", until=back)
            assert (await world.host.prefs(ann.id)).away is None


@pytest.mark.parametrize("said", ["soon", "2020-01-01", "999999999 weeks", "9" * 600, "²", "<t:1>"])
async def test_nothing_is_suggested_for_what_would_be_refused(world, said):
    ann = world.member("Ann")
    assert await world.suggest(ann, "away", "until", said) == {}
    assert await world.suggest(ann, "prefs", "quiet_hours", said) == {}


async def test_both_readings_of_quiet_hours_are_suggested_and_a_form_still_takes_text(world):
    ann = world.member("Ann")
    night, day = await world.suggest(ann, "prefs", "quiet_hours", "11-7")
    asked = text(await world.slash(ann, "prefs", quiet_hours="11-7"))
    assert f"`{night}` or `{day}`" in asked
    await world.slash(ann, "prefs", quiet_hours=night)
    assert (await world.host.prefs(ann.id)).quiet_hours == (23 * 60, 7 * 60)
    commands = world.env.bot.service.commands
    caller = Caller(Person(ann.id, "Ann"), 1, world.guild.id, world.channel.id)
    for name, option in (("prefs", "quiet_hours"), ("away", "until")):
        form = await form_for(world.host, caller, commands, name)
        assert [field.choices for field in form.fields if field.name == option] == [[]]


async def test_a_span_is_shown_in_full_and_a_bare_number_in_each_unit_that_fits(world):
    command = options.showing_spans(world.env.bot.service.commands["new star-truck"])

    async def shown(said):
        offered = await options.suggestions(world.host, None, command, "turn_time", said)
        return [choice.label for choice in offered]

    assert await shown("3d 2h30") == ["3 days 2 hours 30 minutes"]
    assert await shown("20") == ["20 minutes", "20 hours"]
    assert await shown("never") == ["turned off"]
    assert await shown("15d") == await shown("soon") == []
