"""Where experts' income comes from at a default table, and which fixed bids serve the blind one.

python -m tests.bench.contests GAMES
"""

import sys
from collections import Counter
from unittest import mock

from config.star_truck import FORMAT
from engine.game import Transfer
from engine.playout import Simulation
from engine.star_truck.expansions.contracts import contests
from engine.star_truck.game import StarTruck
from engine.star_truck.state import Options

SEATS = ["expert", "expert-blind"] * 2
POLICIES = [contests.BLIND_BID, (0, 0), (0.4, 0), (0.4, 0.2), (0.6, 0.5), (0.9, 0.6), (0.9, 1)]
NOT_INCOME = ("starting credits", "permit sold")


class Booked(StarTruck):
    def __init__(self):
        self.income = Counter()

    def apply(self, *args):
        events = super().apply(*args)
        for line in (event for event in events if isinstance(event, Transfer)):
            if line.payee is not None and line.why not in NOT_INCOME:
                self.income[str(line.why)] += line.amount
        return events


def blind_share(game, games):
    options, wins = Options(overlap=True, contracts=True), 0
    for n in range(games):
        seats = SEATS[n % 2 :] + SEATS[: n % 2]
        places = (
            Simulation(game, FORMAT.load(), options, seats, str(n)).play_through().outcome.places
        )
        wins += sum(
            p == 1 for p, s in zip(places, seats, strict=True) if s != "expert"
        ) / places.count(1)
    return wins / games


if __name__ == "__main__":
    game = Booked()
    for policy in POLICIES:
        with mock.patch.object(contests, "BLIND_BID", policy):
            print(f"Bidding by {policy}, the blind win {blind_share(game, int(sys.argv[1])):.1%}")
    for why, amount in game.income.most_common(4):
        print(f"{why}: {amount / game.income.total():.0%} of income")
