"""The log, told in plain sentences."""

from collections.abc import Container, Iterable
from typing import Any

from msgspec import Struct

from engine.game import Close, Event
from engine.match import TABLE_ACTIONS, Entry, Note, Rewind, Undo, Verdict, Via
from engine.notation import MalformedAction, write
from render.presenter import AnyPresenter
from render.text import Names, duration, plain, run_on

SOMEBODY = "A former player"
NOTES = {
    "nudge": "{who} nudged {seats}.",
    "extend": "{who} gave {seats} {time} more.",
    "play-turn": "{who} had the host play for {seats}.",
    "pause": "{who} paused the game.",
    "resume": "{who} resumed the game.",
    "invite": "{who} offered the seat of {seats} to somebody else.",
    "replace": "{who} gave a seat to {seats}.",
    "office": "{who} changed the Minister.",
    "move": "{who} moved the table.",
    "commend": "{who} commended {seats}.",
    "reprimand": "{who} reprimanded {seats}.",
    "inspect": "{who} looked at the hand of {seats}.",
    "rebuild": "{who} rebuilt the table from its log.",
    "answer": "{who} answered the dispute.",
    "dispute": "{who} called the Minister about entry {number}.",
    "dispute-lapsed": "Nobody answered the dispute in time, so play goes on.",
    "missed": "{seats} ran out of time, so the host played the turn.",
    "autopilot": "{seats} went on autopilot.",
    "back": "{seats} took the controls again.",
    "left": "{who} left, and {seats} took the seat.",
}
_CLOSE = write(Close())


class Logged(Struct, frozen=True):
    entry: Entry[Event]
    at: float
    by: str | None


class Line(Struct):
    """The sentences of one turn, or of one use of a power."""

    n: int
    round: int
    text: str


class Story(Struct, frozen=True):
    presenter: AnyPresenter
    pack: Any
    names: Names

    def tell(self, logged: Logged, listener: int | None) -> str:
        """Tell one entry as a seat, or with None the public, may hear it."""
        entry = logged.entry
        narrate, pack, names = self.presenter.narrate, self.pack, self.names
        told = [narrate(pack, e, names) for e in entry.events if e.audience in (None, listener)]
        if entry.seat is not None:
            line = ""
            for sentence in filter(None, told):
                line = run_on(line, sentence, names[entry.seat])
            return line
        why = f"Reason: “{plain(entry.reason)}”" if entry.reason else ""
        return " ".join(filter(None, [self._table_deed(logged), *told, why]))

    def _table_deed(self, logged: Logged) -> str:
        entry = logged.entry
        who = plain(logged.by or SOMEBODY)
        if entry.via is Via.MINISTER:
            who = f"**{who}, for the Ministry,**"
        try:
            action = TABLE_ACTIONS.read(entry.action)
        except MalformedAction:
            if entry.via is not Via.MINISTER:
                return ""
            return f"{who} ended the game." if entry.action == _CLOSE else f"{who} made a ruling."
        match action:
            case Note(what, seats, amount):
                return NOTES[what].format(
                    who=who, seats=self.names.of(seats), time=duration(amount), number=amount
                )
            case Undo():
                return f"{who} took back a move."
            case Rewind(to):
                return f"{who} rewound the game to entry {to}, with new dice and a fresh shuffle."
            case Verdict(winners):
                result = f"for {self.names.of(winners)}" if winners else "that there is no result"
                return f"{who} ruled {result}."
        return ""

    def lines(
        self, log: Iterable[Logged], listener: int | None, undone: Container[int] = ()
    ) -> list[Line]:
        lines: list[Line] = []
        last = None
        for logged in log:
            entry = logged.entry
            if not (text := self.tell(logged, listener)):
                continue
            struck = entry.n in undone and bool(entry.events)
            by_orders = entry.via is Via.ORDERS and entry.seat == listener
            kind = None if entry.seat is None else (entry.turn, struck, by_orders)
            if entry.seat is not None and kind == last:
                lines[-1].text = run_on(lines[-1].text, text, self.names[entry.seat])
            else:
                lead = "(Undone) " * struck + "*By your orders:* " * by_orders
                lines.append(Line(entry.n, entry.round, lead + text))
            last = kind
        return lines
