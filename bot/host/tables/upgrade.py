"""Bringing a table that the first release saved up to date."""

from bot.host.tables.table import Kept, Placed, Table
from render.host.notices.table import Verbatim


def upgrade(table: Table, log_length: int, now: float) -> None:
    """Turn the sentences that it had stored into notices."""
    if table.told is not None:
        return
    table.told = table.moves_told = log_length
    table.untold += [Placed(log_length, Verbatim(line)) for line in table.news]
    table.news = []
    for seat in table.seats:
        if seat.notice and seat.user is not None:
            table.kept.append(Kept(seat.user, now, log_length, Verbatim(seat.notice), True))
        seat.notice = ""
