"""What happens to tables when nobody has asked: timers, bounced messages and lost servers."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from bot.host.clocks.clock import DAY
from bot.host.clocks.timers import next_timer
from bot.host.edit_table import Broken, edit_table, read_table, stop_table
from bot.host.host import Host
from bot.host.messages import Letter
from bot.host.notices import announcer
from bot.host.tables import pauses, seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Mailbox, Status
from bot.store import files
from bot.store.change import Change
from render.verbs import Refused

KEPT_AFTER_REMOVAL = 30 * DAY
INTERACTIONS_KEPT = DAY

log = logging.getLogger(__name__)


async def wake(host: Host, table_id: int) -> None:
    """Ring every timer of a table that is due."""
    doubted: set[int] = set()
    try:
        async with edit_table(host, table_id) as s:
            s.now += 0.001  # the alarm's grace
            while (timer := next_timer(s)) and timer.at <= s.now:
                turn = s.match.turn if s.started else 0
                timer.ring()
                if timer.doubts:
                    doubted.add(timer.doubts)
                if s.started and s.match.turn != turn:
                    break  # the other timers belong to a turn that has ended
    except Broken:
        return
    except Refused:
        # Left as it is, the timer would be due again at once, for ever.
        if row := await host.store.table(table_id):
            log.exception("Table %x has stopped", table_id)
            await stop_table(host, table_id, row)
        return
    if doubted:
        host.tasks.spawn(check_presence(host, table_id, doubted))


async def check_presence(host: Host, table_id: int, users: Iterable[int] = ()) -> None:
    """Pass on the seat or office of anyone who has left, which Discord tells only if asked."""
    with suppress(Refused):
        table = (await read_table(host, table_id)).table
        if table.guild is None or table.status is not Status.PLAYING:
            return
        for user in sorted({*users, *([table.minister.user] if table.minister else [])}):
            if await host.chat.has_left(table.guild, user):
                async with edit_table(host, table_id) as s:
                    await seats.depart(s, user)


async def bounced(host: Host, letter: Letter, why: str) -> None:
    if letter.user is None:
        await channel_lost(host, letter.table, letter.channel, why)
        return
    with suppress(Refused):
        async with edit_table(host, letter.table) as s:
            n = s.table.seat_of(letter.user)
            if n is not None and s.table.seats[n].mailbox is Mailbox.OPEN:
                s.table.seats[n].mailbox = Mailbox.CLOSED
            if letter.otherwise:
                s.post(letter.otherwise)
                if Hold.CHANNEL in s.table.holds and s.table.is_minister(letter.user):
                    _report_trouble(s, [user for user in s.table.people if user != letter.user])


def _report_trouble(s: LoadedTable, users: Iterable[int]) -> None:
    for user in users:
        text = f"your table needs you. {pauses.why_paused(s.table)}"
        announcer.call(s, user, text, [announcer.TRY_AGAIN])


async def channel_lost(host: Host, table_id: int, channel: int | None, why: str) -> None:
    with suppress(Refused):
        async with edit_table(host, table_id) as s:
            table = s.table
            if table.channel != channel or table.status is not Status.PLAYING or not s.has_channel:
                return
            pauses.hold(s, Hold.CHANNEL)
            table.trouble = why
            log.warning("Table %x is paused: %s", table_id, why)
            _report_trouble(s, [table.minister.user] if table.minister else table.people)
            if table.minister and not s.letters:  # the Minister's DMs are known to be closed
                _report_trouble(s, table.people)


async def server_lost(host: Host, guild: int, removed: bool) -> None:
    """Pause a server's tables. Only a removal starts the countdown to erasing them."""
    erase_at = host.clock.now() + KEPT_AFTER_REMOVAL if removed else None
    async with host.lock(guild):
        await host.store.commit(Change().set_server_absence(guild, True, erase_at))
        for table_id in await host.store.open_tables_in(guild):
            with suppress(Refused):
                async with edit_table(host, table_id) as s:
                    if s.table.status is Status.PLAYING:
                        pauses.hold(s, Hold.SERVER)


async def server_found(host: Host, guild: int) -> None:
    async with host.lock(guild):
        if not await host.store.server_is_absent(guild):
            return
        for table_id in await host.store.open_tables_in(guild):
            with suppress(Refused):
                async with edit_table(host, table_id) as s:
                    pauses.release(s, Hold.SERVER)
        await host.store.commit(Change().set_server_absence(guild, False, None))


async def daily_chores(host: Host) -> None:
    now, store = host.clock.now(), host.store
    await store.commit(Change().prune_interactions(now - INTERACTIONS_KEPT))
    for guild in await store.servers_to_erase(now):
        async with host.lock(guild):
            if await store.server_is_absent(guild):  # it may have just come back
                await store.commit(Change().erase_server(guild, await store.all_tables_in(guild)))
                log.info("Erased the data of server %d, which removed the bot", guild)
    await store.scrub()
    await asyncio.to_thread(files.back_up_daily, store.path, now)
