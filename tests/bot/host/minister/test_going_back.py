import pytest

from bot.games import TITLES
from bot.host.tables import history
from bot.host.tables.parts import Pause
from tests.bot.host.cast import (
    ask,
    credits,
    done,
    everything,
    heard,
    power,
    published,
    seat_three,
    skip,
    verified,
)
from tests.support.world import DAY, labels, primaries, text


async def latest_turn(world, who):
    return next(iter((await world.suggest(who, "minister rewind", "turn")).values()))


@pytest.mark.parametrize("game", TITLES)
async def test_a_rewind_restores_the_position_with_new_dice_and_pauses(world, game):
    cast = await seat_three(world, game, turn_time="5m")
    await skip(world)
    before = await world.table()
    (due,) = await world.due(cast.players)
    old_panel = await world.slash(due, "hand")
    await world.take_turn(due)
    played = await world.table()
    turn = await latest_turn(world, cast.mo)
    sure = await world.slash(cast.mo, "minister rewind", turn=turn, reason="Oops")
    assert f"{due.name} (entry {turn})" in text(sure)
    assert (await world.table()).match.hash == played.match.hash
    await world.press(cast.mo, sure, "Confirm")

    after = await world.table()
    assert [after.view(n) for n in (None, 0, 1, 2)] == [before.view(n) for n in (None, 0, 1, 2)]
    assert after.match.dice.key != before.match.dice.key
    assert after.match.state != before.match.state  # only the unseen cards differ
    log = await history.read(after, 0)
    assert log[:-1] == await history.read(played, 0)
    assert log[-1].entry.action.endswith(str(max(world.env.backend.interactions)))
    assert "(Undone)" in text(await world.slash(cast.bob, "log"))

    await world.wait(600)
    assert (await world.table()).table.pauses == [Pause.MINISTER]
    assert not primaries(await world.slash(due, "hand"))
    await done(world, cast.mo, "resume")
    hash_ = (await world.table()).match.hash
    stale = await world.press(due, old_panel, primaries(old_panel)[0]["label"])
    assert "out of date" in text(stale)
    assert (await world.table()).match.hash == hash_
    await skip(world, 1000)
    assert await verified(world, cast.bob) == published(world)

    stored = everything(world)
    assert "its seed is out" in text(await power(world, cast.mo, "rewind", turn=turn))
    assert everything(world) == stored


async def test_a_rewind_that_waits_for_confirmation_dies_with_the_game(world):
    cast = await seat_three(world)
    sure = await world.slash(cast.mo, "minister rewind", turn="1", reason="Oops")
    await done(world, cast.mo, "end", result=False)
    assert "settled" in text(await world.press(cast.mo, sure, "Confirm"))


async def test_a_rewind_undoes_a_ruling_and_a_removal_and_drops_votes(world):
    cast = await seat_three(world)
    gone = cast.cat if cast.bob in await world.due(cast.players) else cast.bob
    before = await credits(world, 0)
    await done(world, cast.mo, "grant", player="Ann", amount=500)
    await done(world, cast.mo, "seat remove", player=gone.name)
    await ask(world, cast.ann, "end")
    await done(world, cast.mo, "rewind", turn=await latest_turn(world, cast.mo))
    assert await credits(world, 0) == before
    assert f"{gone.name}'s seat is back in the game, and Sprocket (bot) plays it" in heard(world)
    assert "vote 1 is dropped" in text(world.last_post())


async def test_a_rewind_needs_a_turn_that_has_been_played(world):
    cast = await seat_three(world)
    stored = everything(world)
    for turn in ("0", "999", "-1", "soon", "9" * 400, "٣x"):
        assert "Pick a `turn`" in text(await power(world, cast.mo, "rewind", turn=turn))
    assert everything(world) == stored


async def buy_a_permit(world, who):
    permit = next(iter((await world.suggest(who, "truck buy", "permit")).values()))
    await world.slash(who, "truck buy", permit=permit)


