"""Channels and threads as a server's moderators might set them up."""

import discord
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType

from bot.host.messages import Subject

SUBJECT = Subject("Star Truck", "A table.")


def overwrite(world, deny):
    backend, denied = world.env.backend, discord.Permissions(**dict.fromkeys(deny, True)).value
    backend.set_overwrite(world.channel.id, Overwrite(backend.bot_user.id, 1, 0, denied))


def thread_of(world, owner, kind=ChannelType.PUBLIC_THREAD):
    made = world.env.backend.create_thread(world.channel.id, "Table", owner.id, type=kind)
    return next(thread for thread in world.channel.threads if thread.id == made.id)
