"""Reading a stopped table, from whatever of it can be read."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.host import Host
from bot.host.people.person import Person
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause, Terms
from bot.host.tables.seat import Seat
from bot.host.tables.table import Status, Table
from bot.host.tables.transaction import decode_prefs, decode_table
from bot.host.title import Title
from bot.store.store import TableRow
from engine.match import Setup, entry_decoder, replay_steps

UNREADABLE = (msgspec.MsgspecError, UnicodeError)


async def read_without_game(host: Host, table_id: int, row: TableRow) -> LoadedTable:
    """Return a table without its game, made anew from its members if need be."""
    try:
        table = decode_table(row.doc)
        table.give_back(host.sleeper.downtime)
    except UNREADABLE:
        table = await _from_members(host, table_id, row)
    title, pack = host.titles[row.game], None
    with suppress(*UNREADABLE):
        pack = (await host.packs.stored(title, row.pack)).pack
    t = LoadedTable(host.store, title, table, pack, None, decode_prefs(row.prefs), host.clock.now())
    if Pause.SERVER in table.pauses and not await host.store.server_is_absent(row.guild or 0):
        pauses.lift(t, Pause.SERVER)  # its server came back while it was stopped
    if row.broken:
        await _restart_clocks(t)
    return t


async def _restart_clocks(t: LoadedTable) -> None:
    """Nobody could play while the table was stopped, so that time costs nobody a turn."""
    table = t.table
    for seat in table.seats:
        turn_clocks.end(t, seat)
    if table.time_limit and not table.pauses:
        table.time_limit.clock.stop(await t.store.last_logged_at(table.id))
        table.time_limit.clock.start(t.now)


async def _from_members(host: Host, table_id: int, row: TableRow) -> Table:
    try:
        stored = await host.store.setup(table_id) or b""
        setup, terms = msgspec.json.decode(stored, type=tuple[Setup, Terms])
    except UNREADABLE:
        setup, terms = Setup(row.game, 0, 0, {}, "", ()), Terms()
    downtime = host.sleeper.downtime
    table = Table(table_id, row.guild, row.channel, row.opened_at, row.pack, setup, terms, downtime)
    table.status = Status(row.status)
    table.ministry.gifted = True  # whether it was is lost, so it goes unrated
    table.told.log = table.told.moves = await host.store.log_length(table_id)
    members = await host.store.members(table_id)
    table.stakes.former = [member.user for member in members]
    table.minister = next((Person(m.user, m.name) for m in members if m.minister), None)
    seated = {member.seat: member for member in members}
    for n in range(setup.seats):
        seat = Seat(seated[n].name, seated[n].user) if n in seated else Seat(table.computer_name())
        seat.prompt = int(host.clock.now())  # above any number that an old button carries
        table.seats.append(seat)
    return table


def snapshot_at(titles: Mapping[str, Title], setup: object, pack: bytes, log: list[bytes]) -> bytes:
    """Replay the start of a log, for a migration that needs a snapshot which was never kept."""
    begun = msgspec.convert(setup, Setup)
    game = titles[begun.game].game
    rules = msgspec.json.decode(pack.partition(b"\n")[0], type=game.pack_type)
    *_, (match, _) = replay_steps(game, rules, begun, [*map(entry_decoder(game).decode, log)])
    return match.save()
