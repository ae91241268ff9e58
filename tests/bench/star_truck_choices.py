"""`python -m tests.bench.star_truck_choices [PACK [GAMES]]`: what experts do with their choices.

Four experts play the default game in shifts.
"""

import sys
from collections import Counter, defaultdict
from hashlib import sha256
from random import Random

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.star_truck import actions as a
from engine.star_truck.events import Offered
from engine.star_truck.game import StarTruck
from engine.star_truck.orders.instructions import kinds_of
from engine.star_truck.state import Options

GAME, SEATS = StarTruck(), 4


def count(pack, seed, shares):
    dice, whim = Dice(sha256(seed.encode()).digest()), Random(seed)
    seats = min(SEATS, pack.most_seats)
    state, _ = GAME.setup(pack, Options(overlap=True), seats, GAME.rules_version, dice)
    bought, printed = Counter(), {job.cargo: job for job in pack.work_orders}
    while due := GAME.due(state):
        view = GAME.view(pack, state, due[0])
        action = GAME.captains["expert"](view, whim)
        shares["prompts answered otherwise by simple"].append(
            action != GAME.captains["simple"](view, whim)
        )
        if view.offer:
            job, rejected = printed[view.offer.cargo], action == a.Reject()
            shares["takeable jobs rejected"].append(rejected)
            for kind in kinds_of(job):
                shares[f"{kind} {job.rush or ''} rejected"].append(rejected)
            shares[f"accepted: {job.cargo}"].append(not rejected)
        if view.question and view.question.choices:
            shares[f"first answer: {view.question.title}"].append(action == a.Choose(1))
        if isinstance(action, a.Roll):
            shares["flights with a full hold"].append(view.free_bays < 1)
        if isinstance(action, a.Buy):
            bought[action.permit] += 1
        for event in GAME.apply(pack, state, due[0], action, dice):
            if isinstance(event, Offered):
                shares["work orders untakeable"].append(event.obstacle is not None)
    for permit in pack.permits:
        shares[f"games in which somebody buys {permit}"].append(bought[permit] > 0)


def main(name="standard", games="500"):
    pack, shares = FORMAT.load(name), defaultdict(list)
    for seed in range(int(games)):
        count(pack, str(seed), shares)
    means = {what: sum(seen) / len(seen) for what, seen in shares.items()}
    rarest = min((what for what in means if what.startswith("accepted")), key=means.get)
    for what, mean in sorted(means.items()):
        if what == rarest or not what.startswith("accepted"):
            print(f"{mean:6.1%} of {len(shares[what]):7,}  {what}")


if __name__ == "__main__":
    main(*sys.argv[1:])
