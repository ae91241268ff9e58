"""`make playthroughs`: write the screens down afresh, so that a change to one is a diff."""

import asyncio

from tests.playthroughs.scripts import SCRIPTS
from tests.playthroughs.transcript import stored, transcript

for script in SCRIPTS:
    stored(script).write_text(asyncio.run(transcript(script)), "utf-8")
