"""A server can add the app's commands without its bot user."""

from simcord.backend.serializers import guild_create_payload

from bot.chat.permissions import invite_link
from tests.support.loopback import controls


def install_settings(*scopes):
    params = {"scopes": ["applications.commands", *scopes], "permissions": "0"}
    return {
        "install_params": params,
        "integration_types_config": {"0": {"oauth2_install_params": params}},
    }


async def test_a_server_without_the_bot_user_is_given_the_invite_link(running):
    rig, server = running, running.discord
    backend = server.backend
    backend.subscribers.remove(server.gateway.dispatch)  # Discord tells the bot nothing of it
    guild = server.guild()
    channel, ann, bob = server.channel(guild), server.user("Ann", guild), server.user("Bob", guild)
    backend.subscribers.append(server.gateway.dispatch)
    button = {"type": 2, "style": 2, "label": "Join", "custom_id": "1..0:00:/join"}
    old = backend.create_message(
        channel, backend.bot_user.id, "A lobby", components=[{"type": 1, "components": [button]}]
    )
    calls = [
        server.slash(ann, channel, "new star-truck"),
        server.slash(ann, channel, "help"),
        server.slash(ann, channel, "stats", player=bob),
        server.press(ann, old, "Join"),
    ]
    for call in calls:
        reply = await call.reply()
        assert f"[add me]({invite_link(backend.application_id)})" in reply.content
        assert reply.is_ephemeral

    server.gateway.dispatch("GUILD_CREATE", guild_create_payload(backend, backend.get_guild(guild)))
    lobby = await server.slash(ann, channel, "new star-truck").reply()
    assert "Join" in [control.get("label") for control in controls(lobby)]
    assert "ERROR" not in rig.log


async def test_doctor_finds_an_install_that_would_leave_out_the_bot_user(rig):
    server = rig.discord
    server.application = install_settings("bot")
    healthy = await rig.starhost("doctor")
    assert healthy.code == 0, healthy.out
    assert "scope=bot+applications.commands" in healthy.out

    server.application = install_settings()
    server.backend.remove_guild(rig.guild)
    ailing = await rig.starhost("doctor")
    button, nowhere = [line for line in ailing.out.splitlines() if line.startswith("FAIL")]
    assert "add the bot scope" in button
    assert nowhere.endswith(f"Invite it: {invite_link(server.backend.application_id)}")
