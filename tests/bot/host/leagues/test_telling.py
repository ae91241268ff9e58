"""Who is told what, and that every screen of a league says the same."""

from datetime import UTC, datetime
from unittest import mock

import pytest

from bot.host.leagues import pings
from bot.host.leagues.scoring import points_at
from bot.host.notices import reports
from bot.host.tables import seats
from render.escaping import NAME_LENGTH
from render.fitting import length
from render.host.layout import mention
from render.host.leagues import screens
from render.host.spreadsheet import spreadsheet
from render.language import languages, speaking
from tests.bot.host.cast import done
from tests.bot.host.leagues.entrants import (
    decide,
    decide_round,
    now_showing,
    open_league,
    play_out,
    saved,
    settle,
    sheet,
    threads,
)
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


def pinged(world, about):
    return sorted(ping.user for ping in world.pings() if about in ping.text and not ping.by_dm)


@pytest.mark.parametrize("why", ["no longer hold your seat", "on autopilot, so", "too many tables"])
async def test_somebody_who_is_put_out_hears_why_and_can_come_back(world, why):
    cast = await open_league(
        world, 3, start=False, rounds=3, turn_time="1h", game_rounds=6, shift=1, overlap=True
    )
    ann = cast.players[0]
    if "tables" in why:
        await world.slash(ann, "new star-truck", thread=True)
    with mock.patch.object(seats, "TABLES_A_PERSON", 1 if "tables" in why else 9):
        await world.press(cast.mo, cast.notice, "Start")
        await settle(world)
    [thread] = await threads(world)
    if "seat" in why:
        await done(world, cast.mo, "seat remove", at=thread, player=ann.name)
    for _ in range(2 if "autopilot" in why else 0):
        await play_out(world, thread, ann)
        await world.wait(HOUR)
    if (await world.table(thread)).match.due:
        await decide(world, cast, thread)
    assert pinged(world, why) == pinged(world, "you are out") == [ann.id]
    told = next(post for post in world.posts() if why in text(post))
    assert "You are in" in text(await world.press(ann, told, "Join"))


async def test_standings_and_the_champion_ping_each_player_once_and_after_quiet_hours(world):
    cast = await open_league(world, 5, turn_time="off")
    sleeper, everybody = cast.players[0], sorted(cast.by_id)
    hour = datetime.fromtimestamp(world.now, UTC).hour
    await world.slash(sleeper, "prefs", quiet_hours=f"{hour}:00-{(hour + 3) % 24}:00")
    with mock.patch.object(pings, "PINGS_A_POST", 3):
        await decide_round(world, cast)
    assert len(pinged(world, "after round 1")) == 3
    assert pinged(world, "after round 1") + pinged(world, "new standings") == everybody[1:]
    await world.wait(3 * HOUR)
    assert pinged(world, "new standings").count(sleeper.id) == 1
    await decide_round(world, cast)
    assert pinged(world, "Champion") == everybody


@pytest.mark.parametrize("language", languages())
def test_the_longest_post_has_room_for_its_pings(language):
    heading = screens.Heading("0", "*" * 50, "", 1, False, True, True, True, guild=1)
    ranked = [screens.Ranked(1, "@*" * (NAME_LENGTH // 2) + " (256)", 0, 0, 0, {}, False)]
    with speaking(language):
        post = screens.standings_post(heading, 1, ranked * 256, True, True)
    assert length(post.text + f" {mention(2**64)}" * pings.PINGS_A_POST) <= 2000


async def test_every_copy_of_the_notice_is_kept_current(world):
    cast = await open_league(world, 2, start=False, rounds=1)
    bob, cat = cast.players[1], world.member("Cat")

    async def copies():
        await settle(world)
        found = [post for post in world.posts() if text(post).startswith("## Cup")]
        assert len(found) == 3
        [only] = {(text(post), *labels(post)) for post in found}
        return only

    await world.slash(cast.mo, "league settings star-truck", turn_time="5h")
    await world.press(cat, await world.slash(cat, "league standings"), "Join")
    said, *_ = await copies()
    assert all(part in said for part in ("5 hours", "Cat", "comes by DM"))
    await world.slash(bob, "league leave")
    assert bob.name not in (await copies())[0]
    await world.press(cast.mo, cast.notice, "Start")
    assert (await copies())[1:] == ("Leave", "Standings", "How it works")
    await decide_round(world, cast)
    assert (await copies())[1:] == ("Standings", "How it works")


async def test_after_a_drop_out_the_table_and_the_league_give_the_same_points(world):
    cast = await open_league(world, 3)
    [thread], ann = await threads(world), cast.players[0]
    before = await world.table(thread)
    assert await points_at(world.host.store, before) is None
    with mock.patch.object(reports, "concerns_league", return_value=False):
        await world.press(ann, await world.slash(ann, "leave", thread), "Leave for good")
        await play_out(world, thread)
    early = await points_at(world.host.store, await world.table(thread))
    assert not (await saved(world)).pairings[0].places
    await world.wait(DAY + 60)
    assert await points_at(world.host.store, await world.table(thread)) == early
    rows = await sheet(world, ann)
    scored = {seat.name: got for seat, got in zip(before.table.seats, early, strict=True)}
    assert scored.pop(ann.name) is None
    assert scored == {name: float(rows[name]["points"]) for name in scored}
    assert sum(scored.values()) == 18
    assert (rows[ann.name]["place"], rows[ann.name]["points"]) == ("3", "0.0")
    assert "Your table" not in text(await world.slash(ann, "league standings"))
    assert ann.name not in text(now_showing(world, cast.notice))


async def test_namesakes_are_told_apart(world):
    cast = await open_league(world, ["Sam", "sam", "Sam (2)"])
    names = ["Sam", "sam (3)", "Sam (2)"]
    assert list(await sheet(world, cast.mo)) == names
    for post in (now_showing(world, cast.notice), world.last_post()):
        assert all(name in text(post) for name in names)
    assert "sam (3) (you)" in text(await world.slash(cast.players[1], "league standings"))


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", '1,"\'=A;""B""",-1.5,""'),
        *((code, '1;"\'=A;""B""";"-1,5";""') for code in ("de", "es", "pt_BR")),
    ],
)
def test_a_spreadsheet_is_written_for_its_readers_language(language, line):
    with speaking(language):
        assert spreadsheet([[1, '=A;"B"', -1.5, ""]]) == f"\ufeff{line}\r\n".encode()
