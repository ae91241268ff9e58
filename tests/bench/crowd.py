"""500 tables pressing at the same instant, on the real process."""

import asyncio
from contextlib import suppress
from math import inf

from tests.bench.figure import Figure
from tests.bench.stored import play_into
from tests.process.rig import open_rig
from tests.support.loopback import suggested

PRESSES = 500
SERVERS = 10


async def measure(folder):
    async with open_rig(folder) as rig:
        server = rig.discord
        guilds = [rig.guild, *(server.guild() for _ in range(SERVERS - 1))]
        tables = await play_into(rig.database, server, guilds, PRESSES)
        await rig.start_and_settle()
        panels = [await server.slash(user, channel, "hand").reply() for channel, user in tables]
        before = [(panel.content, panel.components) for panel in panels]
        calls = [
            server.press(table.user, panel, suggested(panel))
            for table, panel in zip(tables, panels, strict=True)
        ]
        with suppress(TimeoutError):  # a press that is acknowledged too late gets no reply
            await asyncio.gather(*(call.reply(patience=20) for call in calls))
        await rig.delivered(patience=120)
        assert "ERROR" not in (await rig.stop()).err, rig.log
    name = f"{PRESSES} presses at once"
    acknowledged = max(call.latency or inf for call in calls)
    yield Figure(f"{name}: last acknowledgement, s", acknowledged, most=3)
    yield Figure(f"{name}: last panel, s", max(call.reply_latency or inf for call in calls))
    after = [(panel.content, panel.components) for panel in panels]
    unchanged = sum(old == new for old, new in zip(before, after, strict=True))
    yield Figure(f"{name}: panels left unchanged", unchanged, most=0)
