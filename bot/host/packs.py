"""The packs that tables play with."""

import asyncio
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from bot.host.title import Title
from bot.store.store import Store
from config.pack_loader import PackError, read_pack
from engine.game import AnyGame
from render.host.lobby import PACK_SPOILT
from render.text import plain
from render.verbs import Refused, pick

PACKS_IN_MEMORY = 256


class Edition(NamedTuple):
    """A pack as a table keeps it, whatever happens to the file that it came from."""

    digest: str
    body: bytes
    pack: Any


@lru_cache(maxsize=PACKS_IN_MEMORY)
def _one_copy(game: AnyGame, body: bytes) -> Any:
    """Decode a pack once. Caches keyed on a pack would compare two copies card by card."""
    return msgspec.json.decode(body, type=game.pack_type)


def edition_of(title: Title, pack: Any) -> Edition:
    body = msgspec.json.encode(pack)
    return Edition(sha256(body).hexdigest(), body, _one_copy(title.game, body))


class Packs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._built_in: dict[tuple[str, str], Edition] = {}
        self._by_digest: dict[str, Any] = {}

    async def names(self, title: Title, guild: int | None) -> list[str]:
        own = await self._store.server_packs(guild) if guild else {}
        return [*title.packs.built_in, *(name for name in own if own[name] == title.name)]

    async def choose(self, title: Title, guild: int | None, typed: str) -> Edition:
        built_in = title.packs.built_in
        name = typed
        if name not in built_in:
            name = pick(typed, {name: name for name in await self.names(title, guild)}, "pack")
        if name in built_in:
            if (title.name, name) not in self._built_in:
                self._built_in[title.name, name] = edition_of(title, title.packs.load(name))
            return self._built_in[title.name, name]
        source = await self._store.server_pack(guild or 0, name)
        try:
            _, pack = await asyncio.to_thread(read_pack, source, [title.packs])
        except PackError as error:
            raise Refused(PACK_SPOILT(why=plain(str(error)))) from None
        return edition_of(title, pack)

    async def stored(self, title: Title, digest: str) -> Any:
        if digest not in self._by_digest:
            pack = _one_copy(title.game, await self._store.pack(digest))
            if len(self._by_digest) >= PACKS_IN_MEMORY:
                del self._by_digest[next(iter(self._by_digest))]
            self._by_digest.setdefault(digest, pack)
        return self._by_digest[digest]
