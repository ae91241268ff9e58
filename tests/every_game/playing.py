"""A whole game in one call: simulated, or played again from its log."""

from engine.match import replay_steps
from engine.playout import Simulation


def play_out(game, pack, options, captains, seed, habits=()):
    return Simulation(game, pack, options, captains, seed, habits).play_through()


def replay(game, pack, setup, log, keep=None):
    *_, (match, _) = replay_steps(game, pack, setup, log, keep)
    return match
