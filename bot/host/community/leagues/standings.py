"""Points by place, and the order that they put a league's entrants in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from statistics import mean
from typing import NamedTuple

from bot.host.community.leagues.league import League
from engine.game import places

FOR_A_WIN = 12
"""Which gives whole points, ties included, at tables of two, three and four."""


class Standing(NamedTuple):
    place: int
    entrant: int
    points: Fraction
    wins: int
    opposition: Fraction
    """What the opponents have scored a game, on average."""
    by_round: dict[int, Fraction]


def points(table: Sequence[int], seat: int) -> Fraction:
    """Score the share of a table that a seat has beaten, so the mean is the same at any size."""
    beaten = sum(place > table[seat] for place in table)
    tied = table.count(table[seat]) - 1
    return FOR_A_WIN * Fraction(2 * beaten + tied, 2 * max(len(table) - 1, 1))


def standings(league: League, rounds: int | None = None) -> list[Standing]:
    """Rank by points, then wins, then opposition, then games among those who are still level."""
    scores: dict[int, dict[int, Fraction]] = {entrant: {} for entrant in league.entrants}
    wins: Counter[int] = Counter()
    meetings: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, each in enumerate(league.rounds[:rounds], 1):
        for pairing in (pairing for pairing in each.pairings if pairing.places):
            table, seats = pairing.places, list(enumerate(pairing.entrants))
            for seat, entrant in seats:
                played = entrant not in pairing.forfeits
                scores[entrant][number] = points(table, seat) * played
                wins[entrant] += played and table[seat] == 1 and table.count(1) == 1
            for (seat, entrant), (other, opponent) in permutations(seats, 2):
                lead = (table[seat] < table[other]) - (table[seat] > table[other])
                meetings[entrant].append((opponent, lead))
    average = {entrant: mean(own.values()) for entrant, own in scores.items() if own}
    merits = {
        entrant: (
            sum(own.values(), Fraction()),
            wins[entrant],
            mean([average[opponent] for opponent, _ in meetings[entrant]] or [Fraction()]),
        )
        for entrant, own in scores.items()
    }
    # Ranked by number, since comparing fractions for every pair of 256 people is slow.
    rank = {merit: n for n, merit in enumerate(sorted(set(merits.values())))}
    among_equals = [
        (rank[merit], sum(lead for other, lead in meetings[entrant] if merits[other] == merit))
        for entrant, merit in merits.items()
    ]
    return sorted(
        Standing(place, entrant, *merits[entrant], scores[entrant])
        for place, entrant in zip(places(among_equals), merits, strict=True)
    )
