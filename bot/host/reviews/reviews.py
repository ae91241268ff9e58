"""Each game's review: kept with the game, or else started on first request, a few at a time."""

import asyncio
import logging
import os
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.store import Store
from engine.game import AnyGame
from engine.match import Setup
from engine.review import METHOD, Review

AT_ONCE = 2
LONGEST = 15 * 60
"""Seconds. A pack can be made whose games take for ever to simulate."""
LARGEST = 16 * 1024 * 1024

log = logging.getLogger(__name__)


@dataclass
class Job:
    share: float | None
    """None while it waits for its turn."""
    review: Review | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._places = asyncio.Semaphore(AT_ONCE)
        self._jobs: dict[tuple[int, str], tuple[Job, asyncio.Task[None]]] = {}

    async def of(self, table: int, final_hash: str, game: AnyGame, pack: Any, setup: Setup) -> Job:
        """Return a finished game's review, or the job that will have it."""
        key = table, f"{METHOD}/{final_hash}"
        if key not in self._jobs and (kept := await self._store.review(*key)):
            job = Job(1, msgspec.json.decode(kept, type=Review))
            job.ended.set()
            return job
        if key not in self._jobs:
            job = Job(0 if len(self._jobs) < AT_ONCE else None)
            self._jobs[key] = job, asyncio.create_task(self._run(job, key, (game, pack, setup)))
        return self._jobs[key][0]

    async def stop(self) -> None:
        """Drop what is under way, which the next request starts again."""
        running = [*self._jobs.values()]
        for job, task in running:
            task.cancel()
            job.ended.set()
        await asyncio.gather(*(task for _, task in running), return_exceptions=True)

    async def _run(self, job: Job, key: tuple[int, str], terms: tuple[object, ...]) -> None:
        try:
            async with self._places, asyncio.timeout(LONGEST):
                job.share = 0
                entries = [row.entry for row in await self._store.log(key[0])]
                found = await _work(job, pickle.dumps((*terms, entries)))
            job.review = msgspec.json.decode(found, type=Review)
            with suppress(StoreError):  # it is shown all the same
                await self._store.commit(Change().keep_review(*key, found))
        except Exception:
            log.exception("Table %x: its review failed", key[0])
        finally:
            del self._jobs[key]
            job.ended.set()


async def _work(job: Job, request: bytes) -> bytes:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.host.reviews.worker"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        limit=LARGEST,
    )
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        process.stdin.write(request)
        process.stdin.close()
        while (line := await process.stdout.readline()).endswith(b"\n"):
            job.share = float(line)
        return line
    except BaseException:
        with suppress(ProcessLookupError):
            process.kill()
        raise
    finally:
        await process.wait()
