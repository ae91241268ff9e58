"""The powers at a table that has stopped: rebuilding it, or closing one that is beyond repair."""

import logging
from contextlib import suppress

from bot.host.edit_table import Broken, read_row, read_table, save, settle
from bot.host.host import Host
from bot.host.minister.authority import require_official
from bot.host.minister.powers.rulings import rebuild
from bot.host.minister.powers.use import Use
from bot.host.people import Caller, Person
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.recovery import salvage
from bot.host.tables.table import Hold, Status
from bot.store.files import StoreError
from bot.store.store import TableRow
from render.text import plain
from render.verbs import Refused

FAILS_AGAIN = "Its log replays, but its rules fail at the same point. `/minister end` closes it."

log = logging.getLogger(__name__)


async def has_stopped(host: Host, table_id: int) -> bool:
    with suppress(Broken):
        await read_table(host, table_id)  # marks it, if its save turns out to be damaged
        return False
    return True


async def _stopped(host: Host, caller: Caller, table_id: int) -> tuple[LoadedTable, TableRow]:
    row = await read_row(host, table_id, caller)
    s = await salvage(host, table_id, row, None)
    await require_official(s, caller)
    if not row.broken:
        raise Refused("Somebody has just repaired that table. `/board` shows how it stands.")
    return s, row


async def restart(host: Host, caller: Caller, table_id: int, reason: str, paused: bool) -> bool:
    """Rebuild a stopped table. With `paused`, say whether that worked rather than refusing."""
    async with host.lock(table_id):
        s, row = await _stopped(host, caller, table_id)
        try:
            await rebuild(Use(s, Person(caller.user, caller.person.name), reason))
            if paused:
                pauses.hold(s, Hold.MINISTER)  # the next move may be the one that fails
            await settle(s)
        except StoreError:
            raise
        except Refused:
            if paused:
                return False
            raise
        except Exception:
            log.exception("Table %x fails again after a rebuild", table_id)
            if paused:
                return False
            raise Refused(FAILS_AGAIN) from None
        await save(s, row)
    return True


async def close(host: Host, caller: Caller, table_id: int, reason: str) -> None:
    """End a stopped table without its rules, and so with no result."""
    async with host.lock(table_id):
        s, row = await _stopped(host, caller, table_id)
        s.table.status, s.table.proposals, s.news_is_urgent = Status.CLOSED, [], True
        who = plain(caller.person.name)
        s.say(f"**Game over**, with no result. {who} closed it: “{plain(reason)}”")
        await settle(s)
        await save(s, row)
