"""Reads that are asked for together share one trip to the database."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

ASKERS_AT_ONCE = 25
"""A crowd is read in parts, so that one part is played while the next is fetched."""

_Asker = tuple[tuple[int | None, ...], asyncio.Future[list[Any]]]


class SharedQuery:
    """`sql` takes a JSON array of keys, and begins each row with the index of its key."""

    def __init__(self, sql: str, run: Callable[[str, str], Awaitable[list[Any]]]) -> None:
        self._sql = sql
        self._run = run
        self._waiting: list[_Asker] = []
        self._task: asyncio.Task[None] | None = None

    async def rows(self, *key: int | None) -> list[Any]:
        found: asyncio.Future[list[Any]] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, found))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await found

    async def _drain(self) -> None:
        while group := self._waiting[:ASKERS_AT_ONCE]:
            del self._waiting[:ASKERS_AT_ONCE]
            await self._answer(group)

    async def _answer(self, group: list[_Asker]) -> None:
        answers: list[list[Any]] = [[] for _ in group]
        try:
            keys = msgspec.json.encode([key for key, _ in group]).decode()
            for row in await self._run(self._sql, keys):
                answers[row[0]].append(row[1:])
        except Exception as error:
            if len(group) > 1:
                for asker in group:  # so that one damaged row fails alone
                    await self._answer([asker])
            elif not group[0][1].done():
                group[0][1].set_exception(error)
            return
        for (_, found), rows in zip(group, answers, strict=True):
            if not found.done():
                found.set_result(rows)
