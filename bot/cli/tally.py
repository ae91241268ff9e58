"""Sums up simulated games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from bot.cli.figures import Figures, GroupFigures
from bot.cli.intervals import Counted, Sample, share_of
from bot.cli.study import Study
from engine.game import Outcome
from engine.playout import Playout
from engine.visits import Visits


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

    def figures(self, games: int, players: int) -> GroupFigures:
        for _ in range(games - self._edges.games):
            self._edges.add([0])  # the games in which no seat was of this group
        seats = self._scores.size
        return GroupFigures(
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
        self._rounds, self._stops = Counted(), Counted()
        self._days, self._visits, self._decisions = Sample(), Counted(), Counted()
        self._counts: dict[str, Counted] = defaultdict(Counted)

    def add(self, playout: Playout, visits: Visits | None = None) -> None:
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
        if visits and self._study.visits_a_day:
            self._days.add([visits.each / self._study.visits_a_day])
            self._visits.add([visits.each])
            self._decisions.add(visits.decisions)

    def figures(self, pack: str, seconds: float) -> Figures:
        study, finished = self._study, self._endings.total()
        players = len(study.entrants)

        def of_each(groups: Iterable[tuple[str, _Group]]) -> dict[str, GroupFigures]:
            return {name: group.figures(finished, players) for name, group in groups}

        by_seat = [group.figures(finished, players) for group in self._seats]
        by_captain = of_each(self._captains.items())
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
            wins_by_seat=[each.wins.share for each in by_seat],
            wins_by_captain={name: each.wins.share for name, each in by_captain.items()},
            by_seat=by_seat,
            by_captain=by_captain,
            by_trait={trait: of_each(sorted(by.items())) for trait, by in self._traits.items()},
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
