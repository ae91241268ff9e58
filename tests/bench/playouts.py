"""Random playouts of each game, and of catanatron, in actions a CPU second."""

from collections import Counter
from functools import partial
from itertools import count
from time import process_time

from catanatron import Color, Game, RandomPlayer

from bot.games import TITLES
from tests.bench.figure import Figure
from tests.every_game.playing import play_out

ROUNDS = 6
SECONDS = 0.5


def _catan(seed):
    game = Game([RandomPlayer(color) for color in Color], seed=seed)
    game.play()
    return len(game.state.actions)


def _ours(game, pack, seed):
    seats = min(4, game.seats(pack)[-1])
    return play_out(game, pack, game.options_type(), ["random"] * seats, str(seed)).actions


async def measure(_):
    engines = {n: partial(_ours, t.game, t.packs.load("standard")) for n, t in TITLES.items()}
    engines["catanatron"] = _catan
    actions, seconds, seeds = Counter(), Counter(), count(1)
    for _ in range(ROUNDS):  # in turns, so that a busy spell slows them all alike
        for name, play in engines.items():
            began = process_time()
            while process_time() - began < SECONDS:
                actions[name] += play(next(seeds))
            seconds[name] += process_time() - began
    rates = {name: actions[name] / seconds[name] for name in engines}
    for name in TITLES:
        yield Figure(f"Random playouts, {name}: actions/s", rates[name], rates["catanatron"], 2)
