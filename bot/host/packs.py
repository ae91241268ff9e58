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
from engine.pack import BasePack, Translations
from render.escaping import plain
from render.host import refusals
from render.host.lobbies.lobby import PACK_SPOILT
from render.language import ENGLISH, language_for
from render.verbs import Refused, pick

PACKS_IN_MEMORY = 256


class Edition(NamedTuple):
    """A pack as a table keeps it, whatever happens to the file that it came from."""

    digest: str
    body: bytes
    """The pack as JSON, and on a second line its translations, if it has any."""
    pack: Any


@lru_cache(maxsize=PACKS_IN_MEMORY)
def _one_copy(game: AnyGame, body: bytes) -> Any:
    """Decode a pack once. Caches keyed on a pack would compare two copies card by card."""
    return msgspec.json.decode(body, type=game.pack_type)


def _read_edition(title: Title, body: bytes) -> Edition:
    rules, _, translations = body.partition(b"\n")
    texts = msgspec.json.decode(translations or b"{}", type=Translations)
    pack = _one_copy(title.game, rules)
    return Edition(sha256(body).hexdigest(), body, pack.with_translations(texts) if texts else pack)


def edition_of(title: Title, pack: BasePack) -> Edition:
    texts = {language_for(tag): own for tag, own in pack.translations.items() if _is_offered(tag)}
    return _read_edition(title, b"\n".join(map(msgspec.json.encode, filter(None, [pack, texts]))))


def _is_offered(tag: str) -> bool:
    return language_for(tag) != ENGLISH or tag.lower().startswith(ENGLISH)


class Packs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_digest: dict[str, Edition] = {}

    async def _own(self, title: Title, guild: int | None) -> list[str]:
        own = await self._store.server_packs(guild) if guild else {}
        return [name for name, game in own.items() if game == title.name]

    async def names(self, title: Title, guild: int | None) -> list[str]:
        return list(dict.fromkeys([*title.packs.built_in, *await self._own(title, guild)]))

    async def choose(self, title: Title, guild: int | None, typed: str) -> Edition:
        """A server's own pack keeps its name, even if a later release ships one of that name."""
        own = await self._own(title, guild)
        name = pick(typed, {name: name for name in (*title.packs.built_in, *own)}, refusals.PACK())
        if name not in own:
            return edition_of(title, title.packs.load(name))
        source = await self._store.server_pack(guild or 0, name)
        try:
            _, pack = await asyncio.to_thread(read_pack, source, [title.packs])
        except PackError as error:
            raise Refused(PACK_SPOILT, why=plain(str(error))) from None
        return edition_of(title, pack)

    async def stored(self, title: Title, digest: str) -> Edition:
        if digest not in self._by_digest:
            edition = _read_edition(title, await self._store.pack(digest))
            if len(self._by_digest) >= PACKS_IN_MEMORY:
                del self._by_digest[next(iter(self._by_digest))]
            self._by_digest.setdefault(digest, edition)
        return self._by_digest[digest]
