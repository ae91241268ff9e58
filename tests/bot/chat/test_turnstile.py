import asyncio
from functools import partial

import pytest

from bot.chat import turnstile
from bot.chat.turnstile import PLACES, Turnstile


async def crowd_through(gate, size):
    """Return the order in which a crowd began, and the most that were inside at once."""
    began, inside, most = [], set(), 0

    async def work(n):
        nonlocal most
        began.append(n)
        inside.add(n)
        most = max(most, len(inside))
        await asyncio.sleep(0)
        inside.remove(n)
        return n

    results = await asyncio.gather(*(gate.admit(partial(work, n)) for n in range(size)))
    assert results == list(range(size))
    return began, most


async def test_a_crowd_goes_through_in_order_and_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_STAY", 60)
    assert await crowd_through(Turnstile(), 200) == (list(range(200)), PLACES)


async def test_stuck_work_holds_up_nobody_and_gives_back_its_place_only_once(monkeypatch):
    gate, freed = Turnstile(), asyncio.Event()
    stuck = asyncio.gather(*(gate.admit(freed.wait) for _ in range(2 * PLACES)))
    await asyncio.wait_for(crowd_through(gate, 3), 30)
    assert not stuck.done()
    freed.set()
    await stuck
    monkeypatch.setattr(turnstile, "LONGEST_STAY", 60)
    assert (await crowd_through(gate, 200))[1] == PLACES


async def test_work_that_fails_gives_back_its_place(monkeypatch):
    async def fail():
        raise LookupError

    monkeypatch.setattr(turnstile, "LONGEST_STAY", 60)
    gate = Turnstile()
    with pytest.raises(LookupError):
        await gate.admit(fail)
    assert (await crowd_through(gate, 200))[1] == PLACES
