"""The expert's move, and its reason."""

from engine.notation import Action
from engine.star_truck import steady
from engine.star_truck.view import View
from render.star_truck.words import label


def hint(view: View) -> tuple[Action, str, str]:
    action = steady.decide(view)
    return action, label(view, action), "It is the steady choice."
