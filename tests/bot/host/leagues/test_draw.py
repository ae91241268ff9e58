"""Tables and points, for every size of league."""

from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest

from bot.host.leagues.draw import seat, table_sizes
from bot.host.leagues.standings import points
from engine.game import places

SEATS = range(2, 9)


def repeats(tables, earlier):
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    return sum(met[pair] for table in tables for pair in combinations(sorted(table), 2))


def rounds_of(people, best, count, chance):
    """Yield each round's order, its tables and those before it, with results by chance."""
    score, earlier = dict.fromkeys(range(people), 0), []
    for _ in range(count):
        ranked = sorted(score, key=lambda person: (-score[person], chance.random()))
        tables = seat(ranked, earlier, table_sizes(people, best, SEATS), chance)
        yield ranked, tables, earlier
        earlier = [*earlier, *tables]
        for table in tables:
            for place, person in enumerate(chance.sample(table, len(table))):
                score[person] += 12 * place // (len(table) - 1)


def test_seven_sit_three_two_and_two():
    assert table_sizes(7, 3, SEATS) == [3, 2, 2]


@pytest.mark.parametrize(
    ("people", "best", "allowed", "sizes"),
    [(5, 2, range(1, 9), [3, 2]), (5, 4, range(3, 7), [5]), (3, 2, range(2, 3), [2, 1])],
)
def test_a_games_own_limits_come_before_its_best_size(people, best, allowed, sizes):
    assert table_sizes(people, best, allowed) == sizes


@pytest.mark.parametrize("best", [3, 4])
def test_every_size_is_seated_evenly_and_meets_new_opponents(best):
    for people in range(2, 257):
        for ranked, tables, earlier in rounds_of(people, best, 3, Random(people)):
            sizes = [len(table) for table in tables]
            assert sorted(person for table in tables for person in table) == list(range(people))
            assert len(tables) == -(-people // best)
            assert 2 <= min(sizes) >= max(sizes) - 1 < best
            if len(tables) >= best:  # with fewer tables, somebody must meet again
                assert not repeats(tables, earlier), people
            if not earlier:
                assert [person for table in tables for person in table] == ranked


@pytest.mark.parametrize(("people", "best"), [(5, 3), (6, 3), (7, 3), (6, 4), (7, 4)])
def test_a_small_league_repeats_as_few_meetings_as_any_seating_could(people, best):
    sizes = table_sizes(people, best, SEATS)
    cuts = [(sum(sizes[:n]), sum(sizes[: n + 1])) for n in range(len(sizes))]
    every = {frozenset(frozenset(o[a:b]) for a, b in cuts) for o in permutations(range(people))}
    for _, tables, earlier in rounds_of(people, best, 6, Random(1)):
        assert repeats(tables, earlier) == min(repeats(other, earlier) for other in every)


def test_opponents_are_near_in_the_standings():
    for ranked, tables, _ in rounds_of(256, 4, 5, Random(1)):
        gaps = [
            abs(ranked.index(a) - ranked.index(b)) for t in tables for a, b in combinations(t, 2)
        ]
        assert sum(gaps) / len(gaps) < 4  # 1.7 at best, and 86 by chance


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_points_average_six_at_every_table_whatever_the_ties(size):
    for table in {places(merits) for merits in product(range(size), repeat=size)}:
        scored = [points(table, n) for n in range(size)]
        assert sum(scored) == 6 * size
        assert places(scored) == table
    assert (points(range(1, size + 1), 0), points(range(1, size + 1), size - 1)) == (12, 0)
