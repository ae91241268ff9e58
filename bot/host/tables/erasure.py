"""Taking a person's name and id out of a table, and leaving its game whole."""

from bot.host.tables import stakes
from bot.host.tables.loaded_table import LoadedTable
from render.host.story import FORMER_PLAYER


def erase(t: LoadedTable, user: int) -> None:
    table, nameless = t.table, FORMER_PLAYER()
    if stakes.result_is_open(table, t.now):
        stakes.bind_unnamed(table, user)
    for seat in table.seats:
        if user in (seat.user, seat.named_for):
            seat.name = table.unique_name(nameless, but=seat)
            seat.user, seat.named_for, seat.orders, seat.wait = None, None, {}, None
        for holder in (holder for holder in seat.earlier if holder.user == user):
            holder.name, holder.user = nameless, None
        seat.notice = ""
    if table.is_minister(user):
        table.minister = None
    if table.opener == user:
        table.opener = None
    for named in (table.former, table.quitters, table.inspectors, table.barred):
        named[:] = [other for other in named if other != user]
    table.news, table.proposals = [], []
    table.untold = [placed for placed in table.untold if not placed.notice.names_people]
    table.kept = [k for k in table.kept if k.user != user and not k.notice.names_people]
    table.deferred = [d for d in table.deferred if d.user != user and not d.notice.names_people]
    table.invitations = [i for i in table.invitations if user not in (i.user, i.by.user)]
    t.change.erase_from_table(table.id, user)
