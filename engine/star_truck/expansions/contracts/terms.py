"""The contracts and decrees that a pack is played with, and how their routes are dealt."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TypeVar

from engine.star_truck.expansions.contracts.table import Contracts, DecreeCard, DecreeKind, Freight
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import Play

T = TypeVar("T")

FEE = 70
AMOUNTS = {
    DecreeKind.BOOM: 40,
    DecreeKind.EMBARGO: 30,
    DecreeKind.INSPECTION: 10,
    DecreeKind.CONTRACT: 100,
}
"""For a pack with no table, per cent of the pay of its average work order. Games replay by them."""
LONGEST_ROUTE = 9
"""Few rolls reach further."""


@lru_cache(maxsize=64)
def terms(pack: Pack) -> Contracts:
    """Return the pack's table, or else one with unnamed freight, priced from its work orders."""
    if pack.contracts:
        return pack.contracts
    pay = sum(job.pay for job in pack.work_orders) // len(pack.work_orders)

    def share(per_cent: int) -> int:
        return max(1, round(pay * per_cent // 100, -1))

    decrees = tuple(DecreeCard(kind, share(per_cent)) for kind, per_cent in AMOUNTS.items())
    return Contracts((Freight("", share(FEE)),), decrees)


def draw(play: Play, among: Sequence[T], shunned: Collection[T | None] = ()) -> T:
    """Let the dice choose, and take one that is shunned only if all are."""
    choices = [one for one in among if one not in shunned] or among
    return choices[play.dice.below(len(choices))]


def deal_route(play: Play, in_use: Collection[int]) -> tuple[int, int]:
    """Return the squares of two planets in different sectors. Nobody starts on the first."""
    board, planets = play.pack.board, list(play.pack.planet_at)
    origin = draw(play, planets, {*in_use, *(c.counts_from for c in play.state.captains)})
    abroad = [square for square in planets if board.sector(square) != board.sector(origin)]
    far = [square for square in abroad if board.distance(origin, square) > LONGEST_ROUTE]
    return origin, draw(play, abroad, {*in_use, *far})
