"""Delivers the outbox: in order for each destination, and until it arrives."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

import msgspec

from bot.host.clocks.clock import Clock
from bot.host.messages import Chat, Letter, Undeliverable
from bot.host.tasks import Tasks
from bot.store.change import Change
from bot.store.files import StoreError
from bot.store.store import Store

LONGEST_BACK_OFF = 60
"""Well inside the few minutes for which Discord remembers a nonce."""

log = logging.getLogger(__name__)
_Destination = tuple[int | None, int | None]


class Outbox:
    def __init__(
        self,
        store: Store,
        chat: Chat,
        clock: Clock,
        tasks: Tasks,
        bounced: Callable[[Letter, str], Awaitable[None]],
    ) -> None:
        self._store = store
        self._chat = chat
        self._clock = clock
        self._tasks = tasks
        self._bounced = bounced
        self._queues: dict[_Destination, deque[Letter]] = {}
        self._unsettled: list[str] = []
        self._stopped = False

    async def start(self) -> None:
        """Take up whatever was still owed when the bot last stopped."""
        for nonce, table_id, body in await self._store.outbox():
            try:
                self.accept([msgspec.json.decode(body, type=Letter)])
            except (msgspec.MsgspecError, UnicodeError):
                log.error("Table %x: dropped a damaged message from the outbox", table_id)
                await self._settle(nonce)

    async def stop(self) -> None:
        self._stopped = True
        if self._unsettled:
            await self._settle()

    def accept(self, letters: Iterable[Letter]) -> None:
        """Queue letters that are already in the stored outbox."""
        for letter in letters:
            destination = (letter.channel, letter.user)
            if destination in self._queues:
                self._queues[destination].append(letter)
            else:
                self._queues[destination] = deque([letter])
                self._set_out(destination, 0)

    def _set_out(self, destination: _Destination, failures: int) -> None:
        if not self._stopped:
            self._tasks.spawn(self._deliver(destination, failures))

    async def _deliver(self, destination: _Destination, failures: int) -> None:
        queue = self._queues[destination]
        while queue:
            letter = queue[0]
            try:
                await self._send(letter)
            except Exception as error:
                delay = min(2 ** min(failures, 10), LONGEST_BACK_OFF)
                kind = type(error).__name__
                log.warning(
                    "Table %x: delivery failed (%s); retry in %d s", letter.table, kind, delay
                )
                self._clock.call_later(delay, partial(self._set_out, destination, failures + 1))
                return
            queue.popleft()
            failures = 0
            await self._settle(letter.nonce)
        del self._queues[destination]

    async def _settle(self, *nonces: str) -> None:
        """Strike letters off the stored outbox, with any that a full disk left on it."""
        done, self._unsettled = [*self._unsettled, *nonces], []
        try:
            await self._store.commit(Change().settle(done))
        except StoreError as error:
            self._unsettled += done
            log.warning("Delivered messages are still in the outbox: %s", error)

    async def _send(self, letter: Letter) -> None:
        try:
            await self._chat.send(letter)
        except Undeliverable as why:
            log.info("Table %x: a message bounced: %s", letter.table, why)
            await self._bounced(letter, str(why))
