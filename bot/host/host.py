"""The services that every part of the host works with."""

import asyncio
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from random import Random
from weakref import WeakValueDictionary

from bot.host.clocks.clock import Clock
from bot.host.clocks.sleeper import Sleeper
from bot.host.leagues.jobs import Errand
from bot.host.messages import Chat
from bot.host.notices.owed import Delivery
from bot.host.packs import Packs
from bot.host.people.settings import Prefs, ServerSettings, prefs_of, settings_of
from bot.host.queue import Queue
from bot.host.reviews.reviews import Reviews
from bot.host.tasks import Tasks
from bot.host.title import Title
from bot.store.store import Store


@dataclass
class Host:
    titles: Mapping[str, Title]
    store: Store
    chat: Chat
    clock: Clock
    tasks: Tasks
    packs: Packs
    outbox: Queue[Delivery]
    errands: Queue[Errand]
    sleeper: Sleeper
    reviews: Reviews
    restored: int = 0
    """When the database was last restored from a backup, if ever."""
    whim: Random = field(default_factory=Random)
    """The computer captains' own chance, apart from any game's dice."""
    _locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def lock(self, key: Hashable) -> asyncio.Lock:
        """Return the lock of a table, a person or a server, by id."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def prefs(self, user: int) -> Prefs:
        return await prefs_of(self.store, user)

    async def server(self, guild: int | None) -> ServerSettings:
        return await settings_of(self.store, guild)
