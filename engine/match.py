"""One game under way: its state, its dice and the hash chain of its log."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, reduce
from hashlib import sha256
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from engine.dice import Dice, commitment, mix
from engine.game import AnyGame, Event, Outcome, RoundBegan, Transfer, round_of
from engine.notation import Action, MalformedAction, Notation, write

T = TypeVar("T")

LONGEST_LOG = 50_000
"""Entries. The host ends a game that reaches it."""

encode = msgspec.json.Encoder().encode


class Via(StrEnum):
    """How an action came to be played."""

    PLAYER = "player"
    ORDERS = "orders"
    COMPUTER = "computer"
    STAND_IN = "stand-in"
    MINISTER = "minister"
    HOST = "host"


class Begin(Action, frozen=True):
    """The first entry of every log: the set-up."""


class TableNote(Action, frozen=True, tag="note"):
    """Something done to the table that leaves the game as it is, such as a pause."""

    what: str
    seats: tuple[int, ...] = ()
    amount: int = 0


Note = TableNote
"""Its name in the first release, which scripts may use."""


class Undo(Action, frozen=True):
    """Go back to just after entry `to`."""

    to: int


class Rewind(Action, frozen=True):
    """Go back to just after entry `to`, with new dice and the unseen cards reshuffled."""

    to: int
    key: str


class Rekey(Action, frozen=True):
    """Mix 32 secret bytes, in hex, into the dice, and reshuffle the unseen cards."""

    key: str

    @property
    def commitment(self) -> str:
        """The hash that stands for the key until the game is over."""
        return commitment(bytes.fromhex(self.key))


class Verdict(Action, frozen=True):
    """The Minister's word on who won. With no winners, the game has no result."""

    winners: tuple[int, ...]


TABLE_ACTIONS = Notation(Begin, TableNote, Undo, Rewind, Rekey, Verdict)


class Setup(Struct, frozen=True):
    """All that decides a game besides its pack and its actions."""

    game: str
    rules_version: int
    seats: int
    options: dict[str, Any]
    seed: str
    entropy: tuple[str, ...]


class Entry(Struct, Generic[T], omit_defaults=True):
    """One line of the log. It names seats, never people."""

    n: int
    round: int
    turn: int
    seat: int | None
    via: Via
    action: str
    events: list[T]
    rolls: tuple[int, ...] = ()
    reason: str = ""
    hash: str = ""


class _Snapshot(Struct, Generic[T], omit_defaults=True):
    state: T
    key: bytes
    draws: int
    length: int
    hash: str
    verdict: tuple[int, ...] | None
    rekeys: tuple[tuple[int, str], ...] = ()
    """The entry number and key of every re-key so far."""


