"""Who hears of a table's change outside its channel: its league, and the results channel."""

from collections.abc import Sequence

from bot.host.notices.kinds.table import GameOver, Report
from bot.host.notices.owed import Owed
from bot.host.people.settings import settings_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from bot.host.tables.table import Status, Table


def concerns_league(table: Table, seats_changed: bool) -> bool:
    ended, lost = table.status is not Status.PLAYING, Pause.CHANNEL in table.pauses
    return ended or lost or seats_changed or Pause.ABSENT in table.pauses


async def reports(t: LoadedTable) -> Sequence[Owed]:
    fresh = (given.notice for given in t.notices if not (given.again or given.bounced))
    ends = [notice for notice in fresh if isinstance(notice, GameOver)]
    if not (ends and t.match.winners):
        return ()
    channel = (await settings_of(t.store, t.table.guild)).results_channel
    if channel is None or channel == t.table.channel:
        return ()
    return [
        Owed(address=t.address, notice=Report(ends[-1].overruled), channel=channel, silent=True)
    ]
