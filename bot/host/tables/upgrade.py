"""Bringing a table that the first release saved up to date."""

from bot.host.tables.pauses import LONGEST_PAUSE
from bot.host.tables.table import Authority, Kept, MinistersPause, Placed, Table
from render.host.notices.table import Verbatim
from render.host.tables.scene import Pause


def upgrade(table: Table, log_length: int, now: float) -> None:
    """Turn the sentences that it had stored into notices."""
    if Pause.MINISTER in table.pauses and table.pause is None:
        table.pause = MinistersPause(now + LONGEST_PAUSE, Authority.OWN)
    if table.told is not None:
        return
    table.told = table.moves_told = log_length
    table.untold += [Placed(log_length, Verbatim(line)) for line in table.news]
    table.news = []
    for seat in table.seats:
        if seat.notice and seat.user is not None:
            table.kept.append(Kept(seat.user, now, log_length, Verbatim(seat.notice), True))
        seat.notice = ""
