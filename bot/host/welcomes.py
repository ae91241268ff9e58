"""The welcome that a server gets, once, when the bot joins it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.host.clocks.clock import DAY
from bot.host.host import Host
from bot.host.messages import Bounced, Letter, Message
from bot.store.change import Change
from engine.match import encode
from render.host.people.welcome import welcome
from render.language import language_for, speaking

STALE_AFTER = 30 * DAY
"""So that a new database does not greet servers where the bot is well known."""
CHANNELS_TRIED = 3
SINCE = "welcomes since"

log = logging.getLogger(__name__)


class Arrival(NamedTuple):
    guild: int
    joined_at: int
    locale: str
    channels: Callable[[], list[int]]
    """Lists where the bot may post, the most fitting first."""


class Welcomes:
    """What is owed follows from when the chat says that the bot joined, so no crash can lose it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._since = 0
        self._unsaved: set[int] = set()

    async def start(self) -> None:
        """Leave out the servers that were joined under a release with no welcome."""
        meta = await self._host.store.meta()
        since = meta.get(SINCE, meta.get("beat", 0))
        if SINCE not in meta:
            await self._host.store.commit(Change().set_meta(SINCE, since))
        # A backup does not know which servers were welcomed after it was made.
        self._since = int(max(since, self._host.restored))

    async def give(self, arrival: Arrival) -> None:
        """Post the welcome, if it is owed. After an error, call it again."""
        host, guild, joined_at = self._host, arrival.guild, arrival.joined_at
        if joined_at < max(self._since, host.clock.now() - STALE_AFTER):
            return
        async with host.lock((guild, SINCE)):  # a post can take minutes, so not the server's lock
            server = await host.server(guild)
            if server.welcomed_for >= joined_at:
                return
            if guild not in self._unsaved:
                await self._post(arrival, server.language or language_for(arrival.locale))
                self._unsaved.add(guild)
            async with host.lock(guild):
                server = replace(await host.server(guild), welcomed_for=joined_at)
                await host.store.commit(Change().set_server(guild, encode(server)))
            self._unsaved.remove(guild)

    async def _post(self, arrival: Arrival, language: str) -> None:
        with speaking(language):
            screen = welcome({name: title.presenter for name, title in self._host.titles.items()})
        # The same after a crash, so that the chat drops a repeat.
        nonce = f"{arrival.guild:x}{arrival.joined_at:x}"
        for channel in arrival.channels()[:CHANNELS_TRIED]:
            with suppress(Bounced):
                await self._host.chat.send(Letter(nonce, 0, Message(screen), channel))
                return
        log.info("Server %d has no channel that takes the welcome", arrival.guild)
