"""The kinds of channel that Discord's pickers offer."""

from discord import ChannelType

FOR_MESSAGES = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.public_thread,
    ChannelType.private_thread,
]
FOR_TABLES = [*FOR_MESSAGES, ChannelType.forum]
