"""Presses a player in a default game of Star Truck: `python -m tests.preview.presses [GAMES]`.

Four simulated people play through the host. Each wants the steady captain's moves, and takes the
button that makes most of them, or else opens pages to find one. Opening the panel is not counted.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from engine.match import Via
from engine.notation import split_moves, write
from render.host.tables.panel import CONFIRMED
from tests.support import limits
from tests.support.bare_host import bare_host

SEALED = ("bid", "vote", "call")
PAGES = {"buy": ["sell"], "sell": ["sell"], "abandon": ["sell"], "move": ["elsewhere", "squares"]}


def moves_of(control):
    return split_moves(control.command.removeprefix(CONFIRMED))


def wanted(t, seat):
    """Return the steady move and, after an answer to a job, the one that follows it."""
    t, moves = t.copy(), []
    while not moves or (moves[-1] in ("accept", "reject") and seat in t.match.due):
        move = t.game.captains["steady"](t.view(seat), Random(0))
        moves.append(write(move))
        t.play(seat, move, Via.PLAYER)
    return moves


async def visit(bare, seat, pressed):
    t = await bare.table()
    who, turn = bare.server.people[t.table.seats[seat].user], t.match.turn
    panel = await bare.command(who, "hand")
    while (t := await bare.table()).match.turn == turn and seat in t.match.due:
        moves = wanted(t, seat)
        verb = moves[0].split()[0]
        pages = iter(PAGES.get(verb, ()))
        while not (
            found := [c for c in limits.controls(panel.screen) if moves_of(c)[0] == moves[0]]
        ):
            panel = await bare.press(who, panel.address, f"/panel {next(pages)}")
            pressed["pages"] += 1
        best = max(found, key=lambda control: moves_of(control)[: len(moves)] == moves)
        panel = await bare.press(who, panel.address, best.command)
        pressed[verb] += 1


async def presses(database, seed, suggestions):
    """Return a game's presses, by the first move that each made."""
    pressed = Counter()
    async with bare_host(database, seed) as bare:
        await bare.open(
            "star-truck", bare.ann, bare.bob, bare.cat, bare.dee, suggestions=suggestions
        )
        while due := (await bare.table()).match.due:
            await visit(bare, due[0], pressed)
    return pressed


async def main(games="10"):
    for suggestions in (True, False):
        total = Counter()
        for seed in range(int(games)):
            with tempfile.TemporaryDirectory() as scratch:
                total += await presses(Path(scratch, "presses.db"), seed, suggestions)
        each = {verb: count / (4 * int(games)) for verb, count in total.most_common()}
        sealed = sum(each.get(verb, 0) for verb in SEALED)
        print(f"Suggestions {suggestions}: {sum(each.values()):.1f}, of which {sealed:.1f} sealed")
        print(", ".join(f"{verb} {count:.1f}" for verb, count in each.items()))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
