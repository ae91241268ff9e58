"""Who may act for the Ministry at a table."""

from bot.host.people.person import Caller
from bot.host.people.settings import settings_of
from bot.host.tables.loaded_table import LoadedTable
from render.escaping import tidy
from render.host.minister import powers as words
from render.verbs import Refused

REASON_LENGTH = 200


async def is_official(t: LoadedTable, caller: Caller) -> bool:
    if caller.guild is None or caller.guild != t.table.guild:
        return False
    server = await settings_of(t.store, t.table.guild)
    if t.table.is_minister(caller.user):
        return server.may_hold_office(caller.person)
    return server.moderates(caller.person)


async def require_official(t: LoadedTable, caller: Caller) -> None:
    if await is_official(t, caller):
        return
    if t.table.is_minister(caller.user) and caller.guild == t.table.guild:
        raise Refused(words.MODERATORS_ONLY)
    seated = t.table.seat_of(caller.user) is not None
    raise Refused(words.NOT_OFFICIAL_BUT_SEATED if seated else words.NOT_OFFICIAL)


def read_reason(typed: str) -> str:
    reason = tidy(typed)
    if len(reason) > REASON_LENGTH:
        raise Refused(words.LONG_REASON, most=REASON_LENGTH, length=f"{len(reason):,}")
    return reason
