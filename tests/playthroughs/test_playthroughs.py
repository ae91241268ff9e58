import pytest

from tests.playthroughs.scripts import SCRIPTS
from tests.playthroughs.transcript import stored, transcript


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.__name__)
async def test_the_screens_are_as_they_were_written_down(errors, script):
    played = (await transcript(script)).split("\n\n--- ")
    written = stored(script).read_text("utf-8").split("\n\n--- ")
    for now, then in zip(played, written, strict=True):
        assert now == then, "if the change is meant, run make playthroughs and read the diff"
