"""How many presses a player makes in a simulated game of three, for docs/measurements.md.

python -m tests.render.orion_trail.presses GAMES [PACK]
"""

import sys
from collections import Counter
from random import Random

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.notation import split_moves, write
from engine.orion_trail.actions import Buy, Rank
from engine.orion_trail.orders.instructions import EveryTurn, Orders
from engine.orion_trail.state import Options
from render.presenter import Sight
from render.screen import BoardStyle
from tests.render.orion_trail.games import AUTOPLAY, GAME, NAMES, SHOW
from tests.support.limits import controls, suggested

HOME = write(EveryTurn(True))


class Sitting:
    """Three people who use nothing but their panels, which work as the host's do."""

    def __init__(self, pack, seed, suggestions, options=Options(overlap=True), version=3):  # noqa: B008
        self.pack, self.suggestions, self.dice = pack, suggestions, Dice(b"%d" % seed)
        self.state, _ = GAME.setup(pack, options, 3, version, self.dice)
        self.homeward, self.log, self.presses = set(), [], Counter()

    def view(self, seat):
        return GAME.view(self.pack, self.state, seat)

    def move(self, seat, move):
        self.log.append((seat, move))
        GAME.apply(self.pack, self.state, seat, move, self.dice)

    def press(self, seat, command):
        self.presses[command.split()[0]] += 1
        if command == HOME:
            self.homeward.add(seat)
            return
        first, *chores = map(GAME.moves.read, split_moves(command))
        turn = self.state.turn
        self.move(seat, first)
        for chore in chores:
            view = self.view(seat)
            if self.state.turn != turn or chore not in view.legal or SHOW.warning(view, chore):
                return
            self.move(seat, chore)

    def play(self, pick):
        """Play to the end, pressing the command that `pick` finds on each panel."""
        while due := GAME.due(self.state):
            view = self.view(due[0])
            if due[0] in self.homeward:
                self.move(due[0], GAME.follow(view, AUTOPLAY).action)
                continue
            move = GAME.stand_in(view)
            sight = Sight(view, Orders(), NAMES, BoardStyle.EMOJI, move, self.suggestions)
            self.press(due[0], pick(sight, SHOW.panel(sight, "")))
        return self


def any_primary(whim):
    return lambda _, panel: whim.choice(suggested(panel)).command


def like_steady(sight, panel):
    """Find, with no suggestion shown, the control that does what the suggested one would."""
    (best,) = suggested(SHOW.panel(sight._replace(suggestions=True), ""))
    if best.command in [control.command for control in controls(panel)]:
        return best.command
    assert isinstance(sight.suggested, Buy | Rank)
    return write(sight.suggested)


def count(pack, games):
    """Return, for each way to play, a player's mean presses by their first move."""
    ways = {
        "suggestions on": (True, any_primary(Random(0))),
        "off, choosing as steady does": (False, like_steady),
        "off, any primary button": (False, any_primary(Random(0))),
    }
    found = {}
    for name, (on, pick) in ways.items():
        made = sum((Sitting(pack, n, on).play(pick).presses for n in range(games)), Counter())
        found[name] = {verb: n / games / 3 for verb, n in made.most_common()}
    return found


if __name__ == "__main__":
    for way, means in count(FORMAT.load(*sys.argv[2:]), int(sys.argv[1])).items():
        parts = ", ".join(f"{verb} {mean:.1f}" for verb, mean in means.items())
        print(f"{way}: {sum(means.values()):.1f} ({parts})")
