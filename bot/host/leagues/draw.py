"""Who sits with whom: new opponents first, and then those nearest in the standings."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

SEARCH_STEPS = 200
RESTS_FOR = 3
"""For how many steps somebody who has been moved stays put, so that the search cannot circle."""
NEAR = 12
"""How many places apart two people may be for a swap that only brings ranks closer."""


def table_sizes(people: int, best: int, allowed: range) -> list[int]:
    """Seat everybody at as few tables as the best size allows, as evenly as can be."""
    tables = min(-(-people // best), people // max(allowed.start, 2))
    tables = max(tables, -(-people // allowed[-1]))
    return [people // tables + (n < people % tables) for n in range(tables)]


class _Plan:
    """People are known by their rank, from 0."""

    def __init__(self, sizes: Sequence[int], met: list[list[int]]) -> None:
        self.met, waiting = met, list(range(len(met)))
        self.tables: list[list[int]] = []
        for size in sizes:
            table: list[int] = []
            for _ in range(size):
                strangers = (p for p in waiting if not self.meetings(p, table))
                table.append(next(strangers, waiting[0]))
                waiting.remove(table[-1])
            self.tables.append(table)
        self.at = {person: table for table in self.tables for person in table}

    def meetings(self, person: int, table: list[int]) -> int:
        return sum(map(self.met[person].__getitem__, table))

    def repeats_added(self, a: int, b: int) -> int:
        """Return how a swap would change the number of meetings that are repeated."""
        here, there, meetings = self.at[a], self.at[b], self.meetings
        after = meetings(a, there) + meetings(b, here) - 2 * self.met[a][b]
        return after - meetings(a, here) - meetings(b, there)

    def spread_added(self, a: int, b: int) -> int:
        """The same for the squares of the differences in rank between opponents."""
        here, there = self.at[a], self.at[b]
        squares = (len(here) - len(there)) * (b * b - a * a)
        return squares - 2 * (b - a) * (sum(here) - a - sum(there) + b)

    def swap(self, a: int, b: int) -> None:
        here, there = self.at[a], self.at[b]
        here[here.index(a)], there[there.index(b)] = b, a
        self.at[a], self.at[b] = there, here

    def part_old_opponents(self, chance: Random) -> None:
        """A tabu search, which may go through worse plans and ends on the best that it saw."""
        at, moved = self.at, dict.fromkeys(self.at, -RESTS_FOR - 1)
        swaps: list[tuple[int, int]] = []
        added = least = best_after = 0
        for step in range(SEARCH_STEPS):
            repeating = [p for p in at if self.meetings(p, at[p])]
            free = [p for p in at if step - moved[p] > RESTS_FOR]
            choices = [
                (self.repeats_added(a, b), abs(a - b) // NEAR, chance.random(), a, b)
                for a in chance.sample(repeating, min(len(repeating), 4))
                for b in free
                if at[a] is not at[b]
            ]
            if not repeating:
                break
            if choices:
                change, _, _, a, b = min(choices)
                self.swap(a, b)
                swaps.append((a, b))
                moved[a] = moved[b] = step
                if (added := added + change) < least:
                    least, best_after = added, len(swaps)
        for a, b in reversed(swaps[best_after:]):
            self.swap(a, b)

    def bring_ranks_closer(self) -> None:
        improved, people = True, len(self.met)
        while improved:
            improved = False
            for a in range(people):
                for b in range(a + 1, min(a + NEAR + 1, people)):
                    apart = self.at[a] is not self.at[b]
                    if apart and self.spread_added(a, b) < 0 and self.repeats_added(a, b) <= 0:
                        self.swap(a, b)
                        improved = True


def seat(
    ranked: Sequence[int], earlier: Iterable[Sequence[int]], sizes: Sequence[int], chance: Random
) -> list[list[int]]:
    """Return the tables, the leader's first. `ranked` is best first, and `earlier` past tables."""
    rank = {person: n for n, person in enumerate(ranked)}
    met = [[0] * len(ranked) for _ in ranked]
    for table in earlier:
        for a, b in permutations([rank[person] for person in table if person in rank], 2):
            met[a][b] += 1
    plan = _Plan(sizes, met)
    plan.part_old_opponents(chance)
    plan.bring_ranks_closer()
    return [[ranked[n] for n in table] for table in sorted(map(sorted, plan.tables))]
