"""One game under way: its state, its dice and the hash chain of its log."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache, reduce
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
        self._rekeys = list(saved.rekeys)
        self._past: dict[int, tuple[bytes, int]] = {}
        """What going back to an entry starts from, and how many of the re-keys it has had."""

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
        return self._snapshot(tuple(self._rekeys))

    def _snapshot(self, rekeys: tuple[tuple[int, str], ...] = ()) -> bytes:
        dice = self.dice
        return encode(
            _Snapshot(
                self.state, dice.key, dice.draws, self.length, self.hash, self.verdict, rekeys
            )
        )

    def _keep(self, n: int) -> None:
        self._past[n] = self._snapshot(), len(self._rekeys)

    def recall(self, n: int, snapshot: bytes) -> None:
        """Allow going back to entry n, given what `save` returned just after that entry."""
        earlier = Match.load(self.game, self.pack, snapshot)
        if earlier.length != n + 1 or n >= self.length:
            raise MalformedAction(f"that snapshot is not of entry {n}")
        self._past[n] = snapshot, len(earlier._rekeys)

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
        """Apply an action. Undo and Rewind need `recall`, or a replay that kept their entry."""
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
                self._rekeys.append((entry.n, key))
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
        snapshot, had = self._past[to]
        earlier = Match.load(self.game, self.pack, snapshot)
        self.state, self.dice = earlier.state, earlier.dice
        if missed := self._rekeys[had:]:
            for _, key in missed:  # the dice from before it may be known to everybody
                self._change_dice(key)
            self._keep(to)  # so that going back there again costs none of this

    def _change_dice(self, key: str) -> None:
        self.dice = Dice(mix(self.dice.key, [key]))
        self.game.reshuffle(self.state, self.dice)

    def _chain(self, entry: Entry[Event]) -> Entry[Event]:
        self.hash = entry.hash = sha256(self.hash.encode() + encode(entry)).hexdigest()
        self.length += 1
        return entry


def table_action(entry: Entry[Any]) -> Action | None:
    """Return what was done to the table, or None for a game's own move or ruling."""
    return _read_table_action(entry.action)


@lru_cache(maxsize=1024)  # most of a log is the same few moves, and an error is slow to raise
def _read_table_action(text: str) -> Action | None:
    try:
        return TABLE_ACTIONS.read(text)
    except MalformedAction:
        return None


def read_action(game: AnyGame, entry: Entry[Any]) -> Action:
    notation = game.rulings if entry.seat is None else game.moves
    return table_action(entry) or notation.read(entry.action)


def ways_back(log: Iterable[Entry[Any]]) -> dict[int, int]:
    """Return the entry that each undo or rewind goes back to, by its own number."""
    return {e.n: back.to for e in log if isinstance(back := table_action(e), Undo | Rewind)}


def last_returns(log: Iterable[Entry[Any]]) -> dict[int, int]:
    """Return, for each entry that is gone back to, the last entry that does so."""
    return {to: n for n, to in ways_back(log).items() if to < n}


def replay_steps(
    game: AnyGame, pack: Any, setup: Setup, log: Sequence[Entry[Any]], keep: int | None = None
) -> Iterator[tuple[Match, Entry[Event]]]:
    """Play a log again from its set-up, yielding each entry as the rules produce it.

    Afterwards the match can go back to entry `keep`, and to no other.
    """
    needed = last_returns(log)
    spent = {n: to for to, n in needed.items() if to != keep}
    match, entry = Match.begin(game, pack, setup)
    for n, stated in enumerate(log):
        if n:
            entry = match.play(stated.seat, read_action(game, stated), stated.via, stated.reason)
        if n in needed or n == keep:
            match._keep(n)
        if n in spent:
            del match._past[spent[n]]
        yield match, entry


def rekeys(log: Iterable[Entry[Any]]) -> dict[int, Rekey]:
    """Return each re-key by the number of its entry. Going back takes none of them back."""
    return {e.n: rekey for e in log if isinstance(rekey := table_action(e), Rekey)}


def undone(log: Iterable[Entry[Any]]) -> set[int]:
    """Return the numbers of the entries that an undo or a rewind took back."""
    gone: set[int] = set()
    reached = 0
    for to, n in sorted((to, n) for n, to in ways_back(log).items()):
        gone.update(range(max(to + 1, reached), n))  # each once, however the ranges overlap
        reached = max(reached, n)
    return gone


@cache
def entry_decoder(game: AnyGame) -> msgspec.json.Decoder[Entry[Event]]:
    events = reduce(or_, game.events, Transfer | RoundBegan)
    return msgspec.json.Decoder(Entry[events])  # type: ignore[valid-type]


@cache
def _snapshot_decoder(game: AnyGame) -> msgspec.json.Decoder[_Snapshot[Any]]:
    return msgspec.json.Decoder(_Snapshot[game.state_type])  # type: ignore[name-defined]
