"""The log, told in plain sentences."""

import logging
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Close, Decree, Event, Remove
from engine.match import Entry, Rekey, Rewind, TableNote, Undo, Verdict, Via
from engine.notation import Action
from engine.notes import Noted
from engine.public_log import Numbering
from render.escaping import Names, isolated, plain
from render.host.tables.dice import posted
from render.host.tables.recap import too_many
from render.language import Phrase, tr
from render.presenter import AnyPresenter
from render.wording import duration, sentences

FORMER_PLAYER = Phrase("A former player")
NAMELESS = Phrase("Captain")

log = logging.getLogger(__name__)


_NOTES = {
    Noted.PAUSE_OVER: Phrase("The Minister's pause is over."),
    Noted.INVITE: Phrase("{who} offered the seat of {players} to somebody else."),
    Noted.REPLACE: Phrase("{who} gave a seat to {players}."),
    Noted.DISPUTE: Phrase("{who} called the Minister."),
    Noted.DISPUTE_LAPSED: Phrase("Nobody answered the dispute in time, so it has lapsed."),
    Noted.MISSED: Phrase("{players} ran out of time, so the host played the turn."),
    Noted.AUTOPILOT: Phrase("{players} went on autopilot."),
    Noted.BACK: Phrase("{players} took the controls again."),
    Noted.LEFT: Phrase("{who} left, and {players} took the seat."),
}
_PLAYED_FOR_YOU = {
    Via.ORDERS: Phrase("*Your orders have played for you.*"),
    Via.STAND_IN: Phrase("*The host has played for you.*"),
}


class Logged(Struct, frozen=True):
    entry: Entry[Event]
    at: float
    by: str | None
    deed: Action | None = None
    """What the host or the Ministry did, if it is no seat's move."""


class Line(Struct):
    """The sentences of one turn, or of one use of a power."""

    n: int
    round: int
    text: str
    secret: bool = False
    """Only its listener has heard any of it, so it has no public number."""


def turn_label(number: int, player: str | None, entry: int) -> str:
    """Name somewhere to rewind to, by its round, whose turn it is and its public number."""
    when = round_title(number)
    if player is None:
        return tr("{round} (entry {entry})", round=when, entry=entry)
    return tr("{round}: {player} (entry {entry})", round=when, player=isolated(player), entry=entry)


def round_title(number: int) -> str:
    return tr("Round {number}", number=number) if number else tr("Set-up")


def reason_given(reason: str) -> str:
    return tr("Reason: “{reason}”", reason=plain(reason)) if reason else ""


