"""What `starhost doctor` asks of Discord, without connecting to the gateway."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord

from bot.chat import errors, payloads, permissions
from bot.chat.running import explained
from bot.host.messages import Message
from config.settings import Settings
from render.wording import listed

OUT_OF_SIGHT = (
    "it is gone, the bot lacks View Channel, or it is a private thread that the bot is not in"
)


class Checks:
    def __init__(self, client: discord.Client, me: discord.ClientUser) -> None:
        self._client = client
        self._me = me
        self.name = me.name
        self.invite_link = permissions.invite_link(client.application_id or 0)

    @property
    def installs_without_bot(self) -> bool:
        """Say whether Discord's own Add App button is on, and would add only the commands."""
        app = self._client.application
        if app is None or app.install_params is None:
            return False
        for_servers = app.guild_integration_config
        params = (for_servers and for_servers.oauth2_install_params) or app.install_params
        return "bot" not in params.scopes

    async def is_in_a_server(self) -> bool:
        return bool([g async for g in self._client.fetch_guilds(limit=1, with_counts=False)])

    async def channel_problems(self, channels: Iterable[tuple[int, int]]) -> list[str]:
        """Say what is wrong with each of these servers' channels."""
        problems = []
        members: dict[int, discord.Member] = {}
        for guild_id, channel_id in channels:
            try:
                if guild_id not in members:
                    guild = await self._client.fetch_guild(guild_id, with_counts=False)
                    members[guild_id] = await guild.fetch_member(self._me.id)
                problem = await _channel_problem(members[guild_id], channel_id)
            except (discord.NotFound, discord.Forbidden):
                problem = OUT_OF_SIGHT
            if problem:
                problems.append(f"Channel {channel_id} of server {guild_id}: {problem}.")
        return problems

    async def sees(self, channel: int) -> bool:
        try:
            await self._client.fetch_channel(channel)
        except (discord.NotFound, discord.Forbidden):
            return False
        return True

    async def post(self, channel: int, message: Message) -> str:
        """Send a message that notifies nobody. Return why it was refused, if it was."""
        screen = message.screen
        try:
            await self._client.get_partial_messageable(channel).send(
                **payloads.content(screen, message.address),
                files=payloads.files(screen),
                silent=True,
            )
        except discord.HTTPException as error:
            return errors.described(error)
        return ""


async def _channel_problem(me: discord.Member, channel_id: int) -> str:
    channel = await me.guild.fetch_channel(channel_id)
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread):
        if channel.locked:
            return "the thread is locked"
        channel = await me.guild.fetch_channel(channel.parent_id)
    assert not isinstance(channel, discord.Thread)
    lacking = permissions.missing_in(channel, me, in_thread)
    return f"the bot lacks {listed(lacking)}" if lacking else ""


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[Checks]:
    client = discord.Client(intents=discord.Intents.none())
    async with explained(client, settings):
        await client.login(settings.token)
        assert client.user is not None
        yield Checks(client, client.user)
