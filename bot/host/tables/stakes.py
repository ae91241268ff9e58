"""Who is bound to a game by having held a seat or seen a hand, however they left it."""

import hmac
import secrets

from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Erased
from bot.host.tables.table import Status, Table


def _digest(table: Table, user: int) -> str:
    return hmac.new(
        bytes.fromhex(table.stakes.erased_key), str(user).encode(), "sha256"
    ).hexdigest()


def erased_record(table: Table, user: int) -> Erased | None:
    if not table.stakes.erased:
        return None
    digest = _digest(table, user)
    return next((record for record in table.stakes.erased if record.digest == digest), None)


def seats_held(table: Table, user: int) -> set[int]:
    held = {
        n
        for n, seat in enumerate(table.seats)
        if user in (seat.user, seat.named_for, *(holder.user for holder in seat.earlier))
    }
    record = erased_record(table, user)
    return held.union(record.seats) if record else held


def has_quit(table: Table, user: int) -> bool:
    record = erased_record(table, user)
    return user in table.stakes.quitters or bool(record and record.quit)


def has_stake(table: Table, user: int) -> bool:
    return bool(seats_held(table, user)) or has_quit(table, user)


async def is_neutral(t: LoadedTable, user: int) -> bool:
    """Whoever has entered a league has a stake at each of its tables."""
    league = t.table.league
    entered = league is not None and league in await t.store.leagues.naming(user)
    return not (entered or has_stake(t.table, user))


def saw_a_hand(table: Table, user: int) -> bool:
    record = erased_record(table, user)
    return user in table.stakes.inspectors or bool(record and record.saw_a_hand)


def result_is_open(table: Table, now: float) -> bool:
    if table.status is Status.OVER:
        return (table.ending.verdict_expires or 0) > now
    return table.status is Status.PLAYING


def bind_unnamed(table: Table, user: int) -> None:
    """Keep somebody bound by a keyed hash, since their id is about to be erased."""
    if not (has_stake(table, user) or saw_a_hand(table, user)):
        return
    table.stakes.erased_key = table.stakes.erased_key or secrets.token_hex(32)
    earlier = erased_record(table, user)
    finished_in = table.seat_of(user)
    record = Erased(
        _digest(table, user),
        tuple(sorted(seats_held(table, user))),
        saw_a_hand(table, user),
        has_quit(table, user),
        earlier.finished_in if earlier and finished_in is None else finished_in,
    )
    table.stakes.erased = [
        *(other for other in table.stakes.erased if other is not earlier),
        record,
    ]


def release_unnamed(table: Table) -> None:
    table.stakes.erased, table.stakes.erased_key = [], ""
