"""If everybody stops, each table moves on, ends or calls somebody, in the time the docs state."""

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY, HOUR
from bot.host.tables.seat import Mailbox
from bot.host.tables.table import OPEN, Status
from bot.host.tables.transaction import read_table
from bot.store import backups
from tests.support.bare_host import bare_host

QUIET_HOURS = 12 * HOUR


def _allowance(t):
    """A lobby has a week. A game has three days, from the last end that its players were shown."""
    table = t.table
    if table.status is Status.LOBBY:
        return 7 * DAY
    ends = [each.expires for each in (table.ministry.dispute, table.paused.by_ministry) if each]
    ends += [away.until for n in range(len(table.seats)) if (away := t.away(n))]
    ends += [] if table.pauses else map(turn_clocks.deadline, table.seats)
    return max([t.now, *filter(None, ends)]) - t.now + 3 * DAY + QUIET_HOURS


async def check_standstill(monkey):
    """Let time run on in a copy. Returns how many tables were watched."""
    copy = monkey.database.with_name(f"standstill-{monkey.server.new_id()}.db")
    await monkey.host.sleeper.offline()  # or the copy would take the last beat for a crash
    await monkey.host.sleeper.online()
    backups.back_up(monkey.database, copy)
    async with bare_host(copy, now=monkey.clock.time) as bare:
        tables = [await read_table(bare.host, table_id) for table_id in monkey.tables]
        waiting = [t for t in tables if t.table.status in OPEN and t.table.channel]
        waiting = [t for t in waiting if not _has_done_all_it_can(t)]
        for t in sorted(waiting, key=_allowance):
            await bare.wait(max(0, t.now + _allowance(t) + 1 - bare.clock.time))
            later = await read_table(bare.host, t.table.id)
            moved = later.table.status is not t.table.status or (
                t.started and later.match.turn != t.match.turn
            )
            letters = (each for each in bare.server.letters if each.table == t.table.id)
            assert moved or any(each.message.pings for each in letters), f"stuck: {t.table}"
    return len(waiting)


def _has_done_all_it_can(t):
    """Its league has paused it, it has called for help already, or no message can reach anybody."""
    table = t.table
    waits = [seat.wait.silent_since for seat in table.seats if seat.wait]
    by_dm = any(seat.user and seat.mailbox is Mailbox.OPEN for seat in table.seats)
    return (
        "league" in table.pauses
        or table.told.stall_at > (table.paused.since if table.pauses else min(waits, default=t.now))
        or ("channel" in table.pauses and not (by_dm or table.unseated_minister))
    )
