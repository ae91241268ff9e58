"""The figures in docs/measurements.md that `starhost simulate` does not print.

python -m tests.engine.orion_trail.figures GAMES CAPTAIN,CAPTAIN[,CAPTAIN] [PACK]
"""

import sys
from collections import Counter
from hashlib import sha256
from random import Random

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.game import RoundBegan
from engine.orion_trail.actions import Choose, Rank
from engine.orion_trail.computers import expert
from engine.orion_trail.events import Befell, Bought
from engine.orion_trail.game import OrionTrail
from engine.orion_trail.pack import Result
from engine.orion_trail.standing import sure_winner
from engine.orion_trail.state import Options

GAME = OrionTrail()


class Tally:
    """Shares and means, by name."""

    def __init__(self):
        self.sums, self.counts = Counter(), Counter()

    def add(self, name, value, times=1):
        self.sums[name] += value * times
        self.counts[name] += times

    def __getitem__(self, name):
        return self.sums[name] / self.counts[name]


def measure(pack, captains, games, seed=""):
    """Play with overlap on, moving the captains round the seats from game to game."""
    tally = Tally()
    for n in range(games):
        turn = n % len(captains)
        _play(pack, captains[turn:] + captains[:turn], f"{seed}{n}", tally)
    return tally


def _play(pack, captains, seed, tally):
    dice, whim = Dice(sha256(seed.encode()).digest()), Random(seed)
    state, _ = GAME.setup(pack, Options(overlap=True), len(captains), GAME.rules_version, dice)
    rankings = snatches = 0
    while due := GAME.due(state):
        view = GAME.view(pack, state, due[0])
        action = GAME.captains[captains[due[0]]](view, whim)
        if isinstance(action, Choose):
            _count_card(view, action.card, captains[due[0]], tally)
        if captains[due[0]] == "steady":
            _count_regret(view, action, tally)
        if isinstance(action, Rank) and action.cards:
            rankings += 1
        for event in GAME.apply(pack, state, due[0], action, dice):
            _count_event(event, tally)
            if isinstance(event, RoundBegan):
                snatches += len(state.snatches)
                sure = sure_winner(GAME.view(pack, state, None)) is not None
                tally.add("rounds that begin with first place settled", sure)
    tally.add("first choices that a rival takes: a game", snatches)
    tally.add("first choices that a rival takes: share", snatches / (rankings or 1), rankings)
    tally.add("rounds", state.round)
    tally.add("games of more than 13 rounds", state.round > 13)
    tally.add("games with a restart", any(ship.restarts for ship in state.ships))
    for seat, place in enumerate(GAME.outcome(pack, state).places):
        ship = state.ships[seat]
        for who in (captains[seat], f"seat {seat + 1}", ship.hull):
            tally.add(f"wins: {who}", place == 1)
        if ship.arrival == 1:
            tally.add("wins: the first arrival", place == 1)
        tally.add("settlers and supplies at the end", ship.stock.settlers + ship.stock.supplies)


def _count_card(view, played, captain, tally):
    cards = [view.pack.crew_card[card] for card in view.hand]
    for card in cards:
        tally.add(f"played when held: card {card.number:02}", card.number == played)
    if cards[0].speed != cards[1].speed:
        slower = min(cards, key=lambda card: card.speed)
        tally.add(f"the slower card played: {captain}", slower.number == played)


def _count_regret(view, action, tally):
    """Judge a suggested move by the expert's values, where the expert weighs it against another."""
    values = expert.weigh(view)
    if len(values) > 1 and action in values:
        lost = max(values.values()) - values[action]
        tally.add("regret: points a suggested move", lost)
        tally.add("regret: suggested moves that lose over a point", lost > 1)


def _count_event(event, tally):
    if isinstance(event, Bought):
        for good in ("fuel", "supplies", "settlers"):
            tally.add(f"units bought: {good}", event.good == good, event.amount)
    elif isinstance(event, Befell) and event.result is Result.GOOD:
        tally.add("good results that give nothing", not (event.gained or event.steps))


if __name__ == "__main__":
    found = measure(FORMAT.load(*sys.argv[3:]), sys.argv[2].split(","), int(sys.argv[1]))
    for name in sorted(found.counts):
        print(f"{name:40} {found[name]:7.3f} of {found.counts[name]}")
