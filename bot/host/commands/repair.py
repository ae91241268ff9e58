"""The powers at a table that has stopped: rebuilding it, or closing one that is beyond repair."""

from contextlib import suppress

from bot.host.commands.authority import require_official
from bot.host.commands.powers.rulings import rebuild
from bot.host.commands.powers.use import Use
from bot.host.host import Host
from bot.host.people import Caller, Person
from bot.host.salvage import BeyondRepair, replayed, salvage
from bot.host.table import Status
from bot.host.visit import Broken, look, read_row, save, settle
from render.text import plain


async def mend(host: Host, caller: Caller, table_id: int, reason: str, ending: bool) -> bool:
    """Deal with a table if it has stopped, and say whether that was all that was asked."""
    with suppress(Broken):
        await look(host, table_id)  # marks it, if its save turns out to be damaged
    async with host.lock(table_id):
        row = await read_row(host, table_id, caller)
        if not row.broken:
            return False
        s = await salvage(host, table_id, row, None)
        await require_official(s, caller)
        use, rebuilding = Use(s, Person(caller.user, caller.person.name), reason), True
        if ending:
            try:
                await replayed(s)
            except BeyondRepair:
                rebuilding = False
        if rebuilding:
            await rebuild(use)
        else:
            s.table.status, s.news_is_urgent = Status.CLOSED, True
            s.say(
                f"**Game over**, with no result. {plain(use.by.name)} closed it: “{plain(reason)}”"
            )
        await settle(s)
        await save(s, row)
    return not (ending and rebuilding)
