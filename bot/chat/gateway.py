"""What the gateway reports: the connection, Discord's own time, new servers and lost places."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import discord

from bot.chat import errors
from bot.chat.errors import NETWORK_ERRORS, code_of, described
from bot.chat.probe import Probe
from bot.chat.servers import arrival_in
from bot.chat.steady_time import SteadyTime
from bot.host.clocks.sleeper import RETRY
from bot.host.host import Host
from bot.host.messages import Bounce, Trouble
from bot.host.service import Service
from bot.host.tables import outages
from bot.host.tables.table import OPEN
from bot.store.database import StoreError
from render.wording import count

log = logging.getLogger(__name__)


class GatewayClient(discord.AutoShardedClient):
    service: Service

    def __init__(self, **options: Any) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._check_time)
        super().__init__(intents=discord.Intents(guilds=True), http_trace=trace, **options)
        self._time = SteadyTime(
            lambda: discord.utils.utcnow().timestamp(), lambda: time.monotonic()
        )
        self._probe = Probe(self)
        self._shards_down: set[int] = set()

    @property
    def host(self) -> Host:
        return self.service.host

    async def _check_time(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """Set the clock by the date on Discord's answer, if the system's is in doubt."""
        # Only the API's: a file from a cache may bear the date on which it was stored.
        if self._time.doubted and ended.response.ok and "Authorization" in ended.headers:
            with suppress(KeyError, ValueError):
                stated = parsedate_to_datetime(ended.response.headers["Date"]).timestamp()
                if (gained := self._time.check(stated)) > 0 and hasattr(self, "service"):
                    self.host.sleeper.skip(gained)

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_down.discard(shard)
        if not self._shards_down and not self.service.stopping:
            await self.host.sleeper.online(self._probe.answers)
            if self._time.doubted:  # the machine may have been asleep
                await self._probe.answers()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        await self.host.sleeper.offline()

    def _act_on(self, work: Callable[[], Awaitable[None]]) -> None:
        """Act on news from Discord, which is not sent twice: so again later if that fails."""

        async def attempt() -> None:
            try:
                await work()
            except StoreError as error:
                log.error("News from Discord could not be saved: %s", error)
            except NETWORK_ERRORS as error:
                log.warning("News from Discord could not be acted on: %s", described(error))
            else:
                return
            self.host.clock.call_later(RETRY, lambda: self._act_on(work))

        if not self.service.stopping:
            self.host.tasks.spawn(attempt())

    async def on_ready(self) -> None:
        log.info("Connected to %s", count(len(self.guilds), "server"))
        self._act_on(self._find_lost_servers)
        self._act_on(lambda: self._welcome(*self.guilds))  # some may have invited it meanwhile

    async def on_shard_ready(self, shard: int) -> None:
        # When one shard of several logs in afresh, there is no on_ready.
        if self.is_ready() and len(self.shards) > 1:
            self._act_on(self._find_lost_servers)

    async def _find_lost_servers(self) -> None:
        """Catch up on the outages and removals that began while the bot was not connected."""
        stored = await self.host.store.servers_not_marked_for_erasure()
        # The cache cannot say: it keeps the servers of an earlier session.
        listed = {guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False)}
        for guild in stored:
            if guild not in listed and await self._was_removed_from(guild):
                await outages.server_lost(self.host, guild, removed=True)
            elif (known := self.get_guild(guild)) and known.unavailable:
                await outages.server_lost(self.host, guild, removed=False)

    async def _was_removed_from(self, guild: int) -> bool:
        try:
            await self.fetch_guild(guild, with_counts=False)
        except NETWORK_ERRORS as error:
            return code_of(error) in (errors.UNKNOWN_GUILD, errors.MISSING_ACCESS)
        return False

    async def _follow_server(self, guild: int) -> None:
        known = self.get_guild(guild)
        if known is None or known.unavailable:
            await outages.server_lost(self.host, guild, removed=known is None)
        else:
            await outages.server_found(self.host, guild)
            await self._welcome(known)

    async def _welcome(self, *guilds: discord.Guild) -> None:
        for arrival in filter(None, map(arrival_in, guilds)):
            await self.service.welcomes.give(arrival)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._act_on(lambda: self._follow_server(guild.id))

    on_guild_join = on_guild_remove = on_guild_unavailable = on_guild_available

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._act_on(lambda: self._channel_gone(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._act_on(lambda: self._channel_gone(event.thread_id))

    async def _channel_gone(self, channel: int) -> None:
        if (table_id := await self.host.store.latest_table(channel, OPEN)) is not None:
            await outages.channel_lost(
                self.host, table_id, channel, Bounce(Trouble.GONE), deleted=True
            )
