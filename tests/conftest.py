import asyncio
import logging

import pytest

from bot.host.clocks import sleeper
from tests.support.bare_host import bare_host
from tests.support.world import open_world


@pytest.fixture
def errors(caplog):
    """Fails the test if an error was logged. A test that expects some calls it to take them."""
    taken = []

    def take():
        records = caplog.get_records("call")
        fresh = [r for r in records if r.levelno >= logging.ERROR and r not in taken]
        taken.extend(fresh)
        return [logging.Formatter().format(record) for record in fresh]

    yield take
    assert not (unexpected := take()), "\n".join(unexpected)


@pytest.fixture
async def world(tmp_path, errors):
    # simcord must be entered and left in one task, and pytest-asyncio uses two.
    opened, finished = asyncio.Future(), asyncio.Event()

    async def keep_open():
        async with open_world(tmp_path / "starhost.db") as ready:
            opened.set_result(ready)
            await finished.wait()

    keeper = asyncio.create_task(keep_open())
    await asyncio.wait([opened, keeper], return_when=asyncio.FIRST_COMPLETED)
    yield keeper.result() if keeper.done() else opened.result()
    finished.set()
    await keeper


@pytest.fixture
def slow_heartbeat(monkeypatch):
    """For tests that let days pass, where thousands of beats would only cost time."""
    monkeypatch.setattr(sleeper, "SLOWEST_BEAT", 86400)
    monkeypatch.setattr(sleeper, "FASTEST_BEAT", 86400)


@pytest.fixture
async def bare(tmp_path, errors):
    async with bare_host(tmp_path / "starhost.db") as ready:
        yield ready
