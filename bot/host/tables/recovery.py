"""Getting a stopped table back, from its log or from whatever of it can be read."""

import asyncio

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.edit_table import decode_prefs, decode_table
from bot.host.host import Host
from bot.host.people import Caller, Person
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Seat, Status, Table, Terms
from bot.store.store import TableRow
from engine.match import Match, Setup, entry_decoder, replay_steps


class BeyondRepair(Exception):
    """The log does not lead to a game. The message says where it fails."""


async def salvage(host: Host, table_id: int, row: TableRow, caller: Caller | None) -> LoadedTable:
    """Return a table without its game, made anew from its members if need be."""
    try:
        table = decode_table(row.doc)
        table.give_back(host.sleeper.downtime)
    except (msgspec.MsgspecError, UnicodeError):
        table = await _from_members(host, table_id, row)
    s = LoadedTable(host, table, None, None, decode_prefs(row.prefs), caller)
    if Hold.SERVER in table.holds and not await host.store.server_is_absent(row.guild or 0):
        pauses.release(s, Hold.SERVER)  # its server came back while it was stopped
    if row.broken:
        await _restart_clocks(s)
    return s


async def _restart_clocks(s: LoadedTable) -> None:
    """Nobody could play while the table was stopped, so that time costs nobody a turn."""
    table = s.table
    for seat in table.seats:
        turn_clocks.end(s, seat)
    if table.time_limit and not table.holds:
        table.time_limit.stop(await s.host.store.last_logged_at(table.id))
        table.time_limit.start(s.now)


async def _from_members(host: Host, table_id: int, row: TableRow) -> Table:
    try:
        stored = await host.store.setup(table_id) or b""
        setup, terms = msgspec.json.decode(stored, type=tuple[Setup, Terms])
    except (msgspec.MsgspecError, UnicodeError):
        setup, terms = Setup(row.game, 0, 0, {}, "", ()), Terms()
    table = Table(
        table_id,
        row.guild,
        row.channel,
        row.opened_at,
        row.pack,
        setup,
        terms,
        host.sleeper.downtime,
    )
    table.status = Status(row.status)
    table.gifted = True  # whether it was is lost, so it goes unrated
    members = await host.store.members(table_id)
    table.former = [member.user for member in members]
    table.minister = next((Person(m.user, m.name) for m in members if m.minister), None)
    seated = {member.seat: member for member in members}
    for n in range(setup.seats):
        seat = Seat(seated[n].name, seated[n].user) if n in seated else Seat(table.computer_name())
        seat.prompt = int(host.clock.now()) // 60  # above any number that an old button carries
        table.seats.append(seat)
    return table


async def replayed(s: LoadedTable) -> Match:
    """Play a table's stored log again, checking each entry's hash."""
    rows, setup = await s.host.store.log(s.table.id), s.table.setup
    n = 0

    def replay() -> Match:
        nonlocal n
        log = [entry_decoder(s.game).decode(row.entry) for row in rows]
        for match, entry in replay_steps(s.game, s.pack, setup, log):  # noqa: B007
            if entry.hash != log[n].hash:
                raise BeyondRepair
            n += 1
        return match

    try:
        s.pack = await s.host.packs.stored(s.title, s.table.pack)
        return await asyncio.to_thread(replay)
    except Exception as error:
        raise BeyondRepair(f"its log cannot be replayed from entry {n}") from error
