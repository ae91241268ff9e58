"""What holds a round open, what ends it, and what becomes of those who come or go."""

from unittest import mock

import pytest

from bot.host.leagues import entries
from bot.host.leagues.league import Stage
from bot.host.tables.parts import Pause
from engine.match import Match, Via, entry_decoder
from render.escaping import plain
from tests.bot.host.cast import done, heard, skip, verified
from tests.bot.host.leagues.entrants import (
    begin_to_play,
    decide,
    decide_round,
    open_league,
    people_at,
    play_out,
    press_gone,
    rule,
    saved,
    settle,
    sheet,
    threads,
)
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def rounds(world):
    await settle(world)
    return len((await saved(world)).rounds)


async def test_the_notice_follows_the_defaults_and_only_moderators_run_it(world):
    mo, ann = world.member("Mo", manage_guild=True), world.member("Ann")
    league = {"game": "star-truck", "name": "@everyone **Cup**", "rounds": 2}
    await world.slash(mo, "server defaults star-truck", turn_time="3h", computers=2, rounds=5)
    assert "Only a moderator" in text(await world.slash(ann, "league open", **league))
    assert "`name`" in text(await world.slash(mo, "league open", **league | {"name": "🏆"}))
    notice = await world.slash(mo, "league open", **league)
    assert labels(notice)[:3] == ["Join", "Leave", "Start"]
    assert not notice.ephemeral
    assert "3 hours" in text(notice)
    assert plain(league["name"]) in text(notice)
    assert "Ann" in text(await world.press(ann, notice, "Join"))
    assert "already" in text(await world.press(ann, notice, "Join"))
    assert "at least two" in text(await world.press(mo, notice, "Start"))
    assert "Ann" not in text(await world.press(ann, notice, "Leave"))
    for person in (ann, mo):
        await world.press(person, notice, "Join")
    for command in ("settings star-truck", "pause", "cancel"):
        assert "Only a moderator" in text(await world.slash(ann, f"league {command}"))
    assert "Only a moderator" in text(await world.press(ann, notice, "Start"))
    assert "plays Star Truck" in text(await world.slash(mo, "league settings orion-trail"))
    await world.slash(mo, "league settings star-truck", pace="live")
    await world.press(mo, notice, "Start")
    await settle(world)
    t = await world.table(*await threads(world))
    assert (len(t.table.seats), t.table.terms.turn_time, t.options.rounds) == (2, 120, 5)
    assert "already started" in text(await world.slash(mo, "league settings star-truck"))


async def test_limits_are_stated_and_a_league_nobody_starts_closes(world):
    cast = await open_league(world, 2, start=False)
    with mock.patch.multiple(entries, ENTRANTS=2, LEAGUES_A_SERVER=2):
        assert "full, with 2" in text(await world.press(cast.mo, cast.notice, "Join"))
        for said in ("## Plate", "can have 2 leagues"):
            other = {"game": "orion-trail", "name": "Plate", "rounds": 1}
            assert said in text(await world.slash(cast.mo, "league open", **other))
    assert "Several" in text(await world.slash(cast.mo, "league standings"))
    assert "## Cup" in text(await world.slash(cast.mo, "league standings", league="cup"))
    await world.wait(30 * DAY + 1)
    assert "Nobody started **Cup**" in heard(world)
    assert "has ended" in text(await press_gone(world, cast.mo, cast.notice, "Join"))


async def test_a_tie_that_nobody_breaks_is_shared_after_a_day(world):
    cast = await open_league(world, 2, rounds=1)
    [thread] = await threads(world)
    await begin_to_play(world)
    await done(world, cast.mo, "end", at=thread)
    await world.wait(DAY - 60)
    assert "Champion" not in heard(world)
    await world.wait(120)
    assert "share the title of Champion" in text(world.last_post())


async def test_a_tie_with_somebody_who_forfeited_holds_up_nothing(world):
    cast = await open_league(world, 2, rounds=1)
    [thread], ann = await threads(world), cast.players[0]
    await begin_to_play(world)
    await world.press(ann, await world.slash(ann, "leave", thread), "Leave for good")
    with mock.patch.object(Match, "winners", (0, 1)):
        await done(world, cast.mo, "end", at=thread)
        await settle(world)
    assert "**P1** is the Champion" in text(world.last_post())


