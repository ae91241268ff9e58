"""A league opens 64 tables at once on the real process, while another table plays on."""

import asyncio
import time

from tests.bench.figure import Figure
from tests.process.rig import open_rig, query
from tests.process.test_league import open_league

ENTRANTS = 256


async def ping_delay(rig, table):
    """Play a turn, and return the seconds from its last press to the next player's ping."""
    discord, turn, posts = rig.discord, rig.saved(table).match.turn, 0
    while rig.saved(table).match.turn == turn:
        user, panel = await rig.panel(table)
        posts, pressed = len(discord.messages(table.channel)), time.perf_counter()
        await discord.press(user, panel, rig.button(table, panel)).reply()
    await discord.until(lambda: len(discord.messages(table.channel)) > posts)
    return time.perf_counter() - pressed


async def measure(folder):
    async with open_rig(folder) as rig:
        await rig.start_and_settle()
        discord, table = rig.discord, await rig.open(rounds=99)
        _, owner, notice = await open_league(rig, ENTRANTS, "star-truck")
        began, seen, delays = time.perf_counter(), len(discord.requests), []
        await discord.press(owner, notice, "Start").reply()
        while query(rig.database, "SELECT count(*) FROM tables") != [(1 + ENTRANTS // 4,)]:
            delays.append(await ping_delay(rig, table))
            await asyncio.sleep(0.2)
        opened = time.perf_counter() - began
        while len(query(rig.database, "SELECT 1 FROM outbox")) > 4:
            delays.append(await ping_delay(rig, table))
            await asyncio.sleep(0.2)
        times = [request.at for request in discord.requests[seen:] if request.rate_limited]
        busiest = max(sum(start <= at < start + 1 for at in times) for start in times)
        yield Figure("A league of 256: seconds to open its 64 tables", opened)
        yield Figure("Meanwhile: most requests in one second", busiest, most=50)
        yield Figure("Meanwhile: slowest ping at another table, s", max(delays), most=3)
