"""A game that no clock will move on, and whom it calls."""

from collections.abc import Iterator
from functools import partial

from bot.host.clocks.clock import DAY, Timer
from bot.host.notices.kinds.office import Stalled, StillPaused, StillWaiting
from bot.host.notices.kinds.table import ChannelLost
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from bot.host.tables.table import Status

STALLS = (3 * DAY, 10 * DAY, 30 * DAY)


def timers(t: LoadedTable) -> Iterator[Timer]:
    table, pauses = t.table, t.table.pauses
    if table.status is not Status.PLAYING:
        return
    absences = map(t.away, range(len(table.seats))) if Pause.ABSENT in pauses else ()
    yield from (returns := [Timer(away.until) for away in absences if away])
    if table.channel is None or Pause.SERVER in pauses or Pause.LEAGUE in pauses:
        return
    if not pauses:
        waits = (seat.wait for seat in table.seats if seat.wait and not seat.wait.timed)
        since = min((wait.silent_since for wait in waits), default=None)
    else:
        stuck = Pause.CHANNEL in pauses or (Pause.ABSENT in pauses and not returns)
        since = table.paused.since if stuck else None
    for waited in STALLS:
        if since is not None and since + waited > table.told.stall_at:
            yield Timer(since + waited, partial(_call_for_help, t, since))


def _call_for_help(t: LoadedTable, since: float) -> None:
    table, t.table.told.stall_at = t.table, t.now
    minister = table.minister.user if table.minister else None
    if Pause.CHANNEL in table.pauses:
        t.tell(ChannelLost(), minister, *table.people)
    elif table.pauses:
        t.tell(StillPaused(), *table.people)
    else:
        due = [table.seats[n].user for n in t.match.due if not t.away(n)]
        t.tell(StillWaiting(), *due)
        presides = minister is not None and minister not in due
        helpers = [minister] if presides else [user for user in table.people if user not in due]
        t.tell(Stalled(tuple(t.match.due), (t.now - since) // DAY * DAY, presides), *helpers)
