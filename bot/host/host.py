"""The services that every part of the host works with."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from bot.host.clocks.clock import Clock
from bot.host.clocks.sleeper import Sleeper
from bot.host.messages import Chat
from bot.host.notices.outbox import Outbox
from bot.host.packs import Packs
from bot.host.people import Prefs, ServerSettings
from bot.host.tasks import Tasks
from bot.host.title import Title
from bot.store.store import Store

T = TypeVar("T", Prefs, ServerSettings)
log = logging.getLogger(__name__)


def read_or_default(kind: type[T], stored: str | bytes) -> T:
    """Decode somebody's settings. Damaged ones must not stop the tables that read them."""
    try:
        return msgspec.json.decode(stored, type=kind)
    except (msgspec.MsgspecError, UnicodeError):
        log.warning("Damaged %s were read as the defaults", kind.__name__)
        return kind()


@dataclass
class Host:
    titles: Mapping[str, Title]
    store: Store
    chat: Chat
    clock: Clock
    tasks: Tasks
    packs: Packs
    outbox: Outbox
    sleeper: Sleeper
    whim: Random = field(default_factory=Random)
    """The computer captains' own chance, apart from any game's dice."""
    _locks: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def lock(self, key: int) -> asyncio.Lock:
        """Return the lock of a table, a person or a server, by id."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def prefs(self, user: int) -> Prefs:
        return read_or_default(Prefs, await self.store.prefs(user))

    async def server(self, guild: int | None) -> ServerSettings:
        if guild is None:
            return ServerSettings()
        return read_or_default(ServerSettings, await self.store.server(guild))
