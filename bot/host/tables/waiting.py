"""The tables that wait for somebody's move, found without loading any game."""

from math import inf

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.host import Host
from bot.host.tables.table import Table
from bot.host.tables.transaction import decode_table


def urgency(table: Table, user: int) -> tuple[float, float]:
    """Sort by deadline, and then by who has waited longest."""
    n = table.seat_of(user)
    if n is None or (wait := table.seats[n].wait) is None:
        return inf, inf
    return turn_clocks.deadline(table.seats[n]) or inf, wait.began


async def waiting_for(host: Host, user: int) -> list[Table]:
    """Return them with the most urgent first."""
    tables = []
    for doc in await host.store.tables_waiting_for(user):
        try:
            tables.append(table := decode_table(doc))
        except (msgspec.MsgspecError, UnicodeError):  # it is stopped when it is next loaded
            continue
        table.give_back(host.sleeper.downtime)
    return sorted(tables, key=lambda table: urgency(table, user))
