import pytest
import pytest_asyncio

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


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    """One running bot for a module's tests, since a start costs a second."""
    async with open_rig(tmp_path_factory.mktemp("shared")) as rig:
        await rig.start()
        rig.audit_outbox()
        yield rig
        assert "File " not in rig.log, rig.log
