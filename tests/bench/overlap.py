"""The overlap tables of docs/measurements.md: python -m tests.bench.overlap [GAMES]"""

import sys
from typing import Annotated

import typer

from bot.cli.study import Entrant, Study, cores, playouts
from bot.cli.tally import Tally
from bot.games import TITLES
from engine.game import Habit
from engine.playout import Timing

VISITS_A_DAY = 2
MOST_EDGE = 0.03
TABLES = [
    # The game, its seats, the most days, and the most that overlap may change the mean score.
    ("star-truck", 4, 3.5, 0.05),
    ("star-truck", 8, 4, 0.10),
    ("orion-trail", 3, 7, 0.05),
]


def simulate(name, captain, timings, games, overlap, visits=None):
    title = TITLES[name]
    entrants = tuple(Entrant(captain, Habit.NONE, timing) for timing in timings)
    options = title.game.options_type(**{**title.game.table_defaults, "overlap": overlap})
    study = Study(title.game, title.packs.load("standard"), options, entrants, games, "0", visits)
    tally = Tally(study)
    for played in playouts(study, cores()):
        tally.add(*played)
    figures = tally.figures("standard", 0)
    if figures.finished < games:
        sys.exit(f"Only {figures.finished} of {games} games of {name} finished.")
    return figures


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def label(name, seats):
    return f"{name.replace('-', ' ').title()}, {seats} seats"


def verdict(met):
    return "met" if met else "**missed**"


def lengths(games):
    row("Game", "Overlap", "Days", "Decisions a visit", "Mean score", "Target")
    print("|---|---|--:|--:|--:|---|")
    for name, seats, most_days, most_change in TABLES:
        off, on = (
            simulate(name, "steady", [Timing.ANY] * seats, games, overlap, VISITS_A_DAY)
            for overlap in (False, True)
        )
        change = on.by_captain["steady"].score.mean / off.by_captain["steady"].score.mean - 1
        met = on.days.mean <= most_days and abs(change) <= most_change
        row(label(name, seats), "off", *length(off), "")
        *cells, score = length(on)
        target = f"{most_days} days, score within {most_change:.0%}: {verdict(met)}"
        row("", "on", *cells, f"{score} ({change:+.1%})", target)
        yield met


def length(figures):
    days, score = figures.days, figures.by_captain["steady"].score
    form = ",.0f" if score.mean >= 1000 else ".1f"
    return (
        f"{days.mean:.1f} ±{days.margin:.1f}",
        f"{figures.decisions_per_visit.mean:.1f}",
        f"{score.mean:{form}} ±{score.margin:{form}}",
    )


def shares(games):
    row("Game", "Captains", "Fair", "First wins", "Last wins", f"Within {MOST_EDGE * 100:g} points")
    print("|---|---|--:|--:|--:|---|")
    for name, seats, *_ in TABLES:
        timings = [Timing.FIRST, *[Timing.ANY] * (seats - 2), Timing.LAST]
        for captain in ("steady", "expert"):
            groups = simulate(name, captain, timings, games, overlap=True).by_captain
            ends = [groups[f"{captain}/{timing}"] for timing in (Timing.FIRST, Timing.LAST)]
            met = all(abs(end.edge.mean) <= MOST_EDGE for end in ends)
            wins = (f"{end.wins.share:.1%} ±{end.edge.margin * 100:.1f}" for end in ends)
            row(label(name, seats), f"`{captain}`", f"{1 / seats:.1%}", *wins, verdict(met))
            yield met


def main(games: Annotated[int, typer.Argument(min=2, help="Games for each row.")] = 2000):
    """Print both tables, and exit with 1 if a target is missed."""
    print(f"{games:,} simulated games a row.\n")
    met = [*lengths(games)]
    print()
    met += shares(games)
    raise typer.Exit(0 if all(met) else 1)


if __name__ == "__main__":
    typer.run(main)
