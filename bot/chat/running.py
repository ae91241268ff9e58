"""Running the bot as a process, and examining its set-up without starting it."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat import payloads
from bot.chat.client import Starhost, invite_link
from bot.host.title import Title
from config.settings import Settings
from render.text import listed

REQUESTS_A_SECOND = 45
"""Discord allows 50."""
AUTHENTICATION_FAILED = 4004
REJECTED = (
    "Discord rejected DISCORD_TOKEN: reset the token on the Bot page of the developer portal, "
    "and set the new one."
)

log = logging.getLogger(__name__)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class CannotConnect(Exception):
    """One sentence on why Discord cannot be used."""


class TokenRejected(CannotConnect):
    pass


@asynccontextmanager
async def _explained(client: discord.Client, settings: Settings) -> AsyncIterator[None]:
    if settings.api_base:
        Route.BASE = settings.api_base
    try:
        async with client:
            yield
    except discord.LoginFailure:
        raise TokenRejected(REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise TokenRejected(REJECTED) from None
        raise CannotConnect(f"Discord closed the connection with code {error.code}.") from None
    except discord.HTTPException as error:
        raise CannotConnect(
            f"Discord answered with status {error.status}: try again later."
        ) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        raise CannotConnect(
            f"Cannot reach Discord ({type(error).__name__}): check the network."
        ) from None


def tune_the_interpreter() -> None:
    # Spare the garbage collector the imported code, and each press's short-lived objects.
    gc.freeze()
    gc.set_threshold(20_000)
    # SQLite's threads wait this long for the GIL after every row, and so does the event loop
    # while a computer thinks. Python's default is 5 ms.
    sys.setswitchinterval(0.001)


async def run(titles: Mapping[str, Title], settings: Settings, say: Callable[[str], None]) -> None:
    """Host games until SIGTERM or Ctrl-C."""
    client = Starhost(titles, settings.database, REQUESTS_A_SECOND)
    tune_the_interpreter()
    task = asyncio.current_task()
    assert task is not None

    def stop() -> None:
        if not task.cancelling():  # a second signal must not cut the stop short
            task.cancel()

    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels the task too
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        async with _explained(client, settings):
            await client.login(settings.token)
            say(f"Invite the bot with {invite_link(client.application_id or 0)}")
            # discord.py falls back on its built-in address whenever a session cannot be resumed.
            _, gateway, _ = await client.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
            await client.connect()
    log.info("Stopped")


async def examine(settings: Settings, channels: Iterable[tuple[int, int]]) -> tuple[str, list[str]]:
    """Return the bot's name, and what is wrong with each of these servers' channels."""
    client = discord.Client(intents=discord.Intents.none())
    problems = []
    async with _explained(client, settings):
        await client.login(settings.token)
        assert client.user is not None
        members: dict[int, discord.Member] = {}
        for guild_id, channel_id in channels:
            try:
                if guild_id not in members:
                    guild = await client.fetch_guild(guild_id, with_counts=False)
                    members[guild_id] = await guild.fetch_member(client.user.id)
                problem = await _channel_problem(members[guild_id], channel_id)
            except (discord.NotFound, discord.Forbidden):
                problem = "it is gone, or the bot lacks View Channel"
            if problem:
                problems.append(f"Channel {channel_id} of server {guild_id}: {problem}.")
        return client.user.name, problems


async def _channel_problem(me: discord.Member, channel_id: int) -> str:
    channel = await me.guild.fetch_channel(channel_id)
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread:
        if thread.locked:
            return "the thread is locked"
        channel = await me.guild.fetch_channel(thread.parent_id)
    lacking = payloads.missing(channel.permissions_for(me), thread is not None)
    return f"the bot lacks {listed(lacking)}" if lacking else ""
