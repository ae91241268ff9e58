"""What a lobby does when it is left alone."""

from collections.abc import Iterator
from functools import partial

from bot.host.clocks.clock import DAY, Timer
from bot.host.lobbies import held_seats
from bot.host.notices.kinds.seats import LobbyClosing, LobbyLapsed
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status

LOBBY_LIFE = 7 * DAY
LOBBY_WARNING = DAY


def timers(t: LoadedTable) -> Iterator[Timer]:
    table, expires = t.table, t.table.lobby.expires
    if table.status is Status.LOBBY and expires:
        for held in table.invitations:
            yield Timer(held.expires, partial(held_seats.lapse, t, held))
        if table.lobby.warned:
            yield Timer(expires, partial(_close, t))
        else:
            yield Timer(expires - LOBBY_WARNING, partial(_warn, t, expires))


def _warn(t: LoadedTable, expires: float) -> None:
    t.table.lobby.warned = True
    t.tell(LobbyClosing(expires), t.table.starter)


def _close(t: LoadedTable) -> None:
    seats.close_lobby(t)
    t.tell(LobbyLapsed(LOBBY_LIFE), *t.table.people)
