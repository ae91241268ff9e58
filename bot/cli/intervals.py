"""Shares and means with their 95% intervals, from running sums."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from bot.cli.figures import Mean, Share, Spread

Z = 1.96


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


class Counted:
    def __init__(self) -> None:
        self._sample = Sample()
        self._histogram: Counter[int] = Counter()

    def add(self, values: Sequence[int]) -> None:
        self._sample.add(values)
        self._histogram.update(values)

    def spread(self) -> Spread:
        mean = self._sample.mean()
        return Spread(mean.mean, mean.margin, dict(sorted(self._histogram.items())))
