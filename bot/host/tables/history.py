"""Reading a table's log, never more of it at once than other tables can wait for."""

import asyncio
import logging
from collections.abc import AsyncIterator
from itertools import takewhile

from msgspec.structs import replace

from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import TurnStart
from engine.game import Event, Remove
from engine.match import (
    Entry,
    Match,
    Rewind,
    TableNote,
    Undo,
    entry_decoder,
    read_action,
    replay_steps,
    undone,
)
from engine.public_log import Numbering
from render.host.tables.story import Logged

ENTRIES_AT_ONCE = 300
TURN_ENTRIES = 50
"""More than one seat's turn takes."""


log = logging.getLogger(__name__)


class BeyondRepair(Exception):
    """The log does not lead to a game."""


def _logged(t: LoadedTable, stored: bytes, at: float = 0, by: str | None = None) -> Logged:
    entry = entry_decoder(t.game).decode(stored)
    return Logged(entry, at, by, read_action(t.game, entry) if entry.seat is None else None)


async def read(t: LoadedTable, start: int, stop: int | None = None) -> list[Logged]:
    """Return a stretch of the log, entries that are not saved yet included."""
    start, stop = max(start, 0), t.match.length if stop is None else min(stop, t.match.length)
    saved = min(t.logged[0].entry.n, stop) if t.logged else stop
    rows = await t.store.log(t.table.id, start, saved) if start < saved else []
    earlier = [_logged(t, row.entry, row.at, row.by_name) for row in rows]
    return earlier + [logged for logged in t.logged if start <= logged.entry.n < stop]


async def scan(t: LoadedTable, start: int = 0, stop: int | None = None) -> AsyncIterator[Logged]:
    stop = t.match.length if stop is None else stop
    for first in range(start, stop, ENTRIES_AT_ONCE):
        for logged in await read(t, first, min(first + ENTRIES_AT_ONCE, stop)):
            yield logged


async def numbering(t: LoadedTable) -> Numbering:
    """Return the numbers that people know entries by. The log's own would count secret moves."""
    numbers = Numbering()
    async for logged in scan(t):
        numbers.add(logged.entry)
    return numbers


async def page(
    t: LoadedTable, numbers: Numbering, wanted: int, size: int
) -> tuple[int, int, list[Logged]]:
    """Return a page's number, how many there are, and its entries. Page 0 is the latest.

    The last page also takes the remainder, so that it is never nearly empty.
    """
    pages = max(1, numbers.total // size)
    wanted = min(wanted, pages) if wanted > 0 else pages
    stop = numbers.first_from(wanted * size) if wanted < pages else None
    return wanted, pages, await read(t, numbers.first_from((wanted - 1) * size), stop)


async def unread(t: LoadedTable, seat: int, start: int) -> list[Logged]:
    """Return what a seat may hear from an entry on, but for what was undone, each event once."""
    entries = [logged async for logged in scan(t, start)]
    if entries and t.overlap and (entries[0].entry.turn != t.match.turn or not t.match.due):
        entries[:0] = await _earlier_in_turn(t, entries[0].entry)
    gone, found = undone(logged.entry for logged in entries), []
    foretold: list[Event] = []
    turn = None
    for logged in entries:
        entry, events = logged.entry, []
        if entry.turn != turn:
            turn, foretold = entry.turn, []
        for event in entry.events if entry.n not in gone else ():
            if event.audience == seat:
                events.append(event.foretells or event)
                foretold += filter(None, [event.foretells])
            elif event in foretold:
                foretold.remove(event)
            elif event.audience is None:
                events.append(event)
        if entry.n >= start and (events or not entry.events):
            found.append(replace(logged, entry=replace(entry, events=events)))
    return found


async def _earlier_in_turn(t: LoadedTable, entry: Entry[Event]) -> list[Logged]:
    earlier: list[Logged] = []
    while (stop := entry.n - len(earlier)) > 0:
        stretch = await read(t, stop - TURN_ENTRIES, stop)
        same = [*takewhile(lambda each: each.entry.turn == entry.turn, reversed(stretch))]
        earlier[:0] = reversed(same)
        if len(same) < TURN_ENTRIES:
            break
    return earlier


async def _seatless(t: LoadedTable) -> list[Logged]:
    found = {n: _logged(t, entry) for n, entry in await t.store.log_marks(t.table.id)}
    return [*(found | {each.entry.n: each for each in t.logged if each.deed}).values()]


async def notes(t: LoadedTable) -> list[tuple[int, TableNote]]:
    """Return each note in the log, with the number of its entry."""
    return [(e.entry.n, e.deed) for e in await _seatless(t) if isinstance(e.deed, TableNote)]


async def undone_entries(t: LoadedTable) -> set[int]:
    return undone(each.entry for each in await _seatless(t))


async def removed_seats(t: LoadedTable) -> set[int]:
    deeds = await _seatless(t)
    gone = undone(each.entry for each in deeds)
    return {e.deed.seat for e in deeds if isinstance(e.deed, Remove) and e.entry.n not in gone}


async def turn_starts(t: LoadedTable) -> list[TurnStart]:
    """Return each turn or shift in which something may have happened, the latest first."""
    gone, overlap = await undone_entries(t), t.overlap
    firsts: dict[int, tuple[int, int]] = {}
    # Only numbers are kept, since thousands of entries would set off a long garbage collection.
    player: dict[int, int | None] = {}

    def add_player(turn: int, seat: int) -> None:
        player[turn] = seat if player.get(turn, seat) == seat and not overlap else None

    for seat in t.match.due:
        add_player(t.match.turn, seat)
    async for logged in scan(t, 1):
        entry = logged.entry
        happened = entry.seat is not None or entry.events
        going_back = isinstance(logged.deed, Undo | Rewind)
        if entry.n not in gone and (happened or (overlap and not going_back)):
            firsts.setdefault(entry.turn, (entry.n, entry.round))
            if entry.seat is not None and entry.events:
                add_player(entry.turn, entry.seat)
    if overlap:  # listed from its opening, or the list would show that a secret flight has begun
        firsts.setdefault(t.match.turn, (t.match.length, t.round_of(None)))
    starts = (TurnStart(n, number, player.get(turn)) for turn, (n, number) in firsts.items())
    return sorted(starts, key=lambda start: -start.entry)


async def replayed(t: LoadedTable, keep: int | None = None) -> Match:
    """Play a table's log again, checking each hash. It can then go back to entry `keep`."""
    rows, n = await t.store.log(t.table.id), 0

    def replay() -> Match:
        nonlocal n
        entries = [entry_decoder(t.game).decode(row.entry) for row in rows]
        entries += [logged.entry for logged in t.logged[:] if logged.entry.n >= len(entries)]
        steps = replay_steps(t.game, t.pack, t.table.setup, entries, keep)
        for match, entry in steps:  # noqa: B007
            if entry.hash != entries[n].hash:
                raise BeyondRepair
            n += 1
        return match

    try:
        return await asyncio.to_thread(replay)
    except Exception as error:
        # Only the operator learns the number, which counts secret moves.
        log.warning("Table %x: its log cannot be replayed from entry %d", t.table.id, n)
        raise BeyondRepair from error
