"""What happens to tables when their channel or their server is lost."""

import logging
from contextlib import suppress

from bot.host.clocks import daily_tasks
from bot.host.host import Host
from bot.host.leagues import entries
from bot.host.messages import Bounce
from bot.host.notices.announcer import can_post
from bot.host.notices.kinds.seats import LobbyLost
from bot.host.notices.kinds.table import ChannelLost
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from bot.host.tables.seat import Mailbox
from bot.host.tables.seats import close_lobby
from bot.host.tables.table import Status
from bot.host.tables.transaction import edit_table
from bot.store.change import Change
from render.verbs import Refused

log = logging.getLogger(__name__)


def tell_the_players(t: LoadedTable, but: int | None = None) -> None:
    if Pause.CHANNEL in t.table.pauses:
        t.tell(ChannelLost(), *(user for user in t.table.people if user != but))


async def channel_lost(
    host: Host, table_id: int, channel: int | None, why: Bounce, deleted: bool = False
) -> None:
    with suppress(Refused):
        async with edit_table(host, table_id) as t:
            table, minister = t.table, t.table.minister
            if table.channel != channel or not can_post(table):
                return
            if table.status is Status.LOBBY and deleted:
                close_lobby(t)
                t.tell(LobbyLost(), table.opener, *table.people)
            if table.status is not Status.PLAYING:
                return
            pauses.begin(t, Pause.CHANNEL)
            table.paused.bounce = why
            log.warning("Table %x is paused: %s", table_id, why)
            n = table.seat_of(minister.user) if minister else None
            if minister and (n is None or table.seats[n].mailbox is Mailbox.OPEN):
                t.tell(ChannelLost(), minister.user)
            else:
                tell_the_players(t)


async def server_lost(host: Host, guild: int, removed: bool) -> None:
    """Pause a server's tables. Only a removal starts the countdown to erasing them."""
    erase_at = daily_tasks.erase_at(host) if removed else None
    async with host.lock(guild):
        await host.store.commit(Change().set_server_absence(guild, True, erase_at))
        await entries.follow_server(host, guild, absent=True)
        for table_id in await host.store.open_tables_in(guild):
            with suppress(Refused):
                async with edit_table(host, table_id) as t:
                    if t.table.status is Status.PLAYING:
                        pauses.begin(t, Pause.SERVER)


async def server_found(host: Host, guild: int) -> None:
    async with host.lock(guild):
        if not await host.store.server_is_absent(guild):
            return
        for table_id in await host.store.open_tables_in(guild):
            with suppress(Refused):
                async with edit_table(host, table_id) as t:
                    pauses.lift(t, Pause.SERVER)
        await entries.follow_server(host, guild, absent=False)
        await host.store.commit(Change().set_server_absence(guild, False, None))
