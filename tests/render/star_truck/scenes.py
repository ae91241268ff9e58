"""Panels drawn from a table, and every page that their controls lead to."""

from random import Random

from engine.star_truck.orders.instructions import Orders
from render.escaping import Names
from render.presenter import Sight
from render.screen import BoardStyle, Screen
from render.star_truck.presenter import StarTruckPresenter
from tests.engine.star_truck.table import GAME
from tests.support.limits import controls

PRESENTER = StarTruckPresenter()
NAMES = Names(["Ann", "Bob", "Cy", "Di"])
VERBS = {verb.name: verb for verb in PRESENTER.verbs}


def sight_of(view, names=NAMES, style=BoardStyle.EMOJI, orders=None):
    suggested = GAME.captains["steady"](view, Random(0)) if view.legal else None
    return Sight(view, orders or Orders(), names, style, suggested)


def page_of(control):
    return control.command[7:] if control.command.startswith("/panel") else None


def panel(table, seat, page=""):
    return PRESENTER.panel(sight_of(table.view(seat)), page)


def press(table, seat, *labels):
    """Press the controls whose labels start so, from the front page, and return the last page."""
    screen = panel(table, seat)
    for label in labels:
        more = Screen(rows=PRESENTER.more(sight_of(table.view(seat))))
        found = [[c for c in controls(s) if c.label.startswith(label)] for s in (screen, more)]
        (control,) = found[0] or found[1]
        if page_of(control) is None:
            table.play(seat, control.command)
        screen = panel(table, seat, page_of(control) or "")
    return screen
