from engine.playout import Simulation


def play_out(game, pack, options, captains, seed, habits=()):
    """Play one game. `habits` says, seat by seat, how much is left to standing orders."""
    return Simulation(game, pack, options, captains, seed, habits).play_through()
