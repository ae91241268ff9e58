"""The computer captains, by name."""

from collections.abc import Callable, Mapping
from random import Random

from engine.notation import Action
from engine.star_truck.computers import expert, simple, steady, studies
from engine.star_truck.view import View

Computer = Callable[[View, Random], Action]

MOST_PERMITS = 10


def _about_permit(study: Callable[[View, int], Action], index: int) -> Computer:
    return lambda view, _: study(view, index)


CAPTAINS: Mapping[str, Computer] = {
    "simple": lambda view, _: simple.decide(view),
    "steady": lambda view, _: steady.decide(view),
    "expert": lambda view, _: expert.decide(view),
    "expert-blind": lambda view, _: studies.blind(view),
    "parker": lambda view, _: studies.parker(view),
    "joiner": lambda view, _: studies.joiner(view),
    "loner": lambda view, _: studies.loner(view),
    **{f"buys-{n + 1}": _about_permit(studies.buyer, n) for n in range(MOST_PERMITS)},
    **{f"shuns-{n + 1}": _about_permit(studies.shunner, n) for n in range(MOST_PERMITS)},
}
