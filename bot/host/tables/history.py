"""Reading a table's log, never more of it at once than other tables can wait for."""

import asyncio
from collections.abc import AsyncIterator

from bot.host.tables.loaded_table import LoadedTable, with_transfers
from engine.game import Event, Remove
from engine.match import TABLE_ACTIONS, Entry, Match, TableNote, entry_decoder, replay_steps, undone
from engine.notation import write
from render.host.story import Logged, TurnStart

ENTRIES_AT_ONCE = 300
SECRET_RUN = 100
"""More entries than a whole table's secret flights take."""


class BeyondRepair(Exception):
    """The log does not lead to a game."""

    def __init__(self, entry: int) -> None:
        self.entry = entry


async def read(t: LoadedTable, start: int, stop: int | None = None) -> list[Logged]:
    """Return a stretch of the log, entries that are not saved yet included."""
    start, stop = max(start, 0), t.match.length if stop is None else min(stop, t.match.length)
    saved = min(t.logged[0].entry.n, stop) if t.logged else stop
    rows = await t.store.log(t.table.id, start, saved) if start < saved else []
    decode = entry_decoder(t.game).decode
    earlier = [Logged(decode(row.entry), row.at, row.by_name) for row in rows]
    return earlier + [logged for logged in t.logged if start <= logged.entry.n < stop]


async def _length_heard(t: LoadedTable) -> int:
    """Leave out secret moves at the end, or turning a new page would betray how many there are."""
    latest = await read(t, t.match.length - SECRET_RUN) if t.table.overlap else []
    for entry in (logged.entry for logged in reversed(latest)):
        if entry.seat is None or any(event.audience is None for event in entry.events):
            return entry.n + 1
    return t.match.length


async def page(t: LoadedTable, number: int, size: int) -> tuple[int, int, list[Logged]]:
    """Return a page's number, how many there are, and its entries. Page 0 is the latest.

    The last page also takes the remainder, so that it is never nearly empty.
    """
    pages = max(1, await _length_heard(t) // size)
    number = min(number, pages) if number > 0 else pages
    stop = number * size if number < pages else None
    return number, pages, await read(t, (number - 1) * size, stop)


async def scan(t: LoadedTable, start: int = 0) -> AsyncIterator[Logged]:
    for first in range(start, t.match.length, ENTRIES_AT_ONCE):
        for logged in await read(t, first, first + ENTRIES_AT_ONCE):
            yield logged


async def _seatless(t: LoadedTable) -> list[Entry[Event]]:
    decode = entry_decoder(t.game).decode
    entries = {n: decode(entry) for n, entry in await t.store.log_marks(t.table.id)}
    entries |= {each.entry.n: each.entry for each in t.logged if each.entry.seat is None}
    return list(entries.values())


async def notes(t: LoadedTable) -> list[tuple[int, TableNote]]:
    """Return each note in the log, with the number of its entry."""
    noted = (entry for entry in await _seatless(t) if entry.action.startswith("note "))
    actions = ((entry.n, TABLE_ACTIONS.read(entry.action)) for entry in noted)
    return [(n, action) for n, action in actions if isinstance(action, TableNote)]


async def undone_entries(t: LoadedTable) -> set[int]:
    return undone(await _seatless(t))


async def removed_seats(t: LoadedTable) -> set[int]:
    entries = await _seatless(t)
    gone = undone(entries)
    rulings = {entry.action for entry in entries if entry.n not in gone}
    return {n for n in range(len(t.table.seats)) if write(Remove(n)) in rulings}


async def turn_starts(t: LoadedTable) -> list[TurnStart]:
    """Return each turn or shift in which something has happened, the latest first."""
    gone = await undone_entries(t)
    firsts: dict[int, tuple[int, int]] = {}
    # Only numbers are kept, since thousands of entries would set off a long garbage collection.
    player: dict[int, int | None] = {}

    def add_player(turn: int, seat: int) -> None:
        player[turn] = seat if player.get(turn, seat) == seat and not t.table.overlap else None

    for seat in t.match.due:
        add_player(t.match.turn, seat)
    async for logged in scan(t, 1):
        entry = logged.entry
        if entry.n not in gone and (entry.seat is not None or entry.events):
            firsts.setdefault(entry.turn, (entry.n, entry.round))
            if entry.seat is not None and entry.events:
                add_player(entry.turn, entry.seat)
    starts = (TurnStart(n, number, player.get(turn)) for turn, (n, number) in firsts.items())
    return sorted(starts, key=lambda start: -start.entry)


async def unbook(t: LoadedTable, after: int) -> None:
    """Take out of the Ministry's totals the entries that are about to be undone."""
    if (totals := t.table.ministry_totals) is not None:
        gone = await undone_entries(t)
        async for logged in scan(t, after + 1):
            if logged.entry.n not in gone:
                totals = with_transfers(totals, logged.entry.events, sign=-1)
        t.table.ministry_totals = totals


async def replayed(t: LoadedTable) -> Match:
    """Play a table's log again, checking each entry's hash."""
    rows, n = await t.store.log(t.table.id), 0

    def replay() -> Match:
        nonlocal n
        log = [entry_decoder(t.game).decode(row.entry) for row in rows]
        log += [logged.entry for logged in t.logged[:] if logged.entry.n >= len(log)]
        for match, entry in replay_steps(t.game, t.pack, t.table.setup, log):  # noqa: B007
            if entry.hash != log[n].hash:
                raise BeyondRepair(n)
            n += 1
        return match

    try:
        return await asyncio.to_thread(replay)
    except Exception as error:
        raise BeyondRepair(n) from error
