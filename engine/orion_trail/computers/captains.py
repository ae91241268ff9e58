"""The computer captains, by name."""

from collections.abc import Callable, Mapping
from random import Random

from engine.notation import Action
from engine.orion_trail.actions import PickDifficulty
from engine.orion_trail.computers import expert, simple, steady
from engine.orion_trail.stock import Difficulty
from engine.orion_trail.view import View

Captain = Callable[[View, Random], Action]


def _random(view: View, whim: Random) -> Action:
    """Play any legal move, but take no handicap."""
    if view.setting_up:
        return whim.choice([move for move in view.legal if not isinstance(move, PickDifficulty)])
    return whim.choice(view.legal)


def _handicapped(decide: Callable[[View], Action], difficulty: Difficulty) -> Captain:
    handicap = PickDifficulty(difficulty)
    return lambda view, _: handicap if handicap in view.legal else decide(view)


CAPTAINS: Mapping[str, Captain] = {
    "random": _random,
    "simple": lambda view, _: simple.decide(view),
    "steady": lambda view, _: steady.decide(view),
    "expert": lambda view, _: expert.decide(view),
    **{
        f"{name}-{difficulty}": _handicapped(decide, difficulty)
        for name, decide in (("steady", steady.decide), ("expert", expert.decide))
        for difficulty in (Difficulty.MEDIUM, Difficulty.HARD)
    },
}
