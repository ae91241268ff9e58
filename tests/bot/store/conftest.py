import pytest

from bot.store.store import Store


@pytest.fixture
async def store(tmp_path):
    opened = await Store.open(tmp_path / "starhost.db", replay=None)
    yield opened
    await opened.close()