class Match:
    """Applies actions to a game, and gives back the log entry for each."""

    def __init__(self, game: AnyGame, pack: Any, saved: _Snapshot[Any]) -> None:
        self.game = game
        self.pack = pack
        self.state = saved.state
        self.dice = Dice(saved.key, saved.draws)
        self.length = saved.length
        self.hash = saved.hash
        self.verdict = saved.verdict
        self._rekeys = saved.rekeys
        self._past: dict[int, bytes] = {}
        self._keeps_past = False

    @classmethod
    def begin(cls, game: AnyGame, pack: Any, setup: Setup) -> tuple["Match", Entry[Event]]:
        seed = bytes.fromhex(setup.seed)
        dice = Dice(mix(seed, setup.entropy))
        options = msgspec.convert(setup.options, game.options_type)
        state, events = game.setup(pack, options, setup.seats, setup.rules_version, dice)
        terms = msgspec.structs.replace(setup, seed=commitment(seed))
        origin = sha256(msgspec.json.encode([terms, pack], order="sorted")).hexdigest()
        match = cls(game, pack, _Snapshot(state, dice.key, dice.draws, 0, origin, None))
        first = Entry(0, 0, 0, None, Via.HOST, write(Begin()), events, tuple(dice.rolls))
        return match, match._chain(first)

    @classmethod
    def load(cls, game: AnyGame, pack: Any, snapshot: bytes) -> "Match":
        return cls(game, pack, _snapshot_decoder(game).decode(snapshot))

    def save(self) -> bytes:
        dice = self.dice
        return encode(
            _Snapshot(
                self.state, dice.key, dice.draws, self.length, self.hash, self.verdict, self._rekeys
            )
        )

    def recall(self, n: int, snapshot: bytes) -> None:
        """Allow going back to entry n, given what `save` returned just after that entry."""
        if Match.load(self.game, self.pack, snapshot).length != n + 1 or n >= self.length:
            raise MalformedAction(f"that snapshot is not of entry {n}")
        self._past[n] = snapshot

    @property
    def due(self) -> Sequence[int]:
        return self.game.due(self.state)

    @property
    def turn(self) -> int:
        return self.game.turn(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.pack, self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The Minister's verdict if there is one, or else the seats in first place."""
        if self.verdict is not None:
            return self.verdict
        outcome = self.outcome
        return tuple(s for s, place in enumerate(outcome.places) if place == 1) if outcome else ()

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.pack, self.state, seat)

    def play(self, seat: int | None, action: Action, via: Via, reason: str = "") -> Entry[Event]:
        """Apply an action. Undo and Rewind need a match that came from `replay`, or `recall`."""
        game = self.game
        entry: Entry[Event] = Entry(
            self.length, round_of(game, self.state, seat), self.turn, seat, via, write(action), []
        )
        self.dice.rolls.clear()
        match action:
            case TableNote():
                pass
            case Verdict(winners):
                self.verdict = winners
            case Undo(to):
                self._go_back(to)
            case Rewind(to, key):
                self._go_back(to)
                self._change_dice(key)
            case Rekey(key) if re.fullmatch("[0-9a-f]{64}", key):
                self._rekeys += ((entry.n, key),)
                self._change_dice(key)
            case _ if action in (game.rulings if seat is None else game.moves):
                entry.events = game.apply(self.pack, self.state, seat, action, self.dice)
            case _:
                raise MalformedAction(entry.action)
        entry.rolls = tuple(self.dice.rolls)
        entry.reason = reason
        return self._chain(entry)

    def _go_back(self, to: int) -> None:
        if to not in self._past:
            raise MalformedAction(f"no entry {to} to go back to")
        earlier = Match.load(self.game, self.pack, self._past[to])
        self.state, self.dice = earlier.state, earlier.dice
        for n, key in self._rekeys:
            if n > to:  # the dice from before it may be known to everybody
                self._change_dice(key)

    def _change_dice(self, key: str) -> None:
        self.dice = Dice(mix(self.dice.key, [key]))
        self.game.reshuffle(self.state, self.dice)

    def _chain(self, entry: Entry[Event]) -> Entry[Event]:
        self.hash = entry.hash = sha256(self.hash.encode() + encode(entry)).hexdigest()
        self.length += 1
        if self._keeps_past:
            self._past[entry.n] = self.save()
        return entry


def read_action(game: AnyGame, entry: Entry[Any]) -> Action:
    try:
        return TABLE_ACTIONS.read(entry.action)
    except MalformedAction:
        return (game.rulings if entry.seat is None else game.moves).read(entry.action)


def replay_steps(
    game: AnyGame, pack: Any, setup: Setup, log: Iterable[Entry[Any]]
) -> Iterator[tuple[Match, Entry[Event]]]:
    """Play a log again from its set-up, yielding each entry as the rules produce it."""
    match, first = Match.begin(game, pack, setup)
    match._past, match._keeps_past = {0: match.save()}, True
    entries = iter(log)
    next(entries, None)
    yield match, first
    for entry in entries:
        yield match, match.play(entry.seat, read_action(game, entry), entry.via, entry.reason)


def replay(game: AnyGame, pack: Any, setup: Setup, log: Iterable[Entry[Any]]) -> Match:
    *_, (match, _) = replay_steps(game, pack, setup, log)
    return match


def rekeys(log: Iterable[Entry[Any]]) -> dict[int, Rekey]:
    """Return each re-key by the number of its entry. Going back takes none of them back."""
    actions = ((e.n, TABLE_ACTIONS.read(e.action)) for e in log if e.action.startswith("rekey "))
    return {n: action for n, action in actions if isinstance(action, Rekey)}


def undone(log: Iterable[Entry[Any]]) -> set[int]:
    """Return the numbers of the entries that an undo or a rewind took back."""
    gone: set[int] = set()
    for entry in log:
        if entry.action.startswith(("undo ", "rewind ")):
            gone.update(range(int(entry.action.split()[1]) + 1, entry.n))
    return gone


@cache
def entry_decoder(game: AnyGame) -> msgspec.json.Decoder[Entry[Event]]:
    events = reduce(or_, game.events, Transfer | RoundBegan)
    return msgspec.json.Decoder(Entry[events])  # type: ignore[valid-type]


@cache
def _snapshot_decoder(game: AnyGame) -> msgspec.json.Decoder[_Snapshot[Any]]:
    return msgspec.json.Decoder(_Snapshot[game.state_type])  # type: ignore[name-defined]
