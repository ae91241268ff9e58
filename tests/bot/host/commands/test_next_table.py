"""From one table to the next in a press."""

from unittest import mock

import pytest

from bot.store.change import Change
from render.host import controls
from tests.bot.host.cast import done
from tests.bot.host.monkey.server import CHANNELS
from tests.support import limits
from tests.support.world import components, labels, primaries, text

TRUCK, TRAIL = "star-truck", "orion-trail"


def offers_next(message):
    return any(label.startswith("Next table") for label in labels(message))


async def five_tables(world):
    """Return Ann, and in order of urgency the channels of five tables that wait for her and Bob."""
    ann, bob = world.members("Ann", "Bob")
    others = world.env.create_guild("Others")
    abroad = [others.add_member(player.user) for player in (ann, bob)]
    tables = [
        ("off", TRUCK, world.guild),
        ("6h", TRAIL, others),
        ("3d", TRAIL, world.guild),
        ("2h", TRUCK, others),
        ("4h", TRUCK, world.guild),
    ]
    channels = {}
    for time, game, guild in tables:
        at = channels[time] = guild.create_text_channel(f"table-{time}")
        players = abroad if guild is others else (ann, bob)
        await world.open(game, *players, at=at, turn_time=time, overlap=True)
    return ann, abroad, [channels[time] for time in ("2h", "4h", "6h", "3d", "off")]


async def play_out(world, who, panel):
    while suggested := primaries(panel):
        assert not offers_next(panel)
        panel = await world.press(who, panel, suggested[0]["label"])
    return panel


@pytest.mark.parametrize("in_a_dm", [False, True])
async def test_five_tables_in_two_servers_are_played_through_in_one_message(world, in_a_dm):
    ann, _, channels = await five_tables(world)
    who, start = (ann.user, world.dms(ann)[-1]) if in_a_dm else (ann, world.last_post(channels[1]))
    first = channels[3] if in_a_dm else channels[1]
    panel = await world.press(who, start, "My panel")
    message, visited = panel.id, []
    while True:
        visited += [at for at in channels if at.mention in text(panel)]
        panel = await play_out(world, who, panel)
        if not offers_next(panel):
            break
        assert f"Next table · {5 - len(visited)} waiting" in labels(panel)
        if len(visited) == 2:
            await world.restart()
        panel = await world.press(who, panel, "Next table")
        assert (panel.id, panel.ephemeral) == (message, not in_a_dm)
    assert visited == [first, *(at for at in channels if at is not first)]
    for at in channels:
        assert not await world.due([ann], at)
        public = "".join(map(text, world.posts(at)))
        assert not any(other.mention in public for other in channels if other is not at)


async def test_the_button_passes_over_what_no_longer_waits_and_ends_on_all_done(world):
    ann, (ann_abroad, _), channels = await five_tables(world)
    listings = [await world.slash(ann, "games") for _ in range(3)]
    assert labels(listings[0])[0] == "Next table · 5 waiting"
    assert not primaries(listings[0])
    await play_out(world, ann_abroad, await world.slash(ann_abroad, "hand", channels[0]))
    await done(world, world.member("Mo", manage_messages=True), "pause", at=channels[1])
    assert channels[2].mention in text(await world.press(ann, listings[0], "Next table"))

    ann_abroad.guild.remove_member(ann_abroad)
    panel = await world.press(ann, listings[1], "Next table")
    assert channels[3].mention in text(panel)
    assert ann.id not in (await world.table(channels[2])).table.people

    panel = await world.press(ann, await play_out(world, ann, panel), "Next table")
    assert not offers_next(await play_out(world, ann, panel))
    finished = await world.press(ann, listings[2], "Next table")
    assert "All done" in text(finished)
    assert not offers_next(await world.press(ann, finished, "My tables"))


async def test_a_result_leads_on_and_its_rematch_stays_in_its_own_server(world):
    ann, others = world.member("Ann"), world.env.create_guild("Others")
    away = others.create_text_channel("away")
    await world.open(TRAIL, others.add_member(ann.user), at=away, computers=1, legs=1)
    await world.open(TRUCK, ann, computers=1, turn_time="3d")
    posts = len(world.posts())
    panel = await world.press(ann, await world.slash(ann, "games"), "Next table")
    result = await play_out(world, ann, panel)
    assert "Game over" in text(result)
    assert (await world.press(ann, result, "Rematch")).ephemeral
    assert len(world.posts()) == posts
    assert world.channel.mention in text(await world.press(ann, result, "Next table"))


async def test_other_tables_are_looked_for_only_when_the_visit_ends(bare):
    await bare.open(TRAIL, bare.ann, bare.bob, overlap=True)
    store = bare.host.store
    with mock.patch.object(store, "tables_waiting_for", wraps=store.tables_waiting_for) as query:
        panels = await bare.play(bare.ann)
    assert (len(panels) > 2, query.call_count) == (True, 1)


@pytest.mark.parametrize("damage", [b"\xff{", b'{"seats":[{"wait":{}}]}'])
async def test_a_damaged_table_does_not_bar_the_way_to_the_others(bare, damage):
    spoilt = await bare.open(TRAIL, bare.ann, bare.bob, turn_time="2h")
    sound = await bare.open(TRAIL, bare.ann, bare.bob, at=CHANNELS[1])
    spoil = Change()._add("UPDATE tables SET doc = ? WHERE id = ?", damage, spoilt.table)
    await bare.host.store.commit(spoil)
    panel = await bare.press(bare.ann, sound, controls.NextTable())
    assert panel.address.table == sound.table
    assert limits.suggested(panel.screen)


async def test_messages_that_are_elsewhere_link_to_the_table(world):
    ann, bob = world.members("Ann", "Bob")
    onward = world.guild.create_text_channel("onward")
    await world.open(TRAIL, ann, bob)

    def links(message):
        return [c["url"].split("/channels/")[1] for c in components(message) if c.get("url")]

    assert not links(world.last_post())
    assert links(world.dms(bob)[-1]) == [f"{world.guild.id}/{world.channel.id}"]
    await done(world, world.member("Mo", manage_messages=True), "table move", channel=onward)
    assert links(world.last_post()) == [f"{world.guild.id}/{onward.id}"]


async def test_like_named_tables_name_their_servers_only_if_those_differ(world):
    ann, others = world.member("Ann"), world.env.create_guild("*Others*")
    for at in (world.channel, world.guild.create_text_channel("more")):
        await world.open(TRAIL, ann, at=at, computers=1)
    assert "Friends" not in text(await world.slash(ann, "games"))
    away = others.create_text_channel("games")
    await world.open(TRAIL, others.add_member(ann.user), at=away, computers=1)
    listed = text(await world.slash(ann, "games"))
    assert (listed.count("-# Friends · Ann"), listed.count(r"-# \*Others\* · Ann")) == (2, 1)


async def test_a_default_tables_last_screen_has_room_for_the_button(bare):
    await bare.open(TRAIL, bare.ann, bare.bob, at=CHANNELS[1])
    await bare.open(TRUCK, bare.ann, bare.bob)
    *_, last = await bare.play(bare.ann)
    offered = [control.label for control in limits.controls(last.screen)]
    assert {"Next table · 1 waiting", "Nudge"} <= {*offered}
    assert len(offered) <= 7
