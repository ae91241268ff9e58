"""Sending and editing the bot's own messages."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.chat import errors, payloads
from bot.chat.dm_channels import DmChannels
from bot.chat.errors import NETWORK_ERRORS, code_of, described
from bot.chat.mentions import Mentions
from bot.chat.send_rate import SendRate
from bot.chat.threads import Threads
from bot.host.messages import Bounce, Bounced, Letter, Message, Posted, Trouble

log = logging.getLogger(__name__)


class Sending:
    def __init__(
        self,
        client: discord.Client,
        rate: SendRate,
        mentions: Mentions,
        threads: Threads,
        dms: DmChannels,
    ) -> None:
        self._client = client
        self._rate = rate
        self._mentions = mentions
        self._threads = threads
        self._dms = dms

    async def send(self, letter: Letter) -> Posted:
        try:
            if letter.channel:
                return await self._post(letter, letter.channel)
            return await self._dms.send(letter.user or 0, partial(self._post, letter))
        except NETWORK_ERRORS as error:
            code = code_of(error)
            level = logging.ERROR if code == errors.INVALID_MESSAGE else logging.INFO
            log.log(level, "Table %x: a message was not sent: %s", letter.table, described(error))
            if errors.is_final(error):
                raise Bounced(self._bounce_for(code, letter.channel)) from None
            raise
        except (ValueError, TypeError):
            # Trying it again would hold up every later message for ever.
            log.exception("Table %x: a message could not be built", letter.table)
            raise Bounced(Bounce(Trouble.SPOILT)) from None

    async def _post(self, letter: Letter, channel: int) -> Posted:
        message = letter.message
        screen = self._mentions.link(message.screen)
        content = payloads.content(screen, message.address, message.pings, message.ping_roles)
        await self._rate.wait(urgent=letter.channel is not None or not message.silent)
        place = self._client.get_partial_messageable(channel)
        sent = await place.send(**content, nonce=letter.nonce, silent=message.silent)
        return Posted(channel, sent.id)

    def _bounce_for(self, code: int, channel: int | None) -> Bounce:
        if code == errors.MISSING_ACCESS and channel:
            # The cache has every channel, but not the threads that the bot cannot see.
            place = self._client.get_channel(channel)
            if place is None or (isinstance(place, discord.Thread) and place.is_private()):
                return Bounce(Trouble.NOT_IN_THREAD)
        return errors.bounce_for(code)

    async def retire(self, posted: Posted) -> None:
        channel = self._client.get_partial_messageable(posted.channel)
        await self._rate.wait(urgent=False)
        with suppress(*NETWORK_ERRORS):
            await channel.get_partial_message(posted.message).edit(view=None)

    async def redraw(self, posted: Posted, message: Message) -> bool:
        channel = self._client.get_partial_messageable(posted.channel)
        content = payloads.content(self._mentions.link(message.screen), message.address)
        await self._rate.wait()
        try:
            await channel.get_partial_message(posted.message).edit(**content)
        except discord.HTTPException as error:
            if error.code == errors.THREAD_ARCHIVED:
                if not await self._threads.reopen(posted.channel):
                    return False
            elif errors.is_final(error):
                return False
            raise  # to be tried again
        return True