@pytest.mark.parametrize("answered", [False, True])
async def test_a_dispute_holds_the_next_round_unless_it_was_answered(world, answered):
    cast = await open_league(world, 2, "orion-trail", turn_time="off")
    [thread] = await threads(world)
    await world.slash(cast.players[0], "call-minister", thread, reason="Hm")
    await (done(world, cast.mo, "answer", at=thread) if answered else world.wait(DAY + 1))
    await play_out(world, thread)
    assert len((await world.table(thread)).match.winners) == 1
    assert await rounds(world) == 1 + answered
    await world.wait(DAY + 1)
    assert await rounds(world) == 2


async def test_a_verdict_after_the_last_round_names_a_new_champion(world):
    cast = await open_league(world, 2, rounds=1)
    [thread] = await threads(world)
    await decide(world, cast, thread)
    t = await world.table(thread)
    await rule(world, cast, thread, loser := 1 - t.match.winners[0])
    assert f"**{t.names[loser]}** is the Champion" in text(world.last_post())


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize(
    ("game", "length"), [("star-truck", {"game_rounds": 20}), ("orion-trail", {"legs": 3})]
)
async def test_at_the_time_limit_the_shift_or_round_is_played_out(world, game, length, overlap):
    settings = {"turn_time": "off", "round_time": "2d", "overlap": overlap} | length
    cast = await open_league(world, 3, game, **settings)
    [thread] = await threads(world)
    await skip(world, 1 if overlap else 4, thread)
    before = await world.table(thread)
    await world.wait(DAY)
    await world.restart(down_for=3 * DAY)
    await world.wait(DAY - HOUR)
    assert (await world.table(thread)).match.due
    await world.wait(HOUR + 60)
    t = await world.table(thread)
    assert "out of time" in heard(world, at=thread)
    assert "Game over" in text(world.last_post(thread))
    rows = await world.host.store.log(t.table.id, before.match.length)
    played = [
        e for e in map(entry_decoder(t.game).decode, (r.entry for r in rows)) if e.seat is not None
    ]
    assert {entry.via for entry in played} == {Via.STAND_IN}
    assert {entry.seat for entry in played} >= set(before.match.due)
    assert len({entry.turn if overlap else entry.round for entry in played}) == 1
    assert t.round_of(None) > before.round_of(None)
    assert await verified(world, cast.mo, thread)
    await world.wait(DAY)
    assert await rounds(world) == 2


async def test_late_entry_leaving_a_table_and_leaving_the_server(world):
    cast = await open_league(world, 4)
    [thread], (ann, bob, cat, dee), late = await threads(world), cast.players, world.member("=Late")
    assert "round 2" in text(await world.press(late, world.last_post(), "Join"))
    for person in (ann, bob):
        await world.press(person, await world.slash(person, "leave", thread), "Leave for good")
    await world.press(bob, world.last_post(), "Join")
    world.guild.remove_member(cat)
    await decide(world, cast, thread)
    table = (await world.table(*await threads(world, 2))).table
    assert set(table.people) == {bob.id, dee.id, late.id}
    rows = await sheet(world, dee)
    assert [rows[name]["round 1"] for name in (ann.name, bob.name, "'=Late")] == ["0.0", "0.0", ""]
    assert "too late" in text(await press_gone(world, ann, cast.notice, "Join"))


async def test_the_last_player_left_is_champion_at_once(world):
    cast = await open_league(world, 2, rounds=5)
    ann, bob = cast.players
    await world.press(ann, await world.press(ann, cast.notice, "Leave"), "Leave the league")
    await settle(world)
    await decide_round(world, cast)
    assert f"**{bob.name}** is the Champion" in text(world.last_post())


async def test_a_pause_stops_every_clock_and_cancelling_ends_every_game(world):
    cast = await open_league(world, 5, round_time="2d")
    finished, playing = await threads(world)
    await decide(world, cast, finished)
    await world.slash(cast.mo, "league pause")
    await world.wait(3 * DAY)
    t = await world.table(playing)
    assert (t.table.pauses, [s.misses for s in t.table.seats]) == ([Pause.LEAGUE], [0, 0])
    await world.slash(cast.mo, "league resume")
    await world.wait(HOUR)
    await world.take_turn(
        (await world.due(await people_at(world, cast, playing), playing))[0], playing
    )
    await world.press(cast.mo, await world.slash(cast.mo, "league cancel"), "Cancel the league")
    await world.wait(3 * DAY)
    assert "with no result" in text(world.last_post(playing))
    assert await verified(world, cast.mo, playing)
    assert ((await saved(world)).stage, len(world.channel.threads)) == (Stage.CANCELLED, 2)
    assert "Champion" not in heard(world) + text(await world.slash(cast.mo, "league standings"))
