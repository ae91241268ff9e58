"""`python -m tests.every_game.store_golden` stores a game for each ending that has none.

A game with `overlap` gets a second set, with it on.
A stored game is never written again: it must replay in every later release.
"""

from itertools import islice, product
from pathlib import Path

import msgspec

from bot.games import TITLES
from engine.export import export
from engine.game import Close, Remove, TimeUp
from engine.match import Via
from tests.every_game.kits import KITS, begin, overlaps, steps

FOLDER = Path(__file__).parent / "golden"
RULINGS = {"time": [TimeUp()], "last-seat": [Remove(0), Remove(2)], "closed": [Close()]}


def find(name, ending, more):
    pack = TITLES[name].packs.load()
    for seed in range(10_000):
        setup, match, log = begin(name, pack, KITS[name].endings[ending] | more, 3, seed)
        whimsy = (0.1, 0.5, 1)[seed % 3]
        if ending in RULINGS:
            list(islice(steps(match, log, seed, whimsy), 90))
            log += [
                match.play(None, ruling, Via.MINISTER) for ruling in RULINGS[ending] if match.due
            ]
        list(steps(match, log, seed, whimsy))
        if match.outcome.ending == ending:
            return export(match, setup, ["Seat 1", "Seat 2", "Seat 3"], log)
    raise LookupError(f"no game of {name} ended by {ending}")


if __name__ == "__main__":
    for game, kit in KITS.items():
        modes = {"": {}} | ({"overlap-": {"overlap": True}} if overlaps(game) else {})
        for (mode, more), kind in product(modes.items(), kit.endings):
            if not (file := FOLDER / f"{game}-{mode}{kind}.json").exists():
                file.write_bytes(msgspec.json.format(find(game, kind, more), indent=-1) + b"\n")
                print(file.name)
