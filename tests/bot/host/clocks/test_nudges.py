"""A player who is done nudges those who are not."""

import pytest

from render.host import controls
from tests.bot.host.cast import done
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def ann_is_done(world, **options):
    players = ann, *_ = world.members("Ann", "Bob", "Cat")
    for player in players:
        await world.slash(player, "prefs", reminders=0)
    await world.open("orion-trail", *players, overlap=True, **options)
    assert "Nudge" not in labels(await world.slash(ann, "hand"))
    await world.take_turn(ann)
    return players


async def nudge(world, who):
    """Return the answer, and who was pinged."""
    panel, before = await world.slash(who, "hand"), len(world.pings())
    answer = text(await world.press(who, panel, "Nudge"))
    return answer, [ping.user for ping in world.pings()[before:]]


@pytest.mark.parametrize(("turn_time", "spared"), [("3d", DAY), ("off", 8 * HOUR)])
async def test_a_table_gets_one_nudge_a_round_after_a_third_of_the_time(world, turn_time, spared):
    players = ann, bob, cat = await ann_is_done(world, turn_time=turn_time)
    possible = round(world.now + spared)
    await world.wait(spared - 60)
    answer, pinged = await nudge(world, ann)
    assert f"too soon to nudge Bob. You can nudge <t:{possible}:R>" in answer
    assert not pinged

    await world.wait(61)
    answer, pinged = await nudge(world, ann)
    assert ("You nudged Bob and Cat" in answer, pinged) == (True, [bob.id, cat.id])
    assert "A nudge from Ann" in text(world.last_post())

    await world.restart()
    await world.take_turn(bob)
    answer, pinged = await nudge(world, bob)
    assert ("one nudge a shift or round" in answer, pinged) == (True, [])

    await world.take_turn(cat)
    await world.take_turn(ann)
    await world.wait(spared + 1)
    assert (await nudge(world, ann))[1] == [player.id for player in await world.due(players)] != []


async def test_nobody_is_nudged_in_quiet_hours_or_away_not_even_afterwards(world):
    ann, bob, cat = await ann_is_done(world, turn_time="off")
    start = round(world.now)
    await world.slash(bob, "prefs", quiet_hours="8-12")
    await world.slash(cat, "away", until="3d")
    await world.wait(9 * HOUR)
    answer, pinged = await nudge(world, ann)
    assert f"Bob's quiet hours. You can nudge <t:{start + 12 * HOUR}:R>" in answer
    assert not pinged

    await world.slash(cat, "away", until="back")
    assert (await nudge(world, ann))[1] == []  # her clock stood still
    await world.wait(DAY)
    assert (await nudge(world, ann))[1] == [cat.id]
    before = len(world.pings())
    await world.wait(DAY)
    assert len(world.pings()) == before


async def test_a_refusal_names_an_absence_a_deadline_that_comes_first_and_a_pause(world):
    ann, bob, cat = await ann_is_done(world, turn_time="3h")
    await world.take_turn(cat)
    await world.slash(bob, "prefs", quiet_hours="0-8")
    await world.wait(2 * HOUR)
    assert "before you could nudge" in (await nudge(world, ann))[0]
    await world.slash(bob, "away", until="2d")
    assert "Bob is away." in (await nudge(world, ann))[0]
    panel = await world.slash(ann, "hand")
    await done(world, world.member("Mo", manage_messages=True), "pause")
    refused = await world.press(ann, panel, "Nudge")
    assert "⛔ **The game is paused" in text(refused)
    assert "Nudge" not in labels(refused)


async def test_without_overlap_a_round_has_one_nudge_and_only_from_those_who_are_done(bare):
    players = [bare.ann, bare.bob, bare.cat]
    address = await bare.open("star-truck", *players, overlap=False, turn_time="off")

    async def due():
        return (await bare.table()).match.due[0]

    async def answer(who):
        return (await bare.press(who, address, controls.Nudge())).screen.text

    while not (await bare.table()).round_of(None):
        await bare.play(players[await due()])
    assert "waiting for you too" in await answer(players[await due()])
    assert "no seat" in await answer(bare.mo)
    nudged = []
    for _ in range(6):
        await bare.wait(9 * HOUR)
        nudged.append("You nudged" in await answer(players[await due() - 1]))
        await bare.play(players[await due()])
    assert nudged == [True, False, False] * 2
