"""Taking a person's name and id out of a table, and leaving its game whole."""

from collections.abc import Collection

from bot.host.notices.kinds.seats import LobbyChanged
from bot.host.notices.kinds.votes import Fate
from bot.host.tables import seats, stakes
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import OPEN, Status, Table
from render.host.tables.story import FORMER_PLAYER


async def withdraw(t: LoadedTable, users: Collection[int]) -> None:
    """Take people out of play, all at once, so that what the table is told names none of them."""
    table, gone = t.table, set(users)
    if table.terms.guided and table.status is Status.PLAYING:
        table.status = Status.CLOSED
    for seat in table.seats:
        if seat.user in gone:
            seat.name = table.unique_name(FORMER_PLAYER())
    table.ministry.proposals = [p for p in table.ministry.proposals if p.by.user not in gone]
    table.invitations = [i for i in table.invitations if gone.isdisjoint((i.user, i.by.user))]
    t.notices = [given for given in t.notices if gone.isdisjoint(given.concerns)]  # of a restore
    _drop_mentions(table, gone)
    drop_votes(t, Fate.DATA_ERASED)
    if table.status is Status.LOBBY:
        t.tell(LobbyChanged())
    for user in sorted(users, key=table.is_minister):  # so that the office passes to none of them
        if table.status in OPEN:
            await seats.depart(t, user)


def _drop_mentions(table: Table, users: Collection[int]) -> None:
    table.told.untold = [placed for placed in table.told.untold if not placed.notice.names_people]
    table.told.kept = [
        k for k in table.told.kept if k.user not in users and not k.notice.names_people
    ]
    table.told.deferred = [
        d for d in table.told.deferred if d.user not in users and not d.notice.names_people
    ]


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
    if table.is_minister(user):
        table.minister = None
    if table.opener == user:
        table.opener = None
    for named in (
        table.stakes.former,
        table.stakes.quitters,
        table.stakes.inspectors,
        table.lobby.barred,
    ):
        named[:] = [other for other in named if other != user]
    table.ministry.proposals = []
    _drop_mentions(table, [user])
    table.invitations = [i for i in table.invitations if user not in (i.user, i.by.user)]
    t.change.erase_from_table(table.id, user)
