"""Who may act for the Ministry at a table, and who has a stake in its game."""

from bot.host.host import Host
from bot.host.people import Caller
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Table
from render.text import tidy
from render.verbs import Refused

REASON_LENGTH = 200


async def is_official(host: Host, table: Table, caller: Caller) -> bool:
    if caller.guild is None or caller.guild != table.guild:
        return False
    server = await host.server(table.guild)
    if table.is_minister(caller.user):
        return server.may_hold_office(caller.person)
    return server.moderates(caller.person)


async def require_official(s: LoadedTable, caller: Caller) -> None:
    if await is_official(s.host, s.table, caller):
        return
    if s.table.is_minister(caller.user) and caller.guild == s.table.guild:
        raise Refused("In this server only a moderator may act as Minister, and you are not one.")
    seated = s.table.seat_of(caller.user) is not None
    raise Refused(
        "Only this table's Minister, or a moderator of its server, can do that."
        + " If something is wrong, use `/call-minister`." * seated
    )


def has_stake(table: Table, user: int) -> bool:
    """Say whether somebody is playing, or has left and would gain by changing the result."""
    return table.seat_of(user) is not None or user in table.quitters


def read_reason(typed: str) -> str:
    reason = tidy(typed)
    if len(reason) > REASON_LENGTH:
        raise Refused(f"Keep the reason to {REASON_LENGTH} characters. That was {len(reason):,}.")
    return reason