async def test_undo_takes_back_your_own_last_move_once(world):
    cast = await seat_three(world)
    (due,) = await world.due(cast.players)
    other = next(player for player in cast.players if player is not due)
    before = await world.table()
    await buy_a_permit(world, due)
    assert (await world.table()).match.state != before.match.state
    assert "your own last move" in text(await world.slash(other, "undo"))
    await world.wait(3600)
    assert "Taken back" in text(await world.slash(due, "undo"))
    after, n = await world.table(), before.match.due[0]
    assert after.match.state == before.match.state
    assert after.table.seats[n].wait.clock == before.table.seats[n].wait.clock
    assert "your own last move" in text(await world.slash(due, "undo"))
    await done(world, cast.mo, "end")
    assert await verified(world, due) == published(world)


@pytest.mark.parametrize("since", ["a card", "a ruling", "another player"])
async def test_undo_is_refused_after(world, since):
    cast = await seat_three(world)
    (due,) = await world.due(cast.players)
    await buy_a_permit(world, due)
    if since == "a card":
        await world.slash(due, "truck draw")
    elif since == "a ruling":
        await done(world, cast.mo, "fine", player=due.name, amount=1)
    else:
        await skip(world, 2)
    stored = everything(world)
    assert "your own last move" in text(await world.slash(due, "undo"))
    assert everything(world) == stored


async def test_a_dispute_pings_the_minister_and_holds_the_table_until_they_answer(world):
    cast = await seat_three(world)
    await skip(world, 1)
    menu = await world.press(cast.bob, await world.slash(cast.bob, "log"), "Call the Minister")
    entry, told = next(iter(await world.suggest(cast.bob, "call-minister", "entry"))).split(": ", 1)
    await world.pick(cast.bob, menu, f"{entry}:")
    call = world.last_post()
    assert "Bob called the Minister" in text(call)
    assert f"Minister about entry {entry}" in text(await world.slash(cast.bob, "log"))
    assert f"> {told[:8]}" in text(call)
    pinged = {int(user) for user in world.sent()[-1][1]["allowed_mentions"]["users"]}
    assert pinged == {cast.ann.id, world.env.backend.get_guild(world.guild.id).owner_id}
    (due,) = await world.due(cast.players)
    assert not primaries(await world.slash(due, "hand"))
    assert "paused" in text(await world.slash(due, "truck stay"))
    assert "already" in text(await world.slash(cast.cat, "call-minister", reason="Me too"))
    assert "Only this table's" in text(await world.press(cast.bob, call, "Play on"))
    assert "They have been asked" in text(await world.press(cast.ann, call, "Play on"))
    assert not primaries(await world.slash(due, "hand"))
    await world.press(cast.mo, call, "Play on")
    assert "The dispute is over, so vote 1 is dropped" in heard(world)
    assert primaries(await world.slash(due, "hand"))


async def test_disputes_lapse_cost_no_clock_time_and_are_limited(world):
    cast = await seat_three(world, turn_time="1h")
    await world.slash(cast.bob, "call-minister", entry="0", reason="Rigged")
    await world.wait(DAY - 1)
    assert (await world.table()).table.pauses == [Pause.DISPUTE]
    await world.wait(2)
    assert not (await world.table()).table.pauses
    assert "Nobody answered the dispute in time" in heard(world)
    await world.slash(cast.bob, "call-minister", reason="Still rigged")
    await done(world, cast.mo, "resume")
    assert "ran out of time" not in heard(world)
    assert "used your 2 calls" in text(await world.slash(cast.bob, "call-minister", reason="Again"))


async def test_a_dispute_needs_a_seat_and_a_real_entry(world):
    cast = await seat_three(world)
    stored = everything(world)
    assert "no seat" in text(await world.slash(cast.zed, "call-minister", entry="1"))
    for entry in ("999", "-1", "that one"):
        assert "number from `/log`" in text(
            await world.slash(cast.bob, "call-minister", entry=entry)
        )
    assert "Pick an entry…" in labels(await world.slash(cast.bob, "call-minister"))
    assert everything(world) == stored
