"""Delivers what is owed: in order for each destination, and until it arrives."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

import msgspec

from bot.host.clocks.clock import Clock
from bot.host.messages import Chat, Letter, NotNow, Posted, Undeliverable
from bot.host.notices.owed import CommunityItem, Errand, LeaguePost, Owed, Retirement
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tasks import Tasks
from bot.store.change import Change
from bot.store.files import StoreError
from bot.store.store import Store
from render.host.notices import Reach

LONGEST_BACK_OFF = 60
"""Well inside the few minutes for which Discord remembers a nonce."""

log = logging.getLogger(__name__)
Item = Owed | Retirement | CommunityItem | Letter
"""A Letter is a message that the first release had already worded."""
_Destination = tuple[int | None, int | None]


def _decode(body: bytes) -> Item:
    try:
        item: Item = msgspec.json.decode(body, type=Owed | Retirement | CommunityItem)
    except msgspec.ValidationError:
        item = msgspec.json.decode(body, type=Letter)
    return item


def _destination(item: Item) -> _Destination:
    if isinstance(item, LeaguePost | Errand):
        return item.league, None
    return item.channel, item.user


class Outbox:
    def __init__(
        self,
        store: Store,
        chat: Chat,
        clock: Clock,
        tasks: Tasks,
        word: Callable[[Owed, LoadedTable | None], Awaitable[Letter | None]],
        bounced: Callable[[Owed | Letter, Undeliverable], Awaitable[None]],
        attend: Callable[[CommunityItem], Awaitable[Letter | None]],
    ) -> None:
        self._store = store
        self._chat = chat
        self._clock = clock
        self._tasks = tasks
        self._word = word
        self._bounced = bounced
        self._attend = attend
        self._queues: dict[_Destination, deque[tuple[Item, LoadedTable | None]]] = {}
        self._unsaved = Change()
        self._stopped = False

    async def start(self) -> None:
        """Take up whatever was still owed when the bot last stopped."""
        for nonce, table_id, body in await self._store.outbox():
            try:
                self.accept([_decode(body)])
            except (msgspec.MsgspecError, UnicodeError):
                log.error("Table %x: dropped a damaged message from the outbox", table_id)
                await self._save(Change().settle([nonce]))

    async def stop(self) -> None:
        self._stopped = True
        if self._unsaved.statements:
            await self._save(Change())

    def accept(self, items: Iterable[Item], t: LoadedTable | None = None) -> None:
        """Queue what is already in the stored outbox, with its table as it was just saved."""
        for item in items:
            destination = _destination(item)
            if destination in self._queues:
                self._queues[destination].append((item, t))
            else:
                self._queues[destination] = deque([(item, t)])
                self._set_out(destination, 0)

    def _set_out(self, destination: _Destination, failures: int) -> None:
        if not self._stopped:
            self._tasks.spawn(self._deliver(destination, failures))

    async def _deliver(self, destination: _Destination, failures: int) -> None:
        queue = self._queues[destination]
        while queue:
            item, t = queue[0]
            done = Change().settle([item.nonce])
            try:
                await self._send(item, t, done)
            except Exception as error:
                delay = min(2 ** min(failures, 10), LONGEST_BACK_OFF)
                kind = type(error).__name__
                log.warning(
                    "Table %x: delivery failed (%s); retry in %d s", item.table, kind, delay
                )
                self._clock.call_later(delay, partial(self._set_out, destination, failures + 1))
                return
            queue.popleft()
            failures = 0
            await self._save(done)
        del self._queues[destination]

    async def _save(self, change: Change) -> None:
        """Record a delivery, with any that a full disk kept from being recorded."""
        change.statements[:0], self._unsaved = self._unsaved.statements, Change()
        try:
            await self._store.commit(change)
        except StoreError as error:
            self._unsaved.statements += change.statements
            log.warning("Delivered messages are still in the outbox: %s", error)

    async def _retire(self, table: int, matter: str, done: Change) -> None:
        for post in await self._store.posts(table, matter):
            await self._chat.retire(Posted(*post))
        done.forget_posts(table, matter)

    async def _send(self, item: Item, t: LoadedTable | None, done: Change) -> None:
        if isinstance(item, Retirement):
            await self._retire(item.table, item.matter, done)
            return
        if isinstance(item, CommunityItem):
            try:
                if worded := await self._attend(item):
                    await self._chat.send(worded)
            except Undeliverable as why:  # /league standings and /stats still tell it
                log.warning("%s of %x bounced: %s", type(item).__name__, item.table, why)
            return
        in_place = isinstance(item, Owed) and item.notice.reach is Reach.IN_PLACE
        # A press may have redrawn it since, so its table is read again.
        letter = (
            item if isinstance(item, Letter) else await self._word(item, None if in_place else t)
        )
        if letter is None:
            return
        if in_place and isinstance(item, Owed):
            posts = await self._store.posts(item.table, item.notice.matter)
            if posts and await self._chat.redraw(Posted(*posts[-1]), letter.message):
                return
            await self._retire(item.table, item.notice.matter, done)
        try:
            posted = await self._chat.send(letter)
        except Undeliverable as why:
            has_fallback = item.otherwise if isinstance(item, Letter) else item.or_in_channel
            if isinstance(why, NotNow) and not has_fallback:
                raise
            log.info("Table %x: a message bounced: %s", item.table, why)
            await self._bounced(item, why)
            return
        if posted and isinstance(item, Owed) and item.notice.matter and letter.message.screen.rows:
            done.remember_post(item.table, item.notice.matter, *posted)
