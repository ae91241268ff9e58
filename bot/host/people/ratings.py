"""Each player's wins and rating, for one game in one season of one server."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import lcm
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec import Struct
from openskill.models import PlackettLuce

from bot.store.change import Change, ResultRow
from bot.store.store import Store, Uncounted

MODEL = PlackettLuce()
RESULTS_AT_ONCE = 200
"""Few enough that saving them holds up no table."""


log = logging.getLogger(__name__)


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> int:
        """OpenSkill's cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Record(Struct, frozen=True):
    games: int = 0
    wins: int = 0
    skill: Skill | None = None
    """None until a rated game."""

    @property
    def rating(self) -> int | None:
        return self.skill.rating if self.skill else None


class Leader(NamedTuple):
    user: int
    name: str | None
    record: Record


_decode = msgspec.json.Decoder(Record).decode


def rate(players: Sequence[tuple[int, Skill]]) -> list[Skill]:
    """Return each player's new skill, given their place and their old one."""
    # OpenSkill divides a tie's gain among those tied, which can put joint winners below third
    # place. Here they take turns in the places that they share, and each gets the mean.
    ties = [list(tied) for _, tied in groupby(sorted(players), key=lambda player: player[0])]
    outcomes = defaultdict(list)
    for turn in range(lcm(*map(len, ties))):
        order = [tied[(n + turn) % len(tied)] for tied in ties for n in range(len(tied))]
        teams = MODEL.rate([[MODEL.rating(*skill)] for _, skill in order])
        for player, (after,) in zip(order, teams, strict=True):
            outcomes[player].append((after.mu, after.sigma))
    return [Skill(*map(fmean, zip(*outcomes[player], strict=True))) for player in players]


def records(table: Sequence[ResultRow], before: Mapping[int, Record] = {}) -> dict[int, Record]:
    """Return the records of a table's players after its game. An erased one is a newcomer."""
    old = [Record() if row.user is None else before.get(row.user, Record()) for row in table]
    skills: Sequence[Skill | None] = [record.skill for record in old]
    if table[0].rated and len(table) > 1:
        skills = rate([(row.place, s or Skill()) for row, s in zip(table, skills, strict=True)])
    return {
        row.user: Record(record.games + 1, record.wins + (row.place == 1), skill)
        for row, record, skill in zip(table, old, skills, strict=True)
        if row.user is not None
    }


def _count(uncounted: Uncounted) -> Change:
    known: defaultdict[tuple[int, str], dict[int, Record]] = defaultdict(dict)
    for (season, game, user), stored in uncounted.records.items():
        known[season, game][user] = _decode(stored)
    change = Change()
    for (table_id, game), rows in groupby(uncounted.results, key=lambda r: (r.table_id, r.game)):
        so_far = known[uncounted.seasons[table_id], game]
        for user, record in records(list(rows), so_far).items():
            so_far[user] = record
            stored = msgspec.json.encode(record)
            change.count_result(table_id, user, stored, record.rating, uncounted.revision)
    return change


async def catch_up(store: Store, guild: int) -> None:
    """Count a server's results that are new, or that a verdict has come before."""
    while uncounted := await store.uncounted_results(guild, RESULTS_AT_ONCE):
        await store.commit(await asyncio.to_thread(_count, uncounted))


async def catch_up_everywhere(store: Store) -> None:
    """Leave no `/stats` much to count, as an upgrade or a busy day would."""
    began, guilds = time.monotonic(), await store.servers_with_uncounted_results()
    for n, guild in enumerate(guilds, 1):
        await catch_up(store, guild)
        if time.monotonic() - began > 1:
            log.info("Counted the ratings of %d of %d servers", n, len(guilds))
            began = time.monotonic()


async def record_of(store: Store, guild: int, season: int, game: str, user: int) -> Record:
    stored = await store.record(guild, season, game, user)
    return _decode(stored) if stored else Record()


async def leaders(store: Store, guild: int, season: int, game: str, most: int) -> list[Leader]:
    rows = await store.leaders(guild, season, game, most)
    return [Leader(user, name, _decode(stored)) for user, name, stored in rows]
