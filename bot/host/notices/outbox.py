"""Delivers what is owed: in order for each destination, and until it arrives."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

import msgspec

from bot.host.clocks.clock import Clock
from bot.host.messages import Chat, Letter, NotNow, Posted, Undeliverable, new_nonce
from bot.host.notices.owed import CommunityItem, Errand, LeaguePost, Owed, Retirement
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tasks import Tasks
from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.store import Store
from engine.match import encode
from render.host.notices import Reach
from render.host.notices.seats import LobbyLost
from render.host.notices.table import ChannelLost

LONGEST_BACK_OFF = 60
"""Well inside the few minutes for which Discord remembers a nonce."""

log = logging.getLogger(__name__)


class Edit(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True, tag="edit"):
    """A change to a post. Edits are rationed, so they queue apart from the channel's messages."""

    nonce: str = msgspec.field(default_factory=new_nonce)
    table: int
    post: Posted
    redraw: Owed | None = None
    """Without it, the post only loses its controls."""


Item = Owed | Retirement | Edit | CommunityItem | Letter
"""A Letter is a message that the first release had already worded."""
_Destination = tuple[int | None, int | str | None]


def _decode(body: bytes) -> Item:
    try:
        item: Item = msgspec.json.decode(body, type=Owed | Retirement | Edit | CommunityItem)
    except msgspec.ValidationError:
        item = msgspec.json.decode(body, type=Letter)
    return item


def _destination(item: Item) -> _Destination:
    if isinstance(item, LeaguePost | Errand):
        return item.league, None
    if isinstance(item, Edit):
        return item.post.channel, "edits"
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
                sequels = await self._carry_out(item, t, done)
            except NotNow:  # it steps aside, or the person's pings would wait behind it
                queue.popleft()
                self._clock.call_later(LONGEST_BACK_OFF, partial(self.accept, [item]))
                continue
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
            for sequel in sequels:
                done.owe(sequel.nonce, sequel.table, encode(sequel))
            await self._save(done)
            self.accept(sequels)
        del self._queues[destination]

    async def _save(self, change: Change) -> None:
        """Record a delivery, with any that a full disk kept from being recorded."""
        change.statements[:0], self._unsaved = self._unsaved.statements, Change()
        try:
            await self._store.commit(change)
        except StoreError as error:
            self._unsaved.statements += change.statements
            log.warning("Delivered messages are still in the outbox: %s", error)

    async def _carry_out(self, item: Item, t: LoadedTable | None, done: Change) -> Sequence[Item]:
        """Return what is owed in its place."""
        if isinstance(item, Edit):
            return await self._edit(item, done)
        if isinstance(item, Retirement):
            return await self._retire(item.table, item.matter, done)
        if isinstance(item, CommunityItem):
            try:
                if worded := await self._attend(item):
                    await self._chat.send(worded)
            except Undeliverable as why:  # /league standings and /stats still tell it
                log.warning("%s of %x bounced: %s", type(item).__name__, item.table, why)
            return ()
        if isinstance(item, Owed) and item.notice.reach is Reach.IN_PLACE:
            if posts := await self._posts(item.table, item.notice.matter):
                return [Edit(table=item.table, post=posts[-1], redraw=item)]
            t = None  # a press may have changed it since
        await self._send(item, t, done)
        return ()

    async def _posts(self, table: int, matter: str) -> list[Posted]:
        return [Posted(*post) for post in await self._store.posts(table, matter)]

    async def _retire(self, table: int, matter: str, done: Change) -> list[Edit]:
        done.forget_posts(table, matter)
        return [Edit(table=table, post=post) for post in await self._posts(table, matter)]

    async def _edit(self, edit: Edit, done: Change) -> Sequence[Item]:
        if (owed := edit.redraw) is None:
            await self._chat.retire(edit.post)
            return ()
        # A slow edit lands on top of what presses have drawn meanwhile, so look again after it.
        shown = None
        while (letter := await self._word(owed, None)) and letter.message != shown:
            if not await self._chat.redraw(edit.post, letter.message):
                if edit.post not in await self._posts(edit.table, owed.notice.matter):
                    return ()  # it has been settled or replaced since
                return [*await self._retire(edit.table, owed.notice.matter, done), owed]
            shown = letter.message
        return ()

    async def _send(self, item: Owed | Letter, t: LoadedTable | None, done: Change) -> None:
        letter = item if isinstance(item, Letter) else await self._word(item, t)
        if letter is None:
            return
        try:
            posted = await self._chat.send(letter)
        except Undeliverable as why:
            if isinstance(why, NotNow) and isinstance(item, Owed):
                if isinstance(item.notice, ChannelLost | LobbyLost):
                    raise  # no channel can tell it instead
                if not item.or_in_channel:
                    return  # a hand, which is on the panel
            log.info("Table %x: a message bounced: %s", item.table, why)
            await self._bounced(item, why)
            return
        if posted and isinstance(item, Owed) and item.notice.matter and letter.message.screen.rows:
            done.remember_post(item.table, item.notice.matter, *posted)
