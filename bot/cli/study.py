"""Plays many computer games, on several cores, with results that do not depend on how many."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from engine.game import AnyGame, Habit
from engine.playout import Playout, Simulation, Timing
from engine.visits import Visits, play_by_visits

GAMES_A_BATCH = 10
MOST_JOBS = 61  # all that Windows can wait for


class Entrant(NamedTuple):
    captain: str
    habit: Habit
    timing: Timing = Timing.ANY


Played = tuple[Playout, Visits | None]


@dataclass(frozen=True)
class Study:
    game: AnyGame
    pack: Any
    options: Any
    entrants: tuple[Entrant, ...]
    games: int
    seed: str
    visits_a_day: int | None = None
    save_in: Path | None = None

    def seating(self, number: int) -> tuple[Entrant, ...]:
        """Return who sits where: everyone moves along one seat after each game."""
        shift = number % len(self.entrants)
        return self.entrants[shift:] + self.entrants[:shift]

    def label(self, entrant: Entrant) -> str:
        """Name a captain, with its orders and its timing if those differ round the table."""
        parts = [entrant.captain]
        if any(other.habit is not entrant.habit for other in self.entrants):
            parts.append(entrant.habit)
        if any(other.timing is not entrant.timing for other in self.entrants):
            parts.append(entrant.timing)
        return "/".join(parts)

    def play(self, number: int) -> Played:
        captains, habits, timings = zip(*self.seating(number), strict=True)
        seed = f"{self.seed}/{number}"
        simulation = Simulation(self.game, self.pack, self.options, captains, seed, habits, timings)
        visits = play_by_visits(simulation) if self.visits_a_day else None
        playout = simulation.playout() if visits else simulation.play_through()
        if self.save_in:
            labels = [*map(self.label, self.seating(number))]
            players = [
                f"{label} {labels[: n + 1].count(label)}" if labels.count(label) > 1 else label
                for n, label in enumerate(labels)
            ]
            name = f"{self.game.name}-{number + 1:0{len(str(self.games))}}.json"
            (self.save_in / name).write_bytes(simulation.export(players))
        return playout, visits


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def playouts(study: Study, jobs: int) -> Iterator[Played]:
    """Yield every game of a study, in order."""
    jobs = min(jobs, MOST_JOBS, study.games // GAMES_A_BATCH)
    if jobs <= 1:
        yield from map(study.play, range(study.games))
        return
    # Windows can only spawn, and a fork would copy the progress bar's thread locks.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (study,))
    try:
        # Workers inherit this, so that Ctrl-C prints no traceback from one that is still starting.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            results = pool.map(_play, range(study.games), chunksize=GAMES_A_BATCH)
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)


_study: Study
"""A worker's own copy, sent once so that whatever captains cache about the pack is kept."""


def _start_worker(study: Study) -> None:
    global _study
    _study = study
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited


def _play(number: int) -> Played:
    return _study.play(number)