@dataclass(frozen=True)
class Story:
    presenter: AnyPresenter
    pack: Any
    names_at: Callable[[int], Names]
    """Who held each seat when an entry was made."""
    rewinds: Mapping[int, tuple[int, int | None]]
    """By its entry: the round that each rewind led to, and whose turn, if one seat's."""
    deeds: Mapping[str, Phrase]
    """How each of the Minister's powers is told, by its note."""
    open_turn: int | None = None
    """The turn whose secrets have yet to be made public, unless the game is over."""
    numbers: Numbering | None = None

    def narrate(self, event: Event, names: Names) -> str:
        try:
            return self.presenter.narrate(self.pack, event, names)
        except Exception:  # one slip must not hide the rest of the log, or the panel under it
            log.exception("%s could not be put into words", type(event).__name__)
            return tr("(Something happened here that I cannot put into words.)")

    def tell(self, logged: Logged, listener: int | None) -> list[str]:
        """Tell one entry, in a line or more, as a seat or with None the public may hear it."""
        entry, names = logged.entry, self.names_at(logged.entry.n)
        told = [""] if entry.seat is not None else [self._table_deed(logged, names)]
        for event in (e for e in entry.events if e.audience in (None, listener)):
            if event.foretells and entry.turn != self.open_turn:
                continue  # it stands further on, as everybody heard it
            if event.opens_line:
                told.append("")
            told[-1] = sentences(told[-1], self.narrate(event, names))
        if isinstance(logged.deed, Decree):
            line = f"“{plain(entry.reason)}”" if entry.reason else ""
            told[-1] = sentences(told[-1], line)
        elif entry.seat is None:
            told[0] = sentences(told[0], reason_given(entry.reason))
        return told

    def _table_deed(self, logged: Logged, names: Names) -> str:
        entry = logged.entry
        who = plain(logged.by) if logged.by else FORMER_PLAYER()
        if entry.via is Via.MINISTER:
            who = tr("**{name}, for the Ministry,**", name=who)
        match logged.deed:
            case TableNote(what, seats, amount):
                players, before = names.of(seats), self.names_at(entry.n - 1).of(seats)
                if what == Noted.REPLACE and before != players:
                    return tr("{who} gave {old}'s seat to {new}.", who=who, old=before, new=players)
                if what == Noted.DISPUTE and self.numbers:
                    number = self.numbers.of(amount)
                    return tr(
                        "{who} called the Minister about entry {number}.", who=who, number=number
                    )
                phrase = self.deeds.get(what) or _NOTES[Noted(what)]
                return phrase(who=who, players=players, time=duration(amount))
            case Undo() if entry.via is Via.PLAYER:  # the host takes back a secret move
                return tr("{who} took back a move.", who=who)
            case Rewind():
                rewound = _rewound(who, self.rewinds.get(entry.n), names)
                return sentences(rewound, tr("It goes on with new dice and a fresh shuffle."))
            case Rekey() as action:
                return tr(
                    "The dice have a new secret key, to be revealed at the end. "
                    "Its hash begins `{hash}`.",
                    hash=posted(action.commitment),
                )
            case Verdict(winners) if winners:
                return tr("{who} ruled for {players}.", who=who, players=names.of(winners))
            case Verdict():
                return tr("{who} ruled that there is no result.", who=who)
            case Decree():
                return tr("{who} issued a decree.", who=who)
            case Close() if entry.via is Via.MINISTER:
                return tr("{who} ended the game.", who=who)
            case _ if entry.via is Via.MINISTER:
                return tr("{who} made a ruling.", who=who)
        return ""

    def lines(
        self, history: Iterable[Logged], listener: int | None, undone: Container[int] = ()
    ) -> list[Line]:
        lines: list[Line] = []
        last = None
        for logged in history:
            entry = logged.entry
            first, *rest = self.tell(logged, listener)
            struck = entry.n in undone and bool(entry.events)
            by_orders = entry.via is Via.ORDERS and entry.seat == listener
            kind = (entry.turn, entry.round, entry.seat, struck, by_orders)
            secret = entry.seat is not None and all(e.audience is not None for e in entry.events)
            if first and entry.seat is not None and kind == last:
                lines[-1].text = sentences(lines[-1].text, first)
                if lines[-1].secret:
                    lines[-1].n, lines[-1].secret = entry.n, secret
            elif first:
                text = tr("*By your orders:* {deeds}", deeds=first) if by_orders else first
                lines.append(Line(entry.n, entry.round, _struck(text) if struck else text, secret))
                last = kind
            for text in filter(None, rest):
                lines.append(Line(entry.n, entry.round, _struck(text) if struck else text, secret))
                last = None
        return lines

    def recap(self, unread: Sequence[Logged], seat: int) -> list[str]:
        """Tell a seat what it has missed, in order. A panel that must cut it ends on the losses."""
        told: list[str] = []
        moves: list[Logged] = []
        via = Via.PLAYER
        for logged in unread:
            entry, said, played = logged.entry, [], logged
            if entry.seat is None and entry.n and not _is_missed_by(logged, seat):
                ruling, played = _apart_from_its_moves(logged)
                said = [line.text for line in self.lines([ruling], seat)]
            elif entry.seat == seat and entry.via is not via:
                via = entry.via
                said = [_PLAYED_FOR_YOU[via]()] if via in _PLAYED_FOR_YOU else []
            if said:
                told += [*self._headlines(moves, seat), *said]
                moves = []
            if played.entry.events and entry.n:
                moves.append(played)
        told += self._headlines(moves, seat)
        events = [event for logged in unread for event in logged.entry.events]
        losses = self.presenter.losses(events, seat) if too_many(told) else ""
        return [*told, losses] if losses else told

    def _headlines(self, moves: Sequence[Logged], seat: int) -> list[str]:
        if not (events := [event for logged in moves for event in logged.entry.events]):
            return []
        try:
            names = self.names_at(moves[-1].entry.n)
            return list(self.presenter.recap(self.pack, events, names, seat))
        except Exception:  # the panel under it must still be shown
            log.exception("A recap could not be put into words")
            return []

    def digest(self, moves: Sequence[Logged], new_leader: int | None) -> list[str]:
        if not moves:
            return []
        names = self.names_at(moves[-1].entry.n)
        return list(self.presenter.digest(self.pack, _public(moves), names, new_leader))

    def of_a_shift(self, moves: Sequence[Logged], new_leader: int | None, view: Any) -> list[str]:
        if not moves:
            return []
        names = self.names_at(moves[-1].entry.n)
        return list(self.presenter.story(view, _public(moves), names, new_leader))


def _public(moves: Sequence[Logged]) -> list[Event]:
    return [e for logged in moves for e in logged.entry.events if e.audience is None]


def _apart_from_its_moves(logged: Logged) -> tuple[Logged, Logged]:
    """Split a ruling from the secret moves that it made public, by ending their turn."""
    events = logged.entry.events
    openers = (n for n, event in enumerate(events) if event.opens_line)
    cut = next(openers, len(events)) if isinstance(logged.deed, Close | Remove) else len(events)
    return (
        replace(logged, entry=replace(logged.entry, events=events[:cut])),
        replace(logged, entry=replace(logged.entry, events=events[cut:])),
    )


def _is_missed_by(logged: Logged, seat: int) -> bool:
    """A seat's own missed deadline, and the autopilot after it, have their place on its panel."""
    return logged.deed in (
        TableNote(Noted.MISSED.value, (seat,)),
        TableNote(Noted.AUTOPILOT.value, (seat,)),
    )


def _struck(deeds: str) -> str:
    return tr("(Undone) {deeds}", deeds=deeds)


def _rewound(who: str, start: tuple[int, int | None] | None, names: Names) -> str:
    if start is None:
        return tr("{who} rewound the game.", who=who)
    n, seat = start
    if not n:
        return tr("{who} rewound the game to its set-up.", who=who)
    if seat is None:
        return tr("{who} rewound the game to the start of round {n}.", who=who, n=n)
    player = names[seat]
    return tr(
        "{who} rewound the game to {player}'s turn in round {n}.", who=who, player=player, n=n
    )
