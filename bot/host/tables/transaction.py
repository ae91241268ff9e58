"""The one way that a table changes: lock, load, change, play on, commit, and only then tell."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.clocks.timers import next_timer
from bot.host.host import Host
from bot.host.messages import Address
from bot.host.minister.decrees import brief_the_minister
from bot.host.notices import reports
from bot.host.notices.announcer import Announcer, Before
from bot.host.notices.kinds.table import Stopped
from bot.host.notices.owed import Delivery, Owed
from bot.host.people.person import Caller
from bot.host.people.settings import Prefs, read_or_default
from bot.host.tables import results, seats, stakes
from bot.host.tables.autoplay import autoplay
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.restores import catch_up_with_restore
from bot.host.tables.seat import Mailbox
from bot.host.tables.table import OPEN, STARTED, Status, Table
from bot.store.change import Change, MemberRow, SavedTable
from bot.store.database import StoreError
from bot.store.store import TableRow
from bot.store.writer import Conflict
from engine.match import Match, encode
from render.host import refusals
from render.host.notices.table import STOPPED
from render.verbs import Refused

log = logging.getLogger(__name__)
decode_table = msgspec.json.Decoder(Table).decode
_split_prefs = msgspec.json.Decoder(dict[int, str]).decode


class Broken(Refused):
    """The table is stopped until it is rebuilt or ended."""


@dataclass
class Reading:
    """Asks an edit to mark the log as read by a seat, and learns what was unread."""

    seat: int | None = None
    unread_from: int | None = None
    dms_bounced: bool = False


def decode_prefs(stored: str) -> dict[int, Prefs]:
    return {user: read_or_default(Prefs, own) for user, own in _split_prefs(stored).items()}


async def read_row(host: Host, table_id: int, caller: Caller | None = None) -> TableRow:
    row = await host.store.table(table_id, caller.interaction if caller else None)
    if row is None:
        raise Refused(refusals.NO_SUCH_TABLE)
    if row.repeated:
        raise Refused(refusals.REPEATED)
    return row


async def _load(host: Host, table_id: int, row: TableRow) -> LoadedTable:
    if row.broken:
        raise Broken(STOPPED)
    try:
        title, table = host.titles[row.game], decode_table(row.doc)
        pack = (await host.packs.stored(title, row.pack)).pack
        match = (
            Match.load(title.game, pack, row.snapshot or b"") if table.status in STARTED else None
        )
        prefs = decode_prefs(row.prefs)
    except (msgspec.MsgspecError, KeyError, UnicodeError) as error:
        log.error("Table %x: its save cannot be read (%s)", table_id, type(error).__name__)
        await stop_table(host, table_id, row)
        raise Broken(STOPPED) from None
    t = LoadedTable(host.store, title, table, pack, match, prefs, host.clock.now())
    table.give_back(host.sleeper.downtime)
    return t


async def read_table(host: Host, table_id: int) -> LoadedTable:
    """Load a table to read, without waiting for its lock. Nothing done to it is saved."""
    return await _load(host, table_id, await read_row(host, table_id))


@asynccontextmanager
async def edit_table(
    host: Host,
    table_id: int,
    caller: Caller | None = None,
    reading: Reading | None = None,
    first: Callable[[LoadedTable], None] | None = None,
) -> AsyncIterator[LoadedTable]:
    """Change a table. If the block raises, nothing has happened.

    `first` reads the table under its lock, before the change begins. It may word things, since
    a fault in it does not stop the table.
    """
    async with host.lock(table_id):
        row = await read_row(host, table_id, caller)
        t = await _load(host, table_id, row)
        if first:
            first(t)
        before, members = Before.of(t.table), t.table.members()
        try:
            if t.table.restored < host.restored:
                catch_up_with_restore(t, host.restored)
            if caller and caller.guild == t.table.guild:
                seats.follow_name(t, caller.person)
            yield t
            owed = await conclude(host, t, before, reading.seat if reading else None)
            if reading:
                _mark_read(t, reading)
            await save(host, t, owed, caller, row, members)
        except Exception as error:
            # Unless the table was moving, a conflict means that its log and its save disagree.
            damaged = isinstance(error, Conflict) and t.table.channel == row.channel
            if isinstance(error, Refused | StoreError) and not damaged:
                raise
            log.exception("Table %x has stopped", table_id)
            await stop_table(host, table_id, row)
            raise Broken(lambda: refusals.DID_NOT_HAPPEN(stopped=STOPPED())) from None


async def conclude(
    host: Host, t: LoadedTable, before: Before, watching: int | None = None
) -> list[Delivery]:
    """Play whatever needs nobody, set the clocks, and return what the change leaves owed."""
    table, summons = t.table, None
    if table.status is Status.PLAYING:
        await autoplay(t, host.whim, in_parts=host.sleeper.is_online)
        if not t.match.due:
            results.finish(t)
        elif not table.behind_since:
            fresh = turn_clocks.sync(t)
            if table.channel is not None and not table.pauses:
                again = before.pauses or before.channel != table.channel
                summons = turn_clocks.summons(t, t.match.due if again else fresh, watching)
    await brief_the_minister(t)
    if table.channel is not None:
        turn_clocks.hold_pings(t, filter(None, [*t.notices, summons]))
    owed = Announcer(t, before).announce(summons)
    if table.status not in OPEN:
        table.pauses, table.paused.by_ministry = [], None
        if table.thread.own and before.open:
            table.thread.archive_at = t.now + results.VERDICT_WINDOW
    if not stakes.result_is_open(table, t.now):
        stakes.release_unnamed(table)
    return owed


def _mark_read(t: LoadedTable, reading: Reading) -> None:
    if reading.seat is not None and t.started:
        seat = t.table.seats[reading.seat]
        reading.unread_from, seat.seen = seat.seen, t.match.length
        if seat.mailbox is Mailbox.CLOSED:
            reading.dms_bounced, seat.mailbox = True, Mailbox.TOLD


async def save(
    host: Host,
    t: LoadedTable,
    owed: Sequence[Delivery] = (),
    caller: Caller | None = None,
    before: TableRow | None = None,
    members: list[MemberRow] | None = None,
) -> None:
    """Commit a table with all that it owes. A stopped one stays so unless its game is loaded."""
    table, change, doc = t.table, t.change, encode(t.table)
    broken = bool(before and before.broken and not t.started and table.status is not Status.CLOSED)
    timer = None if broken else next_timer(t)
    wake_at = timer.at - table.downtime if timer else None
    items = [*owed, *await reports.reports(t)]
    host.outbox.owe(change, items)
    if before and (doc, wake_at) == (before.doc, before.wake_at) and not change.statements:
        return
    starting = t.started and (before is None or before.snapshot is None)
    row = SavedTable(
        id=table.id,
        game=t.game.name,
        guild=table.guild,
        channel=table.channel,
        status=table.status,
        broken=broken,
        opened_at=table.opened_at,
        wake_at=wake_at,
        pack=table.pack,
        setup=encode((table.setup, table.terms)) if starting else None,
        doc=doc,
        snapshot=t.match.save() if t.logged else None,
    )
    if before and (before.channel, before.status) == (table.channel, table.status):
        change.update_table(row)
    else:
        change.save_table(row)
    if (now_members := table.members()) != members:
        change.set_members(table.id, now_members)
    if caller:
        change.note_interaction(caller.interaction, t.now)
    if table.league and reports.concerns_league(table, now_members != members):
        change.tell_league(table.league, table.id)
        wake_at = 0
    await host.store.commit(change)
    host.outbox.accept(items, t)
    if table.thread.own and table.channel and (members is not None or before is None):
        for user in _present(now_members) - _present(members or []):
            host.tasks.spawn(host.chat.add_to_thread(table.channel, user))
    if before is None or before.status != table.status:
        log.info("Table %x: %s, %s, channel %s", table.id, row.game, table.status, table.channel)
    if wake_at is not None:
        host.sleeper.expect(wake_at)


def _present(members: list[MemberRow]) -> set[int]:
    return {member.user for member in members if member.seat is not None or member.minister}


async def stop_table(host: Host, table_id: int, row: TableRow) -> None:
    """Mark a table as broken, which stops its timers, and tell its channel."""
    change, owed = Change().mark_broken(table_id), []
    if row.channel is not None and row.status in OPEN:
        ministers = tuple(m.user for m in await host.store.members(table_id) if m.minister)
        owed = [
            Owed(address=Address(table_id), notice=Stopped(), channel=row.channel, pings=ministers)
        ]
    await host.store.commit(host.outbox.owe(change, owed))
    host.outbox.accept(owed)
