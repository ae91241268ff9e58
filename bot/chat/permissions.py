"""What the bot asks of a server, and which of it a channel or thread withholds."""

from functools import reduce
from operator import or_

import discord
from discord.abc import GuildChannel

from bot.host.people.person import Person
from render.host import discord as words

INVITED_WITH = discord.Permissions(**dict.fromkeys(words.PERMISSIONS, True))


def invite_link(application: int) -> str:
    """It asks for the bot user as well as the commands, whatever the app's install settings."""
    return discord.utils.oauth_url(application, permissions=INVITED_WITH)


def missing(
    held: discord.Permissions, in_thread: bool, *also: str, forum: bool = False
) -> tuple[str, ...]:
    """Name the permissions that a table needs and these lack."""
    send = "send_messages_in_threads" if in_thread else "send_messages"
    needed = () if held.administrator else ("view_channel", send, "embed_links", *also)
    names = words.IN_A_FORUM if forum else words.PERMISSIONS
    return tuple(names[name]() for name in dict.fromkeys(needed) if not getattr(held, name))


def missing_in(
    channel: GuildChannel, me: discord.Member, in_thread: bool, *also: str
) -> tuple[str, ...]:
    """Name what the bot lacks in a channel, or in the threads of that channel."""
    # A text channel's own method drops Embed Links with Send Messages, which threads ignore.
    held = GuildChannel.permissions_for(channel, me)
    forum = isinstance(channel, discord.ForumChannel)
    if forum and not in_thread:  # all that is said in a forum is said in its posts
        also = ("send_messages_in_threads", *also)
    return missing(held, in_thread, *also, forum=forum)


def missing_for_threads(channel: GuildChannel) -> tuple[str, ...]:
    """Name what the bot lacks to open a thread and play in it."""
    forum = isinstance(channel, discord.ForumChannel)
    opens = "send_messages" if forum else "create_public_threads"
    return missing_in(channel, channel.guild.me, True, opens)


def held_by(person: Person, channel: GuildChannel) -> discord.Permissions:
    """Work out somebody's rights in a channel. discord.py needs a Member, and none is cached."""
    guild, everyone = channel.guild, channel.guild.default_role
    roles = [role for n in person.roles if (role := guild.get_role(n)) and role != everyone]
    held = reduce(or_, (role.permissions for role in roles), everyone.permissions)
    if held.administrator or person.user == guild.owner_id:
        return discord.Permissions.all()
    overwrites = {target.id: rule.pair() for target, rule in channel.overwrites.items()}
    for targets in ([everyone.id], [role.id for role in roles], [person.user]):
        rules = [overwrites[target] for target in targets if target in overwrites]
        for _, denied in rules:
            held &= ~denied
        for allowed, _ in rules:
            held |= allowed
    return held


def hides_nothing(channel: GuildChannel, audience: GuildChannel) -> bool:
    """Say whether a channel is open to everybody, or to just the same people as another."""

    def rules(place: GuildChannel) -> dict[int, bool | None]:
        views = {target.id: rule.view_channel for target, rule in place.overwrites.items()}
        return {target: view for target, view in views.items() if view is not None}

    everyone = channel.permissions_for(channel.guild.default_role).view_channel
    return (everyone and all(rules(channel).values())) or rules(channel) == rules(audience)
