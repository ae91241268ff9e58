import pytest

from tests.process.rig import open_rig


@pytest.fixture
async def rig(tmp_path):
    async with open_rig(tmp_path) as opened:
        yield opened


@pytest.fixture
async def running(rig):
    """A rig whose bot is up. It must log no traceback."""
    await rig.start()
    rig.audit_outbox()
    yield rig
    assert "File " not in rig.log, rig.log
