"""Sums up simulated games. Every interval is 95%, and takes a whole game as one observation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Any

import msgspec
from msgspec import Struct

from bot.cli.study import Study
from engine.game import Outcome
from engine.playout import Playout
from engine.visits import Pace

Z = 1.96


class Share(Struct):
    share: float
    low: float
    high: float


class Mean(Struct):
    mean: float
    margin: float | None
    """Half the width of the interval, or None after a single game."""


class Standing(Struct):
    """How the seats with something in common fared."""

    seats: int
    wins: Share
    """Of all the wins."""
    fair: float
    """Their share of all the seats, which is what they would win if it made no difference."""
    edge: Mean
    """Their share of the wins less the fair share."""
    win_rate: float
    """How often one such seat won."""
    score: Mean


class Spread(Mean):
    histogram: dict[int, int]


class Figures(Struct):
    """What `simulate --json` prints. Shares and means are over the games that finished."""

    game: str
    pack: str
    players: int
    captains: list[str]
    orders: list[str]
    timing: list[str]
    options: dict[str, Any]
    seed: str
    games: int
    finished: int
    actions: int
    seconds: float
    rounds_mean: float
    stops_per_game: float
    wins_by_seat: list[float]
    wins_by_captain: dict[str, float]
    by_seat: list[Standing]
    by_captain: dict[str, Standing]
    by_trait: dict[str, dict[str, Standing]]
    endings: dict[str, Share]
    flags: dict[str, Share]
    rounds: Spread
    stops: Spread
    counts: dict[str, Spread]
    visits_per_day: int | None = None
    """Like the rest, None unless the games were played by visits."""
    days: Mean | None = None
    visits: Spread | None = None
    decisions_per_visit: Spread | None = None


def share_of(hits: float, games: int) -> Share:
    """Return a share with its Wilson interval, which stays honest near 0 and 1."""
    if not games:
        return Share(0, 0, 1)
    share = min(hits / games, 1.0)
    centre = hits + Z * Z / 2
    reach = Z * sqrt(hits * (1 - share) + Z * Z / 4)
    low, high = ((centre + side) / (games + Z * Z) for side in (-reach, reach))
    return Share(share, max(0.0, min(low, share)), min(1.0, max(high, share)))


class Sample:
    """Values that come a game at a time, since those of one game are not independent."""

    def __init__(self) -> None:
        self.games = self.size = self._size_squares = 0
        self.total = self._total_squares = self._products = 0.0

    def add(self, values: Sequence[float]) -> None:
        total, size = sum(values), len(values)
        self.games += size > 0
        self.size += size
        self.total += total
        self._size_squares += size * size
        self._total_squares += total * total
        self._products += total * size

    def mean(self) -> Mean:
        mean = self.total / self.size if self.size else 0.0
        if self.games < 2:
            return Mean(mean, None)
        squares = self._total_squares - 2 * mean * self._products + mean**2 * self._size_squares
        return Mean(mean, Z * sqrt(max(0, squares) * self.games / (self.games - 1)) / self.size)


class _Counted:
    def __init__(self) -> None:
        self._sample = Sample()
        self._histogram: Counter[int] = Counter()

    def add(self, values: Sequence[int]) -> None:
        self._sample.add(values)
        self._histogram.update(values)

    def spread(self) -> Spread:
        mean = self._sample.mean()
        return Spread(mean.mean, mean.margin, dict(sorted(self._histogram.items())))


class _Group:
    def __init__(self) -> None:
        self._wins = 0.0
        self._scores = Sample()
        self._edges = Sample()

    def add(self, outcome: Outcome, seats: Sequence[int]) -> None:
        places = outcome.places
        won = sum(places[seat] == 1 for seat in seats) / max(1, places.count(1))
        self._wins += won
        self._scores.add([outcome.scores[seat] for seat in seats])
        self._edges.add([won - len(seats) / len(places)])

    def standing(self, games: int, players: int) -> Standing:
        for _ in range(games - self._edges.games):
            self._edges.add([0])  # the games in which no seat was of this group
        seats = self._scores.size
        return Standing(
            seats=seats,
            wins=share_of(self._wins, games),
            fair=seats / (games * players or 1),
            edge=self._edges.mean(),
            win_rate=self._wins / (seats or 1),
            score=self._scores.mean(),
        )


def _add(groups: defaultdict[str, _Group], outcome: Outcome, labels: Sequence[str | None]) -> None:
    for label in dict.fromkeys(labels):
        if label is not None:
            groups[label].add(outcome, [s for s, other in enumerate(labels) if other == label])


class Tally:
    """Takes a study's games in order, and keeps only sums."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._games = self._actions = 0
        self._seats = [_Group() for _ in study.entrants]
        self._captains = defaultdict(_Group, {study.label(e): _Group() for e in study.entrants})
        self._traits: dict[str, defaultdict[str, _Group]] = defaultdict(lambda: defaultdict(_Group))
        self._endings: Counter[str] = Counter()
        self._flags: Counter[str] = Counter()
        self._rounds, self._stops = _Counted(), _Counted()
        self._days, self._visits, self._decisions = Sample(), _Counted(), _Counted()
        self._counts: dict[str, _Counted] = defaultdict(_Counted)

    def add(self, playout: Playout, pace: Pace | None = None) -> None:
        seating = self._study.seating(self._games)
        self._games += 1
        self._actions += playout.actions
        outcome, facts = playout.outcome, playout.facts
        if outcome is None:
            return
        for group, seat in zip(self._seats, facts.turn_order, strict=True):
            group.add(outcome, [seat])
        _add(self._captains, outcome, [self._study.label(entrant) for entrant in seating])
        for trait in dict.fromkeys(trait for traits in facts.traits for trait in traits):
            _add(self._traits[trait], outcome, [traits.get(trait) for traits in facts.traits])
        self._endings[outcome.ending] += 1
        for flag, raised in facts.flags.items():
            self._flags[flag] += raised
        self._rounds.add([playout.rounds])
        self._stops.add([playout.stops])
        for name, values in facts.counts.items():
            self._counts[name].add(values)
        if pace and self._study.visits_a_day:
            self._days.add([pace.visits / self._study.visits_a_day])
            self._visits.add([pace.visits])
            self._decisions.add(pace.decisions)

    def figures(self, pack: str, seconds: float) -> Figures:
        study, finished = self._study, self._endings.total()
        players = len(study.entrants)

        def standings(groups: Iterable[tuple[str, _Group]]) -> dict[str, Standing]:
            return {name: group.standing(finished, players) for name, group in groups}

        by_seat = [group.standing(finished, players) for group in self._seats]
        by_captain = standings(self._captains.items())
        rounds, stops = self._rounds.spread(), self._stops.spread()
        figures = Figures(
            game=study.game.name,
            pack=pack,
            players=players,
            captains=[entrant.captain for entrant in study.entrants],
            orders=[entrant.habit for entrant in study.entrants],
            timing=[entrant.timing for entrant in study.entrants],
            options=msgspec.to_builtins(study.options),
            seed=study.seed,
            games=self._games,
            finished=finished,
            actions=self._actions,
            seconds=seconds,
            rounds_mean=rounds.mean,
            stops_per_game=stops.mean,
            wins_by_seat=[standing.wins.share for standing in by_seat],
            wins_by_captain={name: standing.wins.share for name, standing in by_captain.items()},
            by_seat=by_seat,
            by_captain=by_captain,
            by_trait={trait: standings(sorted(by.items())) for trait, by in self._traits.items()},
            endings={name: share_of(n, finished) for name, n in self._endings.most_common()},
            flags={name: share_of(n, finished) for name, n in self._flags.items()},
            rounds=rounds,
            stops=stops,
            counts={name: counted.spread() for name, counted in self._counts.items()},
        )
        if study.visits_a_day:
            figures.visits_per_day, figures.days = study.visits_a_day, self._days.mean()
            figures.visits = self._visits.spread()
            figures.decisions_per_visit = self._decisions.spread()
        return figures
