"""Answering an interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.chat import payloads
from bot.host.messages import Placing, Posted, Reply, aside

PATIENCE = 1.0
"""Work that is done by then needs one request. Slower work is acknowledged first."""
ALREADY_ACKNOWLEDGED = 40060
INVALID_MESSAGE = 50035
UNSHOWABLE = "I could not show the answer, but any move was made. `/log` tells what happened."
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


async def answer(
    interaction: discord.Interaction,
    work: Awaitable[Reply],
    posted: Callable[[Reply, Posted], Awaitable[None]],
    public: bool = False,
) -> None:
    """Send the work's reply. If that fails the work still stands, and is never done again."""
    deferred: asyncio.Task[None] | None = None

    def defer() -> None:
        nonlocal deferred
        deferred = asyncio.create_task(_request(lambda: _defer(interaction, public)))

    patience = asyncio.get_running_loop().call_later(PATIENCE, defer)
    try:
        reply = await work
    finally:
        patience.cancel()
    if deferred:
        await deferred

    async def send(what: Reply) -> None:
        shown = await (
            _afterwards(interaction, what, public) if deferred else _at_once(interaction, what)
        )
        if shown and what.keep_as and what.placing is Placing.PUBLIC:
            await posted(what, Posted(interaction.channel_id or 0, shown))

    try:
        await _request(lambda: send(reply))
    except (ValueError, TypeError, discord.HTTPException):
        log.exception("Table %x: a reply could not be shown", reply.address.table)
        await _request(lambda: send(aside(UNSHOWABLE)))


async def _request(send: Callable[[], Awaitable[None]]) -> None:
    """Make a request, twice if the connection drops. Raises only if the message is at fault."""
    for last in (False, True):
        try:
            await send()
        except NETWORK_ERRORS as error:
            answered = isinstance(error, discord.HTTPException)
            code = error.code if isinstance(error, discord.HTTPException) else 0
            if code == INVALID_MESSAGE:
                raise
            if not (answered or last):
                continue
            if code != ALREADY_ACKNOWLEDGED:
                # The error's text can hold the interaction's token.
                log.warning("A reply was not delivered: %s %s", type(error).__name__, code)
        return


async def _defer(interaction: discord.Interaction, public: bool) -> None:
    if interaction.message is None:
        await interaction.response.defer(ephemeral=not public, thinking=True)
    else:
        await interaction.response.defer()


def _replaces_pressed_message(interaction: discord.Interaction, reply: Reply) -> bool:
    message = interaction.message
    if message is None or reply.placing is Placing.ASIDE:
        return False
    private = message.flags.ephemeral or interaction.guild_id is None
    return private or reply.placing is Placing.PUBLIC


async def _at_once(interaction: discord.Interaction, reply: Reply) -> int | None:
    content, files = payloads.content(reply.screen, reply.address), payloads.files(reply.screen)
    if _replaces_pressed_message(interaction, reply):
        shown = await interaction.response.edit_message(**content, attachments=files)
    else:
        ephemeral = reply.placing is not Placing.PUBLIC
        shown = await interaction.response.send_message(**content, files=files, ephemeral=ephemeral)
    return shown.message_id if shown else None


async def _afterwards(interaction: discord.Interaction, reply: Reply, public: bool) -> int | None:
    content, files = payloads.content(reply.screen, reply.address), payloads.files(reply.screen)
    is_command = interaction.message is None
    if is_command and public and reply.placing is not Placing.PUBLIC:
        await interaction.delete_original_response()  # a refusal is for the caller alone
    elif is_command or _replaces_pressed_message(interaction, reply):
        return (await interaction.edit_original_response(**content, attachments=files)).id
    await interaction.followup.send(**content, files=files, ephemeral=True)
    return None
