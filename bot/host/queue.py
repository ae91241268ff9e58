"""Work that is owed: stored with the change that calls for it, and tried until it is done."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct, field

from bot.host.clocks.clock import Clock
from bot.host.messages import NotNow, new_nonce
from bot.host.tasks import Tasks
from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.store import Store
from engine.match import encode

LONGEST_BACK_OFF = 60
"""Well inside the few minutes for which Discord remembers a nonce."""

log = logging.getLogger(__name__)


class Job(Struct, frozen=True, omit_defaults=True, kw_only=True):
    nonce: str = field(default_factory=new_nonce)

    @property
    def owner(self) -> int:
        """The table or league that it is erased with."""
        raise NotImplementedError

    @property
    def lane(self) -> Hashable:
        """The jobs of a lane are done one at a time and in order."""
        return self.owner


J = TypeVar("J", bound=Job)


class Queue(Generic[J]):
    """`do` takes a job, what came with it, and the change that will record it as done.

    It returns the jobs that are owed in its place.
    """

    def __init__(
        self,
        name: str,
        kinds: Any,
        do: Callable[[J, Any, Change], Awaitable[Sequence[J]]],
        store: Store,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._name, self._decode, self._do = name, msgspec.json.Decoder(kinds).decode, do
        self._store, self._clock, self._tasks = store, clock, tasks
        self._lanes: dict[Hashable, deque[tuple[J, Any]]] = {}
        self._unsaved = Change()
        self._running = False

    async def start(self) -> None:
        """Take up whatever is owed. Until then, it waits in the store."""
        self._running = True
        for nonce, owner, body in await self._store.outbox(self._name):
            try:
                self.accept([self._decode(body)])
            except (msgspec.MsgspecError, UnicodeError):
                log.error("Table %x: dropped a damaged message from the outbox", owner)
                await self._save(Change().settle([nonce]))

    async def stop(self) -> None:
        self._running = False
        if self._unsaved.statements:
            await self._save(Change())

    def owe(self, change: Change, jobs: Iterable[J]) -> Change:
        for job in jobs:
            change.owe(self._name, job.nonce, job.owner, encode(job))
        return change

    def accept(self, jobs: Iterable[J], at_hand: Any = None) -> None:
        """Begin on jobs that have been committed. `at_hand` may spare them a read."""
        for job in jobs if self._running else ():
            if (lane := job.lane) in self._lanes:
                self._lanes[lane].append((job, at_hand))
            else:
                self._lanes[lane] = deque([(job, at_hand)])
                self._set_out(lane, 0)

    def _set_out(self, lane: Hashable, failures: int) -> None:
        if self._running:
            self._tasks.spawn(self._work(lane, failures))

    async def _work(self, lane: Hashable, failures: int) -> None:
        jobs = self._lanes[lane]
        while jobs:
            job, at_hand = jobs[0]
            done = Change().settle([job.nonce])
            try:
                sequels = await self._do(job, at_hand, done)
            except NotNow:  # it steps aside, or a person's pings would wait behind it
                jobs.popleft()
                self._clock.call_later(LONGEST_BACK_OFF, partial(self.accept, [job]))
                continue
            except Exception as error:
                delay, kind = min(2 ** min(failures, 10), LONGEST_BACK_OFF), type(error).__name__
                log.warning("Table %x: delivery failed (%s); retry in %d s", job.owner, kind, delay)
                self._clock.call_later(delay, partial(self._set_out, lane, failures + 1))
                return
            jobs.popleft()
            failures = 0
            await self._save(self.owe(done, sequels))
            self.accept(sequels)
        del self._lanes[lane]

    async def _save(self, change: Change) -> None:
        """Record a job as done, with any that a full disk kept from being recorded."""
        change.statements[:0], self._unsaved = self._unsaved.statements, Change()
        try:
            await self._store.commit(change)
        except StoreError as error:
            self._unsaved.statements += change.statements
            log.warning("Delivered messages are still in the outbox: %s", error)
