import logging

import pytest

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
    async with open_world(tmp_path / "starhost.db") as opened:
        yield opened
