"""The computer captains, by name."""

from collections.abc import Callable, Mapping
from random import Random

from engine.notation import Action
from engine.star_truck import expert, steady
from engine.star_truck.view import View

CAPTAINS: Mapping[str, Callable[[View, Random], Action]] = {
    "random": lambda view, whim: whim.choice(view.legal),
    "steady": lambda view, _: steady.decide(view),
    "expert": lambda view, _: expert.decide(view),
}
