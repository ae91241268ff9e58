"""The Hint button, at a table with or without expansions."""

from random import Random

from engine.notation import Action
from engine.star_truck.computers.expanded import CAPTAINS
from engine.star_truck.expansions.pirates.tactics import steer_clear
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.star_truck import hint as printed
from render.star_truck.expansions import faces


def hint(view: View) -> tuple[Action, str, str]:
    if view.extras is None:
        return printed.hint(view)
    action = CAPTAINS["expert"](view, Random(0))
    reason = faces.reason(view, action)
    if not reason:
        usual, _, reason = printed.hint(steer_clear(view) if view.step is Step.MOVE else view)
        reason = reason if usual == action else faces.reason_to_differ(view, action)
    return action, faces.label(view, action), reason
