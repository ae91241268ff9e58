"""A lobby tells whoever can start it, and its thread takes in its people and is put away."""

from bot.host.clocks.clock import DAY
from render.host import controls
from tests.support import limits


def calls_for(bare, who):
    return [message for message in bare.sent() if who.user in message.pings]


async def test_a_full_lobby_calls_its_opener_once_with_a_start_button(bare):
    lobby = await bare.command(bare.ann, "new orion-trail")
    await bare.press(bare.bob, lobby.address, controls.Join())
    assert calls_for(bare, bare.ann) == []
    await bare.press(bare.cat, lobby.address, controls.Join())
    (call,) = calls_for(bare, bare.ann)
    assert "you to start it" in (await bare.command(bare.ann, "games")).screen.text
    await bare.choose(bare.ann, call, "Start")
    assert (await bare.table()).started


async def test_a_rematch_calls_its_opener_when_everybody_is_back(bare):
    address = await bare.open("star-truck", bare.ann, bare.bob, bare.dee)
    await bare.command(bare.mo, "minister end", reason="Enough")
    await bare.press(bare.bob, address, controls.Rematch())
    own = await bare.press(bare.bob, address, controls.Rematch())
    assert "when you press **Start**" in own.screen.text
    theirs = await bare.press(bare.ann, address, controls.Rematch())
    assert "when Bob presses **Start**" in theirs.screen.text
    before = len(calls_for(bare, bare.bob))
    await bare.press(bare.dee, address, controls.Rematch())
    (call,) = calls_for(bare, bare.bob)[before:]
    assert [control.label for control in limits.controls(call.screen)] == ["Start"]


async def test_a_new_opener_hears_that_the_lobby_is_theirs_and_all_hear_that_it_closed(bare):
    lobby = await bare.command(bare.ann, "new star-truck")
    for person in (bare.bob, bare.cat):
        await bare.press(person, lobby.address, controls.Join())
    await bare.press(bare.ann, lobby.address, controls.Part())
    (call,) = calls_for(bare, bare.bob)
    assert "now yours" in call.screen.text
    await bare.wait(7 * DAY + 1)
    (call,) = calls_for(bare, bare.cat)
    assert "The lobby closed" in call.screen.text


async def test_a_thread_takes_in_its_players_and_is_archived_a_day_after_its_last_game(bare):
    await bare.command(bare.ann, "new star-truck", thread=True)
    (thread,) = bare.server.thread_members
    address = (await bare.table(thread)).address
    await bare.press(bare.bob, address, controls.Join(), thread)
    assert bare.server.thread_members[thread] == [bare.ann.user, bare.bob.user]
    await bare.press(bare.ann, address, controls.Start(), thread)
    await bare.command(bare.mo, "minister end", thread, reason="Enough")
    await bare.press(bare.ann, address, controls.Rematch(), thread)
    await bare.wait(2 * DAY)
    assert bare.server.archived == []
    await bare.command(bare.ann, "leave", thread)
    await bare.wait(DAY + 1)
    assert bare.server.archived == [thread]


async def test_a_league_sends_no_dm_until_its_player_has_come_to_the_table(bare):
    notice = await bare.command(bare.mo, "league open", game="orion-trail", name="Cup", rounds=1)
    for person in (bare.ann, bare.bob):
        await bare.choose(person, notice, "Join")
    await bare.choose(bare.mo, notice, "Start")
    assert bare.sent(bare.ann) == bare.sent(bare.bob) == []
    (thread,) = bare.server.thread_members
    await bare.play(bare.ann, at=thread)
    await bare.wait(DAY + 1)  # a hand goes as the next round begins
    assert (await bare.table(thread)).round_of(None) == 2
    assert (bool(bare.sent(bare.ann)), bare.sent(bare.bob)) == (True, [])


async def test_a_league_table_says_what_leaving_costs_and_what_its_result_scores(bare):
    notice = await bare.command(bare.mo, "league open", game="orion-trail", name="Cup", rounds=2)
    for person in (bare.ann, bare.bob, bare.dee):
        await bare.choose(person, notice, "Join")
    await bare.choose(bare.mo, notice, "Start")
    (thread,) = bare.server.thread_members
    sure = await bare.command(bare.dee, "leave", thread)
    assert "out of the league" in sure.screen.text
    await bare.choose(bare.dee, sure, "Leave for good")
    await bare.command(bare.mo, "league pause")
    desk = await bare.command(bare.mo, "minister desk", thread)
    assert "Resume" not in [control.label for control in limits.controls(desk.screen)]
    await bare.command(bare.mo, "league resume")
    await bare.command(bare.mo, "minister end", thread, reason="Enough")
    await bare.command(bare.mo, "minister verdict", thread, winner="Bob", reason="Tie")
    result = await bare.command(bare.ann, "hand", thread)
    assert "League points: Bob **12** · Ann **6**\n" in result.screen.text
    assert "Rematch" not in [control.label for control in limits.controls(result.screen)]
    assert "Cup" in (await bare.choose(bare.ann, result, "Standings")).screen.text
