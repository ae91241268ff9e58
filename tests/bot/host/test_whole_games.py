"""Whole games through discord.py and simcord."""

from random import Random

import pytest
from msgspec.structs import astuple

from render.verbs import Kind
from tests.support.world import labels, primaries, text

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
VERBS = {"choose": "play"}


async def type_a_move(world, who, at=None):
    """Make the steady move by slash command, taking its arguments from autocomplete."""
    s = await world.table(at)
    action = s.game.captains["steady"](s.view(s.table.seat_of(who.id)), Random(0))
    tag = action.__struct_config__.tag
    verb = next(verb for verb in s.presenter.verbs if verb.name in (tag, VERBS.get(tag)))
    name, options = f"{s.presenter.command} {verb.name}", {}
    for param, value in zip(verb.params, astuple(action), strict=True):
        options[param.name] = value if isinstance(value, int) and not param.suggest else str(value)
        if param.kind is Kind.SEAT:
            options[param.name] = s.names.raw[value]
        if param.suggest:
            offered = await world.suggest(who, name, param.name, str(value), at=at)
            assert str(value) in offered.values(), (name, value, offered)
    reply = await world.slash(who, name, at=at, **options)
    if "Do it anyway" in labels(reply):
        reply = await world.press(who, reply, "Do it anyway")
    assert reply.ephemeral
    assert "⛔" not in text(reply)


async def type_to_the_end(world, players, moves=10_000, at=None):
    for _ in range(moves):
        if not (due := await world.due(players, at)):
            return
        await type_a_move(world, due[0], at)


async def assert_over(world, at=None):
    s = await world.table(at)
    results = [post for post in world.posts(at) if "Game over" in post.content]
    assert results == [world.last_post(at)]
    assert s.names.of(s.match.winners) in results[0].content
    assert s.match.hash[:32] in text(results[0])
    return s


@pytest.mark.parametrize(("seats", "rounds"), [(2, None), (4, 10), (8, 5)])
async def test_star_truck_by_the_suggested_button_across_a_restart(world, seats, rounds):
    players = world.members(*NAMES[:seats])
    await world.open("star-truck", *players, **({"rounds": rounds} if rounds else {}))
    await world.play(players, turns=2 * seats + 1)
    (who,) = await world.due(players)
    ping, panel = world.last_post(), await world.slash(who, "hand")
    before = (await world.table()).match.length

    await world.restart()

    assert primaries(await world.press(who, ping, "My panel")) == primaries(panel)
    await world.press(who, panel, primaries(panel)[0]["label"])
    assert (await world.table()).match.length > before
    await world.play(players)
    s = await assert_over(world)
    assert s.match.state.round == (rounds or 20)
    assert sum(captain.deliveries for captain in s.match.state.captains) >= 2


@pytest.mark.parametrize(("seats", "rounds"), [(2, 20), (4, 6), (8, 3)])
async def test_star_truck_by_slash_commands_across_a_restart(world, seats, rounds):
    players = world.members(*NAMES[:seats])
    await world.open("star-truck", *players, rounds=rounds)
    await type_to_the_end(world, players, moves=7 * seats)
    await world.restart()
    await type_to_the_end(world, players)
    assert (await assert_over(world)).match.state.round == rounds


async def test_star_truck_with_every_expansion(world):
    players = world.members("Ann", "Bob")
    on = dict.fromkeys(("deals", "upgrades", "pirates", "investments"), True)
    await world.open("star-truck", *players, computers=2, level="expert", rounds=12, **on)
    await world.play(players)
    await assert_over(world)


async def test_a_usual_turn_takes_four_presses_or_fewer(world):
    players = world.members("Ann", "Bob")
    await world.open("star-truck", *players)
    turns = []
    while due := await world.due(players):
        turns.append(await world.take_turn(due[0]))
    without_shopping = [[p for p in presses if not p.startswith("Buy")] for presses in turns]
    assert max(map(len, without_shopping)) <= 4
    assert sum(len(presses) <= 4 for presses in turns) > 0.8 * len(turns)


async def test_orion_trail_for_two_with_dms_closed_beside_star_truck(world):
    ann, bob, cy = world.members("Ann", "Bob", "Cy")
    world.close_dms(ann)
    next_door = world.guild.create_text_channel("next-door")
    await world.open("star-truck", bob, cy, at=next_door, rounds=8)
    await world.open("orion-trail", ann, bob)
    told = 0
    while due := await world.due([ann, bob]):
        told += "I cannot DM you" in text(await world.slash(ann, "hand"))
        await world.take_turn(due[0])
        await world.play([bob, cy], at=next_door, turns=1)
    await assert_over(world)
    await world.play([bob, cy], at=next_door)
    await assert_over(world, next_door)
    assert told == 1
    assert not world.dms(ann)
    assert sum(channel == ann.user.dm_channel.id for channel, _ in world.sent()) == 1
    assert len(world.dms(bob)) > 5


async def test_orion_trail_for_three_restarted_during_a_secret_choice(world):
    players = ann, bob, cy = world.members("Ann", "Bob", "Cy")
    next_door = world.guild.create_text_channel("next-door")
    await world.open("star-truck", ann, cy, at=next_door, rounds=3)
    await world.open("orion-trail", *players)
    hand = world.dms(ann)[-1]
    first, second = labels(hand)[:2]
    panel = await world.press(ann.user, hand, first)
    held = (await world.table()).match.state.hands[0]
    assert (await world.table()).match.state.chosen[0] == held[0]
    assert "Waiting for Bob and Cy" in world.last_post().content

    await world.restart()

    await world.slash(ann, "trail play", card=str(held[1]))
    await world.press(bob.user, world.dms(bob)[-1], labels(world.dms(bob)[-1])[0])
    crew = (await world.table()).pack.crew_card
    said = "".join(text(post) for post in world.posts())
    assert not any(crew[card].name in said for card in held), (first, second, panel)
    await world.take_turn(cy)
    assert crew[held[1]].name in "".join(text(post) for post in world.posts())
    await world.play([ann, cy], at=next_door)
    await world.play(players)
    await assert_over(world)
    await assert_over(world, next_door)


async def test_orion_trail_by_slash_commands(world):
    players = world.members("Ann", "Bob")
    await world.open("orion-trail", *players, computers=1)
    await world.slash(players[0], "trail ship", ship="cruiser")
    await world.slash(players[0], "trail difficulty", level="hard")
    await type_to_the_end(world, players)
    ship = (await assert_over(world)).match.state.ships[0]
    assert ship.difficulty == "hard"


@pytest.mark.parametrize("title", ["Star Truck", "Orion Trail"])
async def test_the_guided_game_explains_each_step_and_needs_no_channel(world, title):
    ann = world.member("Ann").user
    panel = await world.press(ann, await world.slash(ann, "help"), f"Learn {title}")
    explanations = set()
    while suggested := primaries(panel):
        guides = [line for line in panel.content.splitlines() if line.startswith("> ")]
        how_a_turn_opens_was_told = any("Start a turn" in guide for guide in explanations)
        opens_a_turn = "**New turn" in panel.content
        assert len(guides) == 1 or (opens_a_turn and how_a_turn_opens_was_told), panel.content
        explanations.update(guides)
        panel = await world.press(ann, panel, suggested[0]["label"])
    assert "Game over" in panel.content
    assert len(explanations) >= 4
    assert not world.sent()
