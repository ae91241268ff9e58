"""The log as the whole table has heard it.

A secret could be guessed from an action, a hash, a gap in the numbers, who acted by orders, or
which events came of one action. So each public event is an entry of its own, numbered afresh.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from engine.game import Event
from engine.match import Entry, Rekey, Rewind, TableNote, Undo, Via, table_action
from engine.notation import write
from engine.notes import Noted


class Numbering:
    """The public number of each entry. A secret one has that of the next public one."""

    def __init__(self) -> None:
        self._firsts = [0]

    @property
    def total(self) -> int:
        return self._firsts[-1]

    def of(self, n: int) -> int:
        return self._firsts[n]

    def entry(self, number: int) -> int:
        """Return the entry that holds a public number."""
        return bisect_right(self._firsts, number) - 1

    def first_from(self, number: int) -> int:
        """Return the first entry, secret or not, that was made once so much had been heard."""
        return bisect_left(self._firsts, number)

    def add(self, entry: Entry[Event]) -> list[tuple[str, list[Event]]]:
        """Number the next entry, and return the action and events of each public part of it."""
        parts = [("", [event]) for event in entry.events if event.audience is None]
        if entry.seat is None and not parts:
            parts = [(action, []) for action in self._deed(entry)]
        self._firsts.append(self.total + len(parts))
        return parts

    def _deed(self, entry: Entry[Event]) -> list[str]:
        match table_action(entry):
            case Undo(to) if entry.via is not Via.PLAYER or self.of(to + 1) == self.total:
                return []
            case Undo(to) | Rewind(to) as back:
                return [write(replace(back, to=self.of(to + 1) - 1))]
            case Rekey() as rekey:
                return [write(Rekey(rekey.commitment))]
            case TableNote(what, _, n) as note if what == Noted.DISPUTE:
                return [write(replace(note, amount=self.of(n)))]
        return ["" if entry.events else entry.action]


def public_log(log: Iterable[Entry[Event]]) -> list[Entry[Event]]:
    numbering, public = Numbering(), list[Entry[Event]]()
    for entry in log:
        reason = entry.reason if entry.seat is None else ""
        for action, events in numbering.add(entry):
            n = len(public)
            public.append(
                Entry(n, entry.round, entry.turn, None, Via.HOST, action, events, (), reason)
            )
    return public
