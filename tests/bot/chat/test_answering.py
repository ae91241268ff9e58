"""Every interaction gets an answer, whatever Discord refuses."""

import asyncio
from unittest import mock

import pytest
from simcord import interactions

from bot.chat import answering
from bot.chat import interactions as incoming
from bot.host.messages import Placing, Posted, Reply, aside
from render.screen import Attachment, Menu, Screen, button, option
from tests.support.world import labels, text

CALLBACK = "/interactions/*/callback"
ORIGINAL = "/webhooks/*/messages/@original"
CONTROLS = [[button("Go", "/go")], Menu("Pick…", [option("Fuel", "/fuel")])]
at_once_and_deferred = pytest.mark.parametrize("slow", [False, True])


def replying(world, reply, slow=False):
    """Make this the answer to every command and press."""

    async def work(*_):
        if slow:
            await asyncio.sleep(0.001)
        return reply

    world.env.bot.service.command = world.env.bot.service.press = work
    return mock.patch.object(answering, "PATIENCE", 0 if slow else 1)


async def shown(world, who, placing=Placing.PRIVATE):
    with replying(world, Reply(Screen("Before", rows=CONTROLS), placing=placing)):
        return await world.slash(who, "hand")


async def send_raw(world, who, kind, data):
    backend, since = world.env.backend, len(world.env.http_requests)
    _, payload = interactions.base_payload(
        backend,
        type=kind,
        channel_id=world.channel.id,
        guild_id=world.guild.id,
        user_id=who.id,
        data={"id": "1", "type": 1, **data},
    )
    backend.emit("INTERACTION_CREATE", payload)
    await world.env.settle()
    [request] = world.env.http_requests[since:]
    return request.json["data"]


@pytest.mark.parametrize(
    "data",
    [
        {"name": "gone"},
        {"name": "minister", "options": [{"type": 1, "name": "gone"}]},
        {"name": "truck", "options": [{"type": 1, "name": "launch"}]},
    ],
)
async def test_a_command_that_is_out_of_date_is_told_so(world, data):
    answer = await send_raw(world, world.member("Ann"), 2, data)
    assert answer["flags"] == 64
    assert "has changed" in answer["content"]
    assert len(world.env.errors) == 1  # simcord notes whatever reaches the tree's handler


@pytest.mark.parametrize("name", ["gone", "prefs"])
async def test_an_autocomplete_that_is_out_of_date_gets_no_choices(world, name):
    options = [{"type": 3, "name": "gone", "value": "", "focused": True}]
    answer = await send_raw(world, world.member("Ann"), 4, {"name": name, "options": options})
    assert answer == {"choices": []}


async def test_picking_somebody_who_is_not_in_the_server_is_refused(world):
    stranger = {"id": "7", "username": "stranger", "discriminator": "0", "avatar": None}
    data = {
        "name": "stats",
        "options": [{"type": 6, "name": "player", "value": "7"}],
        "resolved": {"users": {"7": stranger}},
    }
    assert "not in this server" in (await send_raw(world, world.member("Ann"), 2, data))["content"]


@at_once_and_deferred
@pytest.mark.parametrize(
    ("code", "advice"),
    [(200000, "AutoMod"), (50013, "Embed Links"), (50083, "archived"), (99999, "could not show")],
)
async def test_a_public_reply_that_is_refused_is_explained_in_private(world, slow, code, advice):
    route = ("PATCH", ORIGINAL) if slow else ("POST", CALLBACK)
    world.env.inject_error(*route, status=400, code=code)
    with replying(world, Reply(Screen("Lobby"), placing=Placing.PUBLIC), slow):
        answer = await world.slash(world.member("Ann"), "new star-truck")
    assert advice in text(answer)
    assert not world.posts()


@at_once_and_deferred
async def test_a_panel_that_cannot_be_edited_is_sent_afresh(world, slow):
    ann = world.member("Ann")
    panel = await shown(world, ann)
    route = ("PATCH", ORIGINAL) if slow else ("POST", CALLBACK)
    world.env.inject_error(*route, status=400, code=50083)
    with replying(world, Reply(Screen("After", rows=CONTROLS)), slow):
        fresh = await world.press(ann, panel, "Go")
    assert (text(fresh), labels(fresh), fresh.id != panel.id) == ("After", ["Go", "Pick…"], True)


async def test_a_file_that_is_refused_names_the_permission(world):
    world.env.inject_error("PATCH", ORIGINAL, status=403, code=50013)
    with replying(world, Reply(Screen("Here", attachment=Attachment("a.json", b"{}"))), slow=True):
        assert "**Attach Files**" in text(await world.slash(world.member("Ann"), "export"))


@at_once_and_deferred
@pytest.mark.parametrize("placing", [Placing.PRIVATE, Placing.PUBLIC])
async def test_a_menu_is_reset_when_its_choice_is_refused(world, slow, placing):
    ann = world.member("Ann")
    message, since = await shown(world, ann, placing), len(world.env.http_requests)
    with replying(world, aside("No."), slow):
        refusal = await world.pick(ann, message, "Fuel")
    edit, followup = world.env.http_requests[since:][-2:]
    assert edit.method == "PATCH" if slow else edit.json["type"] == 7
    assert (text(refusal), followup.json["flags"]) == ("No.", 64)
    kept = world.env.backend.get_message(world.channel.id, message.id)
    assert (kept.content, labels(kept)) == ("Before", ["Go", "Pick…"])


@at_once_and_deferred
async def test_the_host_is_told_where_a_reply_that_it_keeps_was_shown(world, slow):
    ann, service = world.member("Ann"), world.env.bot.service
    service.posted = mock.AsyncMock()
    reply = Reply(Screen("Lobby", rows=CONTROLS), placing=Placing.PUBLIC, keep_as="lobby")
    with replying(world, reply, slow):
        lobby = await world.slash(ann, "new star-truck")
        await world.press(ann, lobby, "Go")
    with replying(world, reply._replace(placing=Placing.ASIDE), slow):
        await world.press(ann, lobby, "Go")
    assert (
        service.posted.await_args_list == [mock.call(reply, Posted(world.channel.id, lobby.id))] * 2
    )


async def test_commands_are_for_servers_that_installed_the_bot(world):
    [sync] = [request for request in world.env.http_requests if request.method == "PUT"]
    assert {tuple(command["integration_types"]) for command in sync.json} == {(0,)}


async def test_a_slow_autocomplete_gets_no_choices_and_is_left_to_finish(world):
    finished = []

    async def suggest(*_):
        await asyncio.sleep(0.01)
        finished.append(True)
        return [("Late", "late")]

    world.env.bot.service.suggest = suggest
    with mock.patch.object(incoming, "SUGGESTION_PATIENCE", 0):
        assert await world.suggest(world.member("Ann"), "prefs", "time_zone") == {}
    assert finished
