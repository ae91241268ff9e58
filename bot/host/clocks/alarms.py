"""Waking a table, and ringing its timers."""

import logging

from bot.host.clocks.timers import next_timer
from bot.host.host import Host
from bot.host.people.presence import check_presence
from bot.host.tables.table import OPEN, Status
from bot.host.tables.transaction import Broken, edit_table, stop_table
from render.verbs import Refused

log = logging.getLogger(__name__)


async def wake(host: Host, table_id: int) -> None:
    silent: set[int | None] = set()
    try:
        async with edit_table(host, table_id) as t:
            table, archive_at = t.table, t.table.thread.archive_at
            t.now += 0.001  # the sleeper's grace
            while not table.behind_since and (timer := next_timer(t)) and timer.at <= t.now:
                turn = t.match.turn if t.started else 0
                silent.add(timer.silent)
                if ringing := timer.ring():
                    await ringing
                if table.status is Status.PLAYING and (t.match.turn != turn or not t.match.due):
                    break  # the other timers belong to a turn that has ended
    except Broken:
        return
    except Refused:
        # Left as it is, the timer would be due again at once, for ever.
        if row := await host.store.table(table_id):
            log.exception("Table %x has stopped", table_id)
            await stop_table(host, table_id, row)
        return
    thread = table.channel if archive_at and not table.thread.archive_at else None
    if thread and not await host.store.latest_table(thread, OPEN):
        host.tasks.spawn(host.chat.archive_thread(thread))
    if users := [*filter(None, silent)]:
        host.tasks.spawn(check_presence(host, table_id, users))
