"""What the desk showed, as a number that its controls carry, so that a late one can be refused."""

from zlib import crc32

from bot.host.minister.powers.power import Power
from bot.host.tables.loaded_table import LoadedTable
from render.host.minister import powers as words
from render.verbs import Kind, Refused

HALF = 0xFFFF


def _digest(*facts: object) -> int:
    return crc32(repr(facts).encode()) & HALF or 1


def stamp_of(t: LoadedTable) -> int:
    """Return who sits where in the upper half, and in the lower the moment of the game."""
    table = t.table
    seats = _digest([len(seat.earlier) for seat in table.seats])
    turn, disputes = t.match.turn if t.started else None, [seat.disputes for seat in table.seats]
    paused = [*map(str, table.pauses), table.paused.since] if table.pauses else []
    return seats << 16 | _digest(
        turn, table.restored, len(table.ministry.rewinds), paused, sum(disputes)
    )


def require_unchanged(t: LoadedTable, power: Power, stamp: int) -> None:
    """A typed command has no stamp, and means the table as it is."""
    changed = stamp and stamp ^ stamp_of(t)
    names_a_seat = any(param.kind is Kind.SEAT for param in power.params)
    if (power.timely and changed & HALF) or (names_a_seat and changed >> 16):
        raise Refused(words.MOVED_ON)
