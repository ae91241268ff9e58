"""Points by place, and the order that they put a league's entrants in."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from bot.host.leagues.league import League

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


def _mean(values: Collection[Fraction]) -> Fraction:
    return sum(values, Fraction()) / max(len(values), 1)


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
    average = {entrant: _mean(own.values()) for entrant, own in scores.items() if own}
    merits = {
        entrant: (
            sum(own.values(), Fraction()),
            wins[entrant],
            _mean([average[opponent] for opponent, _ in meetings[entrant]]),
        )
        for entrant, own in scores.items()
    }
    in_full = {
        entrant: (
            # Or their opponents' points would lift them above those who have yet to finish a game.
            merit[0] > 0 or not league.entrants[entrant].out,
            merit,
            sum(lead for other, lead in meetings[entrant] if merits[other] == merit),
        )
        for entrant, merit in merits.items()
    }
    order = sorted(in_full.values())
    return sorted(
        Standing(1 + len(order) - bisect_right(order, own), entrant, *own[1], scores[entrant])
        for entrant, own in in_full.items()
    )
