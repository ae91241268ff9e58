"""A busy day: 15 turns a second among 10,000 tables, on the real process and then a bare bot."""

import asyncio
import json
import sys
from bisect import bisect
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from tests.bench.figure import Figure
from tests.bench.stored import PLAYERS, copy_into, play_into
from tests.process.rig import open_rig
from tests.support.loopback import suggested

TABLES = 10_000
SERVERS = 200
TURNS_A_SECOND = 15
SECONDS = 60
VISITS = 330
"""Enough for so many turns, since with overlap a visit holds several."""
THINKING = 0.5


class Day:
    """Each visit is at a table of its own: its player opens their panel, and presses on."""

    def __init__(self, server, presses=None):
        self._server = server
        self._script = presses
        self.pressed_at = defaultdict(list)
        self.latencies = []
        self.panels = []
        self.unanswered = 0

    async def _timed(self, call):
        panel = await call.reply(patience=15)
        self.latencies.append(1000 * call.reply_latency)
        return panel

    async def _visit(self, after, channel, user):
        await asyncio.sleep(after)
        panel, pressed = await self._timed(self._server.slash(user, channel, "hand")), 0
        assert suggested(panel), panel.content
        while (button := suggested(panel)) and not self._done(channel, pressed):
            self.panels.append({k: getattr(panel, k) for k in ("content", "embeds", "components")})
            await asyncio.sleep(THINKING)
            self.pressed_at[channel].append(perf_counter())
            panel, pressed = await self._timed(self._server.press(user, panel, button)), pressed + 1

    def _done(self, channel, pressed):
        return self._script and pressed >= len(self._script[channel])

    async def run(self, tables):
        chance = Random(1)

        async def visit(after, table):
            try:
                await self._visit(after, *table)
            except TimeoutError:  # Discord refuses an acknowledgement after 3 s
                self.unanswered += 1

        await asyncio.gather(*(visit(chance.uniform(0, SECONDS), table) for table in tables))
        return self

    def percentile(self, n):
        return quantiles(self.latencies, n=100)[n - 1]

    def ping_waits(self, requests):
        """Yield the seconds to each ping from its table's latest press."""
        for request in requests:
            if not request.path.endswith("/messages"):
                continue
            presses = self.pressed_at[int(request.path.split("/")[2])]  # a DM has none
            if presses and request.body["allowed_mentions"].get("users"):
                yield request.at - presses[bisect(presses, request.at) - 1]


def _rounds_reached(rig, tables):
    """Add up the round that each seat is in. Over a round, that rises by one for each turn."""
    return sum(
        saved.game.own_round(saved.match.state, seat)
        for saved in map(rig.saved, tables)
        for seat in range(PLAYERS)
    )


async def measure(folder):
    async with open_rig(folder) as rig:
        server = rig.discord
        guilds = [rig.guild, *(server.guild() for _ in range(SERVERS - 1))]
        tables = await play_into(rig.database, server, guilds, VISITS, overlap=True)
        before = _rounds_reached(rig, tables)
        homes = [guilds[n % SERVERS] for n in range(TABLES - len(tables))]
        copy_into(rig.database, [(guild, server.channel(guild)) for guild in homes])

        await rig.start_and_settle()
        seen = len(server.requests)
        ours = await Day(server).run(tables)
        await rig.delivered(patience=120)
        requests = [request for request in server.requests[seen:] if request.rate_limited]
        assert "ERROR" not in (await rig.stop()).err, rig.log
        turns = _rounds_reached(rig, tables) - before
        if ours.unanswered:
            print(rig.log, file=sys.stderr)

        typical = sorted(map(json.dumps, ours.panels), key=len)[len(ours.panels) // 2]
        (folder / "panel.json").write_text(typical, "utf-8")
        await rig.start_and_settle(sys.executable, "-P", Path(__file__).with_name("bare.py"))
        bare = await Day(server, ours.pressed_at).run(tables)

    assert not bare.unanswered, "The machine is too busy to measure anything"
    yield Figure("Turns a second", turns / SECONDS, least=TURNS_A_SECOND)
    yield Figure("Presses left unanswered", ours.unanswered, most=0)
    waits = [*ours.ping_waits(requests)]
    assert len(waits) > len(tables) / 4, "Too few pings were seen to judge them"
    yield Figure("Press to panel, median: ms", ours.percentile(50), bare.percentile(50))
    slowest = ours.percentile(99), bare.percentile(99)
    yield Figure("Press to panel, 99th percentile: ms", *slowest, most_above=200)
    yield Figure("Longest wait for a ping: s", max(waits), most=2)
    yield Figure("Commands and presses a turn", len(ours.latencies) / turns)
    yield Figure("Rate-limited requests a turn", len(requests) / turns)
