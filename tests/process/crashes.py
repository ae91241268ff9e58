"""kill -9 at seeded moments while both games are played: python -m tests.process.crashes [KILLS]"""

import asyncio
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from random import Random

from bot.games import TITLES
from bot.host.messages import Address
from engine.match import Via
from engine.notation import MalformedAction, split_moves
from tests.process.rig import CONFIRMED, SHORT, STALE, STARHOST, open_rig, query
from tests.support.loopback import suggested

TABLES = 4
MOST_MOVES = 40
"""A kill comes up to this many moves after a start, and then up to 20 ms later."""


class Players:
    """Those at one table, who press again whatever a crash left unanswered."""

    def __init__(self, rig, game, table):
        self.rig, self.game, self.table = rig, game, table
        self.tried, self.confirmed = set(), set()
        self.unanswered = None
        self.repeats = 0

    async def play(self):
        if self.unanswered:
            self.repeats += 1
            await self._press(*self.unanswered, again=True)
        while due := self.rig.saved(self.table).due:
            panel = await self.rig.discord.slash(due[0], self.table.channel, "hand").reply()
            while button := suggested(panel):
                panel = await self._press(due[0], panel, button)

    async def _press(self, user, panel, button, again=False):
        where, _, command = button["custom_id"].split(":", 2)
        address = Address.read(where)
        first, *chores = split_moves(command.removeprefix(CONFIRMED))
        move = (address.seat, address.prompt, first)
        self.tried |= {(address.seat, address.prompt + n, c) for n, c in enumerate(chores, 1)}
        with suppress(MalformedAction):
            TITLES[self.game].game.instructions.read(move[2])
            move = (*move[:2], Via.ORDERS)  # it sets a course, which then makes the move
        self.tried.add(move)
        self.unanswered = user, panel, button
        reply = await self.rig.discord.press(user, panel, button).reply()
        self.unanswered = None
        if "⛔" in reply.content:
            assert again, reply.content
            assert STALE in reply.content or "Game over" in reply.content, reply.content
        else:
            assert move not in self.confirmed, f"{move} was confirmed twice"
            self.confirmed.add(move)
        return reply

    def check(self):
        """A seat's nth entry answers its nth prompt, so a move played twice shows as untried."""
        saved, prompts, played = self.rig.saved(self.table), Counter(), set()
        saved.check()
        ordered = set()
        for entry in saved.log:
            if entry.via is Via.PLAYER:
                played.add((entry.seat, prompts[entry.seat], entry.action))
            elif entry.via is Via.ORDERS:
                ordered.add((entry.seat, prompts[entry.seat], Via.ORDERS))
            prompts[entry.seat] += 1
        assert not (lost := self.confirmed - played - ordered), f"lost: {lost}"
        assert not (extra := played - self.tried), f"never pressed: {extra}"


async def crash(folder, kills, seed=1):
    chance, tally = Random(seed), Counter()
    async with open_rig(folder) as rig:

        async def seat(game):
            return Players(rig, game, await rig.open(game, 3, **SHORT[game]))

        async def play_a_while(plays):
            def moves():
                return sum(len(players.confirmed) for players in playing)

            enough = moves() + chance.randint(0, MOST_MOVES)
            await rig.discord.until(lambda: moves() >= enough or all(p.done() for p in plays))
            await asyncio.sleep(chance.uniform(0, 0.02))

        await rig.start()
        rig.audit_outbox()
        games = list(SHORT)
        playing = [await seat(games[n % len(games)]) for n in range(TABLES)]
        everyone = list(playing)
        while tally["kills"] < kills:
            plays = [asyncio.create_task(players.play()) for players in playing]
            await play_a_while(plays)
            assert (await rig.kill()).code == -9, rig.log
            await asyncio.sleep(0.02)  # replies that were on their way still count
            for play in plays:
                if play.done():
                    play.result()
                play.cancel()
            tally["kills"] += 1
            if tally["kills"] < kills and chance.random() < 0.1:
                rig.bot = await rig.spawn(STARHOST, "run")
                await asyncio.sleep(chance.uniform(0.3, 1.5))  # during start-up, or its resending
                await rig.kill()
                tally["kills"] += 1
            print(f"{tally['kills']} of {kills}", end="\r", file=sys.stderr)
            await rig.start()
            for n, players in enumerate(playing):
                players.check()
                if not rig.saved(players.table).due and not players.unanswered:
                    playing[n] = await seat(players.game)
                    everyone.append(playing[n])
                    tally["games finished"] += 1
        await rig.delivered(patience=300)
        for players in everyone:
            players.check()
            tally["moves confirmed"] += len(players.confirmed)
            tally["presses repeated"] += players.repeats
        tally["messages owed and delivered"] = rig.check_delivery()
        sent = [r for r in rig.discord.requests if r.path.endswith("/messages")]
        tally["resent under the same nonce"] = len(sent) - len(rig.discord.posted)
        assert (await rig.stop()).code == 0
        assert query(rig.database, "PRAGMA integrity_check") == [("ok",)]
        assert "ERROR" not in rig.log, rig.log
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        done = asyncio.run(crash(scratch, int(sys.argv[1]) if sys.argv[1:] else 200))
    print("Nothing was lost or doubled:", ", ".join(f"{n:,} {what}" for what, n in done.items()))
