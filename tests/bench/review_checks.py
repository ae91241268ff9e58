"""Is a review right? `python -m tests.bench.review_checks GAME GAMES CAPTAINS [OPTION=JSON...]`.

With `planted` for the captains, an expert makes one blunder among experts.
"""

import json
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import correlation, fmean, stdev
from time import process_time

from bot.cli.study import cores
from engine.review import review
from tests.every_game.reviewing import logged, played_out, with_blunder


def _mean(values):
    return f"{fmean(values):.2f} ±{1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def _answers(game, mistake):
    return map(game.moves.read, (mistake.others[0].action, mistake.played))


def _reviewed(name, captains, options, number):
    shift = number % len(captains)
    seating = captains[shift:] + captains[:shift]
    game, pack, *rest = logged(name, seating, f"review/{number}", **options)
    began = process_time()
    seats = review(game, pack, *rest).seats
    seconds = process_time() - began
    advice = [
        (mistake, played_out(game, pack, mistake.position, n, *_answers(game, mistake)))
        for n, seat in enumerate(seats)
        for mistake in seat.mistakes
    ]
    return seating, seats, seconds, advice


def _planted(name, options, number):
    *game, seat, entry = with_blunder(name, f"planted/{number}", **options)
    mistakes = review(*game, only=seat).seats[seat].mistakes
    return [mistake.entry == entry for mistake in mistakes]


def _report(games):
    rows, gaps, pairs = defaultdict(list), [], []
    for seating, seats, *_ in games:
        mean = fmean(seat.score for seat in seats)
        for captain, seat in zip(seating, seats, strict=True):
            rows[captain].append(seat)
            pairs.append((seat.luck - seat.lost, seat.score - mean))
        if {"simple", "expert"} <= set(seating):
            simple, expert = (seats[seating.index(name)] for name in ("simple", "expert"))
            gaps.append((simple.lost - expert.lost, expert.score - simple.score))
    print("| Captain | Score | `lost` | `luck` | Mistakes named |")
    for captain, seats in rows.items():
        figures = (_mean([getattr(s, key) for s in seats]) for key in ("score", "lost", "luck"))
        print(
            f"| `{captain}` | {' | '.join(figures)} | {fmean(len(s.mistakes) for s in seats):.1f} |"
        )
    if gaps:
        lost, real = zip(*gaps, strict=True)
        print(f"simple against expert: lost {_mean(lost)} more, scored {_mean(real)} less")
    print(f"correlation {correlation(*zip(*pairs, strict=True)):.2f}")
    kinds = defaultdict(list)
    for mistake, real in (each for game in games for each in game[3]):
        better = mistake.others[0]
        for kind in ("all", f"{better.action.split()[0]}, not {mistake.played.split()[0]}"):
            kinds[kind].append((better.gain, real))
    for kind, found in sorted(kinds.items(), key=lambda kind: -len(kind[1])):
        if len(found) > 4:
            said, real = zip(*found, strict=True)
            print(f"advice, {kind} ({len(found)}): said {fmean(said):.2f}, gained {_mean(real)}")
    seconds = [game[2] for game in games]
    print(f"CPU s a game: mean {fmean(seconds):.1f}, most {max(seconds):.1f}")


def main(name, games, captains, *settings):
    options = {key: json.loads(value) for key, value in (s.split("=") for s in settings)}
    with ProcessPoolExecutor(options.pop("jobs", cores())) as pool:
        if captains != "planted":
            play = partial(_reviewed, name, captains.split(","), options)
            _report([*pool.map(play, range(int(games)))])
            return
        named = [*pool.map(partial(_planted, name, options), range(int(games)))]
    first, at_all = sum(found[:1] == [True] for found in named), sum(map(any, named))
    print(f"of {games} blunders, {first} were named first, and {at_all} at all")


if __name__ == "__main__":
    main(*sys.argv[1:])
