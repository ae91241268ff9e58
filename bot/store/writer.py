"""Commits changes. Those that arrive together share one flush to disk."""

import asyncio
import sqlite3
from contextlib import suppress

import aiosqlite

from bot.store.change import Change
from bot.store.database import StoreError


class Conflict(StoreError):
    """A change broke a uniqueness rule, such as one game to a channel."""


_Waiting = tuple[Change, asyncio.Future[None]]


class Writer:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    async def commit(self, change: Change) -> None:
        """Return once the change is on disk, or raise StoreError with none of it there."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await done

    async def scrub(self) -> None:
        async with self._writing:
            with suppress(sqlite3.Error):  # later commits overwrite it in any case
                await self._db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def finish(self) -> None:
        if self._task is not None and not self._task.done():
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            async with self._writing:
                group, self._waiting = self._waiting, []
                await self._settle(group)

    async def _settle(self, group: list[_Waiting]) -> None:
        failure: StoreError | None = None
        try:
            await self._write([change for change, _ in group])
        except Exception as error:
            with suppress(sqlite3.Error, ValueError):
                await self._db.rollback()
            if len(group) > 1 and not isinstance(error, sqlite3.OperationalError):
                for one in group:  # so that one bad change fails alone
                    await self._settle([one])
                return
            kind = Conflict if isinstance(error, sqlite3.IntegrityError) else StoreError
            failure = kind(f"Could not write to the database: {error}.")
        for _, done in group:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    async def _write(self, changes: list[Change]) -> None:
        # Begun apart, so that a locked database is waited for only once. The rest join the
        # connection's queue together and in order, so that none waits for a busy event loop.
        await self._db.execute_fetchall("BEGIN IMMEDIATE")
        # No cursor may leave that thread: freed here, it would reset a statement running there.
        runs = (self._db.execute_fetchall(*s) for change in changes for s in change.statements)
        for failure in await asyncio.gather(*runs, return_exceptions=True):
            if isinstance(failure, BaseException):
                raise failure
        await self._db.commit()
