"""The powers at a table that has stopped: rebuilding it, or closing one that is beyond repair."""

import logging
from contextlib import suppress

from bot.host.host import Host
from bot.host.minister.authority import require_official
from bot.host.minister.powers.power import Use
from bot.host.minister.powers.rulings import rebuild
from bot.host.notices.announcer import Before
from bot.host.notices.kinds.table import Abandoned
from bot.host.people.person import Caller, Person
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority
from bot.host.tables.recovery import read_without_game
from bot.host.tables.restores import catch_up_with_restore
from bot.host.tables.table import Status
from bot.host.tables.transaction import Broken, conclude, read_row, read_table, save
from bot.store.database import StoreError
from bot.store.store import TableRow
from render.host.minister import powers as words
from render.verbs import Refused

log = logging.getLogger(__name__)


async def has_stopped(host: Host, table_id: int) -> bool:
    with suppress(Broken):
        await read_table(host, table_id)  # marks it, if its save turns out to be damaged
        return False
    return True


async def _stopped(host: Host, caller: Caller, table_id: int) -> tuple[LoadedTable, TableRow]:
    row = await read_row(host, table_id, caller)
    t = await read_without_game(host, table_id, row)
    await require_official(t, caller)
    if not row.broken:
        raise Refused(words.REPAIRED)
    return t, row


async def restart(host: Host, caller: Caller, table_id: int, reason: str, paused: bool) -> bool:
    """Rebuild a stopped table. With `paused`, say whether that worked rather than refusing."""
    async with host.lock(table_id):
        t, row = await _stopped(host, caller, table_id)
        before = Before.of(t.table)
        try:
            await rebuild.use(Use(t, Person(caller.user, caller.person.name), reason, rebuild.note))
            if t.table.restored < host.restored:
                catch_up_with_restore(t, host.restored)
            if paused:
                # The next move may be the one that fails.
                pauses.begin_for(t, pauses.SHORT_PAUSE, Authority.OWN)
            owed = await conclude(host, t, before)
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
            raise Refused(words.FAILS_AGAIN) from None
        await save(host, t, owed, before=row)
    return True


async def close(host: Host, caller: Caller, table_id: int, reason: str) -> None:
    """End a stopped table without its rules, and so with no result."""
    async with host.lock(table_id):
        t, row = await _stopped(host, caller, table_id)
        before, table = Before.of(t.table), t.table
        table.status, table.ministry.proposals, table.invitations = Status.CLOSED, [], []
        table.told.untold, table.told.deferred, table.ministry.dispute = [], [], None
        t.tell(Abandoned(caller.person.name, reason), *table.people)
        await save(host, t, await conclude(host, t, before), before=row)
