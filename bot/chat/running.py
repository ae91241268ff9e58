"""Running the bot as a process."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.client import Starhost
from bot.chat.errors import described
from bot.chat.permissions import invite_link
from bot.host.title import Title
from config.settings import Settings

REQUESTS_A_SECOND = 45
"""Discord allows 50."""
DM_GAP = 2
"""Seconds between new DM channels. Discord does not say what it allows."""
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
async def explained(client: discord.Client, settings: Settings) -> AsyncIterator[None]:
    if settings.api_base:
        Route.BASE = settings.api_base  # discord.py has no option for it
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
        raise CannotConnect(f"Discord answered with {described(error)}: try again later.") from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        raise CannotConnect(
            f"Cannot reach Discord ({type(error).__name__}): check the network."
        ) from None


async def run(titles: Mapping[str, Title], settings: Settings, say: Callable[[str], None]) -> None:
    """Host games until SIGTERM or Ctrl-C."""
    client = Starhost(titles, settings.database, REQUESTS_A_SECOND, DM_GAP)
    gc.freeze()  # or every full collection would stall all tables to walk the loaded modules
    task = asyncio.current_task()
    assert task is not None

    def stop() -> None:
        if not task.cancelling():  # a second signal must not cut the stop short
            task.cancel()

    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels the task too
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        async with explained(client, settings):
            await client.login(settings.token)
            say(f"Invite the bot with {invite_link(client.application_id or 0)}")
            if settings.api_base:
                # discord.py falls back on Discord's gateway when a session cannot be resumed.
                _, gateway, _ = await client.http.get_bot_gateway()
                DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
            await client.connect()
    log.info("Stopped")
