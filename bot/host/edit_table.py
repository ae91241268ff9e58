"""The one way that a table changes: lock, load, change, play on, commit, and only then tell."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.clocks.timers import next_timer
from bot.host.commands import panel
from bot.host.host import Host, read_or_default
from bot.host.messages import Letter, Message, new_nonce
from bot.host.notices import announcer
from bot.host.people import Caller, Prefs, mention
from bot.host.tables import results
from bot.host.tables.autoplay import autoplay
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status, Table
from bot.store.change import Change, SavedTable
from bot.store.files import StoreError
from bot.store.store import TableRow
from bot.store.writer import Conflict
from engine.match import Match, encode
from render.screen import Screen
from render.verbs import Refused

BROKEN = (
    "This table has stopped because of a fault, and its data is kept. The Minister or a moderator "
    "can try `/minister table rebuild`, or use `/minister end`."
)

log = logging.getLogger(__name__)
decode_table = msgspec.json.Decoder(Table).decode
_split_prefs = msgspec.json.Decoder(dict[int, str]).decode


class Broken(Refused):
    """The table is stopped until it is rebuilt or ended."""


class Repeated(Refused):
    """This very interaction has been handled already."""


def decode_prefs(stored: str) -> dict[int, Prefs]:
    return {user: read_or_default(Prefs, own) for user, own in _split_prefs(stored).items()}


async def read_row(host: Host, table_id: int, caller: Caller | None) -> TableRow:
    row = await host.store.table(table_id, caller.interaction if caller else None)
    if row is None:
        raise Refused("That table no longer exists. `/new` opens another.")
    if row.repeated:
        raise Repeated("That has already been done.")
    return row


async def _load(host: Host, table_id: int, row: TableRow, caller: Caller | None) -> LoadedTable:
    if row.broken:
        raise Broken(BROKEN)
    try:
        title, table = host.titles[row.game], decode_table(row.doc)
        pack = await host.packs.stored(title, row.pack)
        match = None
        if table.status in (Status.PLAYING, Status.OVER):
            match = Match.load(title.game, pack, row.snapshot or b"")
        table.give_back(host.sleeper.downtime)
        return LoadedTable(host, table, pack, match, decode_prefs(row.prefs), caller)
    except (msgspec.MsgspecError, KeyError, UnicodeError) as error:
        log.error("Table %x: its save cannot be read (%s)", table_id, type(error).__name__)
        await stop_table(host, table_id, row)
        raise Broken(BROKEN) from None


async def read_table(host: Host, table_id: int) -> LoadedTable:
    """Load a table to read, without waiting for its lock. Nothing done to it is saved."""
    return await _load(host, table_id, await read_row(host, table_id, None), None)


@asynccontextmanager
async def edit_table(
    host: Host, table_id: int, caller: Caller | None = None
) -> AsyncIterator[LoadedTable]:
    """Change a table. If the block raises, nothing has happened."""
    async with host.lock(table_id):
        row = await read_row(host, table_id, caller)
        s = await _load(host, table_id, row, caller)
        roll_call = s.table.roll_call()
        try:
            yield s
            await settle(s)
            await save(s, row, roll_call)
        except Exception as error:
            # Unless the table was moving, a conflict means that its log and its save disagree.
            damaged = isinstance(error, Conflict) and s.table.channel == row.channel
            if isinstance(error, Refused | StoreError) and not damaged:
                raise
            log.exception("Table %x has stopped", table_id)
            await stop_table(host, table_id, row)
            raise Broken(f"That did not happen. {BROKEN}") from None


async def settle(s: LoadedTable) -> None:
    table = s.table
    if table.status is Status.PLAYING:
        await autoplay(s)
        if s.match.due:
            announcer.announce(s, turn_clocks.sync(s))
        else:
            await results.finish(s)
    elif s.news_is_urgent and table.news:
        s.post(Message(announcer.compose("", announcer.take_news(s), Screen(), [])))
    panel.catch_up(s)


async def save(
    s: LoadedTable,
    before: TableRow | None = None,
    roll_call: object = None,
    frozen: bool = False,
) -> None:
    """Commit a sitting. A `frozen` one has no game loaded, and leaves the timers as they were."""
    host, table, change = s.host, s.table, s.change
    doc = encode(table)
    if frozen and before:
        broken, wake_at = before.broken, before.wake_at
    else:
        timer = next_timer(s)
        broken, wake_at = False, timer.at - table.downtime if timer else None
    if before and (doc, wake_at) == (before.doc, before.wake_at) and not change.statements:
        return
    starting = s.started and (before is None or before.snapshot is None)
    row = SavedTable(
        id=table.id,
        game=s.game.name,
        guild=table.guild,
        channel=table.channel,
        status=table.status,
        broken=broken,
        opened_at=table.opened_at,
        wake_at=wake_at,
        pack=table.pack,
        setup=encode((table.setup, table.terms)) if starting else None,
        doc=doc,
        snapshot=s.match.save() if s.logged else None,
    )
    if before and (before.channel, before.status) == (table.channel, table.status):
        change.update_table(row)
    else:
        change.save_table(row)
    if table.roll_call() != roll_call:
        change.set_members(table.id, table.members())
    if s.caller:
        change.note_interaction(s.caller.interaction, s.now)
    await host.store.commit(change)
    host.outbox.accept(s.letters)
    if before is None or before.status != table.status:
        log.info("Table %x: %s, %s, channel %s", table.id, row.game, table.status, table.channel)
    if wake_at is not None:
        host.sleeper.expect(wake_at)


async def stop_table(host: Host, table_id: int, row: TableRow) -> None:
    """Mark a table as broken, which stops its timers, and tell its channel."""
    change, letters = Change().mark_broken(table_id), []
    if row.channel is not None and row.status in (Status.LOBBY, Status.PLAYING):
        ministers = tuple(m.user for m in await host.store.members(table_id) if m.minister)
        text = " ".join([*map(mention, ministers), BROKEN])
        message = Message(Screen(text), pings=ministers)
        letters.append(Letter(new_nonce(), table_id, message, row.channel))
        change.owe(letters[0].nonce, table_id, encode(letters[0]))
    await host.store.commit(change)
    host.outbox.accept(letters)
