"""DM channels are opened once and gently, and a quarantine closes nobody's mailbox."""

import asyncio
from unittest import mock

import pytest

from bot.chat import dm_channels
from bot.chat.send_rate import SendRate
from bot.host.messages import Letter, Message, NotNow, Posted, new_nonce
from bot.host.tables.seat import Mailbox
from bot.store.change import Change
from render.screen import Screen
from tests.support.world import HOUR, labels, text

OPEN = "/users/@me/channels"


def opened(world):
    return [int(r.json["recipient_id"]) for r in world.env.http_requests if r.path == OPEN]


def dm(world, who):
    letter = Letter(new_nonce(), 1, Message(Screen("Hello")), user=who.id)
    return world.host.chat.send(letter)


async def test_a_dm_channel_is_opened_once_whatever_restarts_and_preferences_follow(world):
    ann, bob = world.members("Ann", "Bob")
    world.close_dms(bob)
    await world.open("orion-trail", ann, bob)
    await world.slash(ann, "prefs", reminders=2)
    await world.restart()
    before = len(world.dms(ann))
    await world.open("orion-trail", ann, bob, at=world.guild.create_text_channel("more"))
    assert len(world.dms(ann)) > before
    assert sorted(opened(world)) == [ann.id, bob.id]
    assert (await world.host.prefs(ann.id)).reminders == 2


async def test_preferences_read_before_a_dm_channel_was_opened_do_not_lose_it(world):
    ann, store = world.member("Ann"), world.host.store
    await world.slash(ann, "prefs", reminders=2)
    await dm(world, ann)
    assert (await world.host.prefs(ann.id)).reminders == 2
    await store.commit(Change().set_prefs(ann.id, '{"reminders":3}'))
    assert await store.dm_channel(ann.id) == ann.user.dm_channel.id
    assert (await world.host.prefs(ann.id)).reminders == 3


async def test_a_dm_channel_goes_with_forget_me_and_a_late_dm_does_not_bring_it_back(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("orion-trail", ann, bob)
    assert await world.host.store.dm_channel(ann.id)
    question = await world.slash(ann, "forget-me")
    await world.press(ann, question, labels(question)[0])
    await dm(world, ann)
    assert await world.host.store._column("SELECT user FROM people") == [bob.id]


async def test_a_stale_dm_channel_is_opened_again(world):
    ann, store = world.member("Ann"), world.host.store
    await store.commit(Change().set_prefs(ann.id, "{}").remember_dm_channel(ann.id, 7))
    assert await store.dm_channel(ann.id) == 7
    await dm(world, ann)
    assert [text(message) for message in world.dms(ann)] == ["Hello"]
    assert await store.dm_channel(ann.id) == ann.user.dm_channel.id


@pytest.mark.usefixtures("slow_heartbeat")
@pytest.mark.parametrize("when_opening", [True, False])
async def test_a_quarantine_sends_pings_to_the_channel_until_it_is_over(
    world, errors, when_opening
):
    players = world.members("Ann", "Bob")
    paths = [f"/channels/{player.user.dm_channel.id}/messages" for player in players]
    for player in players:
        await world.slash(player, "prefs", ping="dm")
    for path in [OPEN] if when_opening else paths:
        world.env.inject_error("POST", path, status=403, code=20026, times=None)

    def tries():
        return sum(request.path in (OPEN, *paths) for request in world.env.http_requests)

    await world.under_way("star-truck", *players)
    at_first, heard = tries(), len(world.pings())
    await world.play(players, turns=2)
    assert {(p.user, p.by_dm) for p in world.pings()[heard:]} == {(p.id, False) for p in players}
    assert tries() == at_first
    assert not await world.host.store.outbox("messages")

    await world.wait(7 * HOUR)
    await world.play(players, turns=1)
    assert tries() > at_first
    [told] = errors()
    assert "quarantined" in told
    assert {seat.mailbox for seat in (await world.table()).table.seats} == {Mailbox.OPEN}

    world.env.backend.faults.clear()
    await world.wait(7 * HOUR)
    await world.play(players, turns=1)
    assert world.pings()[-1].by_dm


async def test_news_of_a_lost_channel_waits_for_dms_and_holds_up_no_other_ping(world):
    ann, bob = world.members("Ann", "Bob")
    await world.slash(ann, "prefs", ping="dm")
    world.env.inject_error("POST", OPEN, status=400, code=40003)
    lost = world.guild.create_text_channel("lost")
    await world.open("star-truck", ann, bob, at=lost)
    world.env.backend.delete_channel(lost.id)
    await world.env.settle()
    heard = len(world.pings())
    await world.under_way("star-truck", ann, bob)
    await world.play([ann, bob], turns=2)
    assert (ann.id, False) in [(ping.user, ping.by_dm) for ping in world.pings()[heard:]]
    assert not world.dms(ann)
    await world.wait(120)
    assert ["deleted" in text(message) for message in world.dms(ann)] == [True]


async def test_a_crowd_of_new_dm_channels_is_spread_out_and_the_rest_are_put_off():
    store = mock.AsyncMock(**{"dm_channel.return_value": None})
    client, post = mock.AsyncMock(), mock.AsyncMock(return_value=Posted(1, 1))
    channels = dm_channels.DmChannels(client, SendRate(0), lambda: store, gap=2)
    with mock.patch.object(dm_channels, "asyncio", sleep=mock.AsyncMock()) as frozen:
        frozen.get_running_loop().time.return_value = 100
        sends = (channels.send(user, post) for user in range(256))
        results = await asyncio.gather(*sends, return_exceptions=True)
    assert [call.args[0] for call in frozen.sleep.await_args_list] == list(range(2, 21, 2))
    assert client.create_dm.await_count == 20
    assert sum(isinstance(result, NotNow) for result in results) == 236
