"""Seeded games among people, orders and computers, and what each seat hears of them."""

from random import Random

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.orion_trail.game import OrionTrail
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.state import Step
from render.escaping import Names
from render.order_styles import ALL_ORDERS_PAGE
from render.orion_trail.presenter import OrionTrailPresenter
from render.presenter import ORDERS_PAGE, Sight
from render.screen import BoardStyle, Screen
from tests.support.limits import controls

GAME, SHOW, NAMES = OrionTrail(), OrionTrailPresenter(), Names(["Ann", "Bo", "Cy"])
PACK, CLASSIC = FORMAT.load(), FORMAT.load("classic")
NO_ORDERS, AUTOPLAY = Orders(), Orders(every_turn=True, autoplay=True)


class Ears:
    """Hands a seat each event once, its secret flight too, as the host does."""

    def __init__(self, seat):
        self.seat, self._foretold = seat, []

    def hear(self, events):
        heard = []
        for event in (event for event in events if event.audience in (None, self.seat)):
            if event.foretells:
                self._foretold.append(event.foretells)
                heard.append(event.foretells)
            elif event in self._foretold:
                self._foretold.remove(event)
            else:
                heard.append(event)
        return heard


class Played:
    """Seat 0 is a careless person, seat 1 is on autoplay and seat 2 is a computer."""

    def __init__(self, seed, options, pack=PACK, version=GAME.rules_version):
        self.pack, self.whim, self.dice = pack, Random(seed), Dice(bytes([seed]))
        self.state, _ = GAME.setup(pack, options, 3, version, self.dice)

    def view(self, seat):
        return GAME.view(self.pack, self.state, seat)

    def moves(self):
        """Play to the end, and yield the seat and the events of each move."""
        while due := GAME.due(self.state):
            seat = self.whim.choice(due)
            view = self.view(seat)
            if seat == 1:
                move = GAME.follow(view, AUTOPLAY).action
            elif seat == 0 and self.whim.random() < 0.5:
                move = self.whim.choice(view.legal)
            else:
                move = GAME.stand_in(view)
            yield seat, GAME.apply(self.pack, self.state, seat, move, self.dice)


def sight(view, orders=NO_ORDERS):
    due = view.moving or (view.step is Step.CHOOSE and view.legal and not view.chosen)
    return Sight(view, orders, NAMES, BoardStyle.TEXT, GAME.stand_in(view) if due else None)


def pages(seen):
    """Yield the hand, More and every page that a press can reach."""
    yield SHOW.hand(seen.view)
    screens = [Screen(rows=SHOW.more(seen))]
    screens += [SHOW.panel(seen, name) for name in ("", ORDERS_PAGE, ALL_ORDERS_PAGE)]
    for screen in screens:
        yield screen
        links = (c.command for c in controls(screen) if c.command.startswith("/panel "))
        screens += (SHOW.panel(seen, link.removeprefix("/panel ")) for link in links)
