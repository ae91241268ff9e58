"""What is known of a server: its members, its moderators, and who can see which channel."""

from functools import partial

import discord

from bot.chat import errors, payloads, permissions
from bot.chat.errors import NETWORK_ERRORS, code_of
from bot.chat.send_rate import SendRate
from bot.host.messages import Moderators, Unreachable
from bot.host.people.person import Person
from bot.host.welcomes import Arrival


def arrival_in(guild: discord.Guild) -> Arrival | None:
    if guild.unavailable or guild.me is None or guild.me.joined_at is None:
        return None
    joined_at, locale = int(guild.me.joined_at.timestamp()), guild.preferred_locale.value
    return Arrival(guild.id, joined_at, locale, partial(_places_to_greet, guild))


def _places_to_greet(guild: discord.Guild) -> list[int]:
    """The system channel, then those where everybody talks, then those that everybody reads."""
    everyone = guild.default_role
    public = [
        channel
        for channel in guild.text_channels
        if channel.permissions_for(everyone).view_channel
        if not (channel.nsfw or channel.is_news() or channel == guild.rules_channel)
    ]
    public.sort(key=lambda channel: not channel.permissions_for(everyone).send_messages)
    places = dict.fromkeys(filter(None, [guild.system_channel, *public]))
    return [place.id for place in places if place.permissions_for(guild.me).send_messages]


class Servers:
    def __init__(self, client: discord.Client, rate: SendRate) -> None:
        self._client = client
        self._rate = rate

    async def member(self, guild: int, user: int) -> Person | None:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            raise Unreachable
        try:
            await self._rate.wait()
            return payloads.person(await known.fetch_member(user))
        except NETWORK_ERRORS as error:
            if code_of(error) in (errors.UNKNOWN_MEMBER, errors.UNKNOWN_USER):
                return None
            raise Unreachable from None

    def moderators(self, guild: int, role: int | None) -> Moderators:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            return Moderators(None, None)
        found = known.get_role(role) if role else None
        notifies = (
            found is not None
            and not found.is_default()
            and (found.mentionable or known.me.guild_permissions.mention_everyone)
        )
        return Moderators(role if notifies else None, known.owner_id)

    def hides_nothing(self, guild: int, channel: int, audience: int) -> bool:
        known = self._client.get_guild(guild)
        if known is None or known.unavailable:
            raise Unreachable
        places = [known.get_channel_or_thread(each) for each in (channel, audience)]
        if isinstance(places[0], discord.Thread) and places[0].is_private():
            return False
        source, target = (p.parent if isinstance(p, discord.Thread) else p for p in places)
        return bool(source and target and permissions.hides_nothing(source, target))

    def can_see(self, guild: int, channel: int, person: Person) -> bool:
        known = self._client.get_guild(guild)
        place = known.get_channel_or_thread(channel) if known else None
        holder = place.parent if isinstance(place, discord.Thread) else place
        if holder is None:
            return False  # an archived thread is not in the cache, and may be private
        held = permissions.held_by(person, holder)
        # Who has been added to a private thread is only told with a privileged intent.
        private = isinstance(place, discord.Thread) and place.is_private()
        return held.view_channel and (held.manage_threads or not private)

    def missing_permissions(self, guild: int, channel: int) -> list[str]:
        known = self._client.get_guild(guild)
        place = known.get_channel_or_thread(channel) if known else None
        holder = place.parent if isinstance(place, discord.Thread) else place
        if known is None or holder is None:
            return []  # an archived thread is not in the cache
        return [*permissions.missing_in(holder, known.me, in_thread=holder is not place)]

    async def is_shut_out_of(self, interaction: discord.Interaction) -> bool:
        """Say whether it came from a private thread that the bot has not been added to."""
        place, sees_all = interaction.channel, interaction.app_permissions.manage_threads
        if isinstance(place, discord.Thread) and place.is_private() and not sees_all:
            try:
                await self._rate.wait()
                await place.fetch_member(place.guild.me.id)
            except NETWORK_ERRORS as error:
                return code_of(error) in (errors.MISSING_ACCESS, errors.UNKNOWN_MEMBER)
        return False
