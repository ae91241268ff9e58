"""Sampled futures of one position, on which answers are compared and luck is measured."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

import msgspec

from engine.dice import Dice
from engine.game import AnyGame, Event, suggested
from engine.match import encode
from engine.notation import Action

BATCH = 6
"""Futures come in sixes, in which every die shows each face once."""

_ORDERS = list(permutations(range(BATCH)))
_DEALER, _ROUNDS, _STREAMS = 99, 1000, 100


class Sampled(Dice):
    """One of six dice with the same seed, which share out the range of every draw between them."""

    __slots__ = ("_place", "_random")

    def __init__(self, seed: int, place: int) -> None:
        super().__init__(b"")
        self._random, self._place = Random(seed).random, place

    def below(self, limit: int) -> int:
        self.draws += 1
        sixth = _ORDERS[int(self._random() * len(_ORDERS))][self._place]
        return int(limit * (sixth + self._random()) / BATCH)

    def shuffle(self, cards: list[Any]) -> None:
        if cards:
            cards.sort()  # so that nothing is left of their true order
            top, random = cards.pop(self.below(len(cards))), self._random
            cards.sort(key=lambda _: random())
            cards.append(top)


class Figure(NamedTuple):
    mean: float
    error: float
    """One standard error."""


def figure(values: Sequence[float]) -> Figure:
    """Sum up whole batches of futures. Only the batches are independent of each other."""
    means = [fmean(values[n : n + BATCH]) for n in range(0, len(values), BATCH)]
    return Figure(fmean(means), stdev(means) / len(means) ** 0.5 if len(means) > 1 else 0)


def gap(better: Sequence[float], worse: Sequence[float]) -> Figure:
    return figure([one - other for one, other in zip(better, worse, strict=True)])


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(game.state_type)


def state_of(game: AnyGame, position: bytes) -> Any:
    return _decoder(game).decode(position)


class Future:
    """One way in which a position could go on. Each seat's round has dice of its own, so that two
    answers meet the same rolls even if one of them uses more."""

    def __init__(self, game: AnyGame, pack: Any, state: Any, seed: int, number: int) -> None:
        self.game, self.pack, self.state = game, pack, state
        batch, self._place = divmod(number, BATCH)
        self._seed = (seed * _ROUNDS + batch) * _STREAMS
        self._dice: dict[tuple[int, int], Sampled] = {}

    @property
    def draws(self) -> int:
        """Count the dice that have been used in play."""
        return sum(dice.draws for dice in self._dice.values())

    def dealer(self) -> Sampled:
        return Sampled((self._seed + _DEALER) * _ROUNDS, self._place)

    def _dice_of(self, seat: int) -> Sampled:
        key = seat, self.game.own_round(self.state, seat)
        if key not in self._dice:
            self._dice[key] = Sampled((self._seed + seat) * _ROUNDS + key[1], self._place)
        return self._dice[key]

    def play(self, seat: int, action: Action) -> list[Event]:
        return self.game.apply(self.pack, self.state, seat, action, self._dice_of(seat))

    def score(self, seat: int, until: int = 0) -> float:
        """Play on to the seat's round `until`, and estimate from there."""
        game, pack, state = self.game, self.pack, self.state
        while True:
            due = game.due(state)
            arrived = not due or game.own_round(state, seat) >= until
            if arrived and (estimate := game.estimate(pack, state, seat)) is not None:
                return estimate
            if seat in due:
                self.play(seat, game.deputy(game.view(pack, state, seat)))
            elif not game.sit_out(pack, state, due[0], self._dice_of(due[0])):
                self.play(due[0], suggested(game, game.view(pack, state, due[0])))


class Position:
    """A moment of a game, as a seat knows it, or with None as all the seats together do."""

    def __init__(
        self, game: AnyGame, pack: Any, saved: bytes, knower: int | None, seed: int
    ) -> None:
        self.game, self.pack, self.saved, self.knower, self.seed = game, pack, saved, knower, seed
        self._settled: dict[tuple[bytes, tuple[int, ...]], list[float]] = {}

    def state(self) -> Any:
        return state_of(self.game, self.saved)

    def future(self, number: int) -> Future:
        future = Future(self.game, self.pack, self.state(), self.seed, number)
        self.game.imagine(self.pack, future.state, self.knower, future.dealer())
        return future

    def is_gamble(self, seat: int, action: Action) -> bool:
        """Say whether what a move leads to at once is up to the dice or the cards."""
        one, other = self.future(0), self.future(1)
        return one.play(seat, action) != other.play(seat, action) or bool(one.draws)

    def glance(self, seat: int, action: Action, number: int, at: Iterable[int]) -> list[float]:
        """Return some seats' estimates straight after a move."""
        future = self.future(number)
        key = encode([action, future.play(seat, action)]), tuple(at)
        if (known := self._settled.get(key)) is not None:
            return known
        draws = future.draws
        scores = [future.score(each) for each in key[1]]
        if future.draws == draws:
            self._settled[key] = scores
        return scores

    def mean_glance(self, seat: int, action: Action, futures: int) -> float:
        if not self.is_gamble(seat, action):
            sure = self.future(0)
            sure.play(seat, action)
            score = sure.score(seat)
            if not sure.draws:
                return score
        return fmean(self.glance(seat, action, number, [seat])[0] for number in range(futures))

    def look_ahead(self, seat: int, action: Action, numbers: Iterable[int]) -> list[float]:
        """Return the seat's estimate in each future, once it has been played to the horizon."""
        if not self.game.horizon:
            return [self.glance(seat, action, number, [seat])[0] for number in numbers]
        scores = []
        for future in map(self.future, numbers):
            until = self.game.own_round(future.state, seat) + self.game.horizon
            future.play(seat, action)
            scores.append(future.score(seat, until))
        return scores
