"""Inviting the bot to a server that already has its channels and people."""

from contextlib import contextmanager
from unittest import mock

from simcord.backend import serializers


def report(world):
    """Tell the bot of the server, as Discord does on joining, logging in and after an outage."""
    backend = world.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(world.guild.id))
    backend.emit("GUILD_CREATE", payload)


@contextmanager
def new_server(world, told=True, **settings):
    """Make the world's server a new one, which the bot joins once it has been furnished."""
    backend = world.env.backend
    with mock.patch.object(backend, "emit"):
        world.guild = world.env.create_guild("Newcomers", **settings)
        yield backend.get_guild(world.guild.id)
    backend.get_member(world.guild.id, backend.bot_user.id).joined_at = backend.now_iso()
    if told:
        report(world)


async def settled(world):
    await world.env.settle()
    await world.host.tasks.idle()


async def invite(world, **settings):
    """Return the welcome."""
    with new_server(world, **settings):
        world.channel = world.guild.create_text_channel("general")
    await settled(world)
    [welcome] = world.posts()
    return welcome
