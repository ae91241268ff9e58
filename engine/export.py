"""A game as a file that anyone can check."""

import json
from bisect import bisect
from collections.abc import Mapping, Sequence
from reprlib import repr as brief
from typing import Any

import msgspec
from msgspec import Struct

from engine.dice import commitment
from engine.game import AnyGame, Event, IllegalAction, Outcome
from engine.match import (
    Entry,
    Match,
    Rewind,
    Setup,
    encode,
    last_returns,
    rekeys,
    replay_steps,
    table_action,
)
from engine.notation import MalformedAction
from engine.public_log import public_log

FORMAT = "starhost-game"
VERSION = 1
LARGEST_EXPORT = 64 * 1024 * 1024
MOST_PUNCTUATION = 4_000_000
"""Each bracket, comma or colon becomes an object in memory, far larger than its one byte."""
LONGEST_ACTION = 10_000
MOST_RESHUFFLES = 20_000
MOST_SNAPSHOTS = 2_000
"""Entries that a replay must keep at one time, because the log will go back to them."""
WORKING_MEMORY = 64 * 1024 * 1024
BYTES_A_VALUE = 120
BYTES_A_BYTE = 5
ENTRIES_AT_ONCE = 200


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: Outcome
    winners: tuple[int, ...]
    final_hash: str


class Export(Struct, forbid_unknown_fields=True):
    """Until the game is over, `seed` and `result` are null and the log holds public events only."""

    format: str
    version: int
    game: str
    rules_version: int
    players: list[str]
    options: dict[str, Any]
    commitment: str
    seed: str | None
    entropy: tuple[str, ...]
    result: Result | None
    pack: dict[str, Any]
    log: list[Entry[Any]]


class Unverified(Exception):
    """A file that cannot be verified, or that was altered. The message says where."""


def export(match: Match, setup: Setup, players: Sequence[str], log: list[Entry[Event]]) -> bytes:
    outcome = match.outcome
    record = Export(
        format=FORMAT,
        version=VERSION,
        game=setup.game,
        rules_version=setup.rules_version,
        players=list(players),
        options=setup.options,
        commitment=commitment(bytes.fromhex(setup.seed)),
        seed=setup.seed if outcome else None,
        entropy=setup.entropy,
        result=Result(outcome, match.winners, match.hash) if outcome else None,
        pack=msgspec.to_builtins(match.pack),
        log=[],
    )
    return _with_log(_indented(record), log if outcome else public_log(log))


def _indented(value: object) -> bytes:
    return msgspec.json.format(encode(value), indent=1)


def _with_log(record: bytes, log: list[Entry[Event]]) -> bytes:
    """Fill in a record's empty log, part by part, since msgspec never lets another thread run."""
    if not log:
        return record
    parts = [record.removesuffix(b"[]\n}")]
    for n in range(0, len(log), ENTRIES_AT_ONCE):
        entries = _indented(log[n : n + ENTRIES_AT_ONCE])[1:-2]
        parts += [b"," if n else b"[", entries.replace(b"\n", b"\n ")]
    return b"".join([*parts, b"\n ]\n}"])


def verify(
    data: bytes, games: Mapping[str, AnyGame], longest: int | None = None
) -> tuple[Export, Result]:
    """Replay a finished export, and raise Unverified at the first difference, or MemoryError."""
    record = _read(data)
    if longest and len(record.log) > longest:
        raise Unverified(f"Its log has over {longest:,} entries, more than any game's.")
    game = games.get(record.game)
    if game is None:
        raise Unverified(f"This release has no game called {brief(record.game)}.")
    if not 0 < record.rules_version <= game.rules_version:
        raise Unverified(f"This release does not know that rules_version of {game.name}.")
    if record.seed is None or record.result is None:
        raise Unverified(
            "The file has no seed or no result. Export the game again once it is over."
        )
    try:
        if commitment(bytes.fromhex(record.seed)) != record.commitment:
            raise Unverified("The seed does not match the commitment.")
    except ValueError:
        raise Unverified("The seed is not hexadecimal.") from None
    match = _replay(game, record)
    if match.hash != record.result.final_hash:
        raise Unverified(
            f"The final hash is not that of the last entry, {match.length - 1}: "
            "it was changed, or the end of the log was."
        )
    if match.outcome is None:
        raise Unverified(f"The log stops at entry {match.length - 1}, before the game is over.")
    if (match.outcome, match.winners) != (record.result.outcome, record.result.winners):
        raise Unverified("The result is not the one that the log leads to.")
    if not set(match.winners) <= set(range(len(record.players))):
        raise Unverified("The result names a winner who had no seat.")
    return record, record.result


def _read(data: bytes) -> Export:
    if len(data) > LARGEST_EXPORT:
        raise Unverified(f"The file is over {LARGEST_EXPORT >> 20} MiB, far more than any export.")
    try:
        data = data.decode(json.detect_encoding(data)).encode()
        values = sum(map(data.count, b"[{,:"))
        if values > MOST_PUNCTUATION:
            raise Unverified("The file holds far more values than any game's export.")
        # msgspec can crash when memory runs out, so first ask for all that the check could take.
        bytes(WORKING_MEMORY + BYTES_A_VALUE * values + BYTES_A_BYTE * len(data))
        raw = msgspec.json.decode(data)
        if not isinstance(raw, dict) or raw.get("format") != FORMAT:
            raise Unverified("This is not a game exported by starhost.")
        if raw.get("version") != VERSION:
            raise Unverified(f"This release reads export version {VERSION} only.")
        record = msgspec.convert(raw, Export)
    except UnicodeError:
        raise Unverified("This is not an export: it is not UTF-8 or UTF-16 throughout.") from None
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        raise Unverified(f"This is not a readable export: {error!s:.200}.") from None
    for n, entry in enumerate(raw["log"]):
        if extra := entry.keys() - Entry.__struct_fields__:
            raise Unverified(f"Entry {n} has an unknown key, {brief(min(extra))}.")
    return record


def setup_of(record: Export) -> Setup:
    seats, seed = len(record.players), record.seed or ""
    return Setup(record.game, record.rules_version, seats, record.options, seed, record.entropy)


def _replay(game: AnyGame, record: Export) -> Match:
    seats, setup = len(record.players), setup_of(record)
    pack = _convert(record.pack, game.pack_type, "The pack")
    _convert(record.options, game.options_type, "The options")
    if seats not in game.seats(pack):
        raise Unverified(f"This game cannot have {seats} players.")
    if not record.log:
        raise Unverified("The log is empty.")
    _check_entries(record.log, seats)
    _refuse_excess(record.log)
    steps = replay_steps(game, pack, setup, record.log)
    for n, stated in enumerate(record.log):
        where = _where(n, stated)
        try:
            match, replayed = next(steps)
            difference = _difference(stated, replayed)
        except (IllegalAction, MalformedAction):
            raise Unverified(f"{where}: the rules do not allow that action here.") from None
        except MemoryError:
            raise
        except Exception:  # the rules trust their pack, and this one could be anything
            raise Unverified(f"{where}: it cannot be played with this pack and options.") from None
        if difference:
            origin = " The pack, options, entropy and number of players all decide this entry."
            raise Unverified(f"{where}: {difference}.{'' if n else origin}")
    return match


def _where(n: int, entry: Entry[Any]) -> str:
    return f"Entry {n}, {brief(entry.action)}"


def _check_entries(log: list[Entry[Any]], seats: int) -> None:
    for n, stated in enumerate(log):
        if stated.n != n:
            raise Unverified(
                f"{_where(n, stated)}, is numbered {brief(stated.n)}: "
                "an entry was added, dropped or moved."
            )
        if stated.seat is not None and stated.seat not in range(seats):
            raise Unverified(f"{_where(n, stated)}: there is no such seat.")
        if len(stated.action) > LONGEST_ACTION:
            raise Unverified(f"{_where(n, stated)}: no action is that long.")


def _refuse_excess(log: list[Entry[Any]]) -> None:
    """Refuse, before any of it is played, a log whose replay would cost more than its length."""
    keyed = list(rekeys(log))
    returns = last_returns(log)
    again = sum(bisect(keyed, n) - bisect(keyed, to) for to, n in returns.items())
    rewinds = sum(isinstance(table_action(entry), Rewind) for entry in log)
    if len(keyed) + again + rewinds > MOST_RESHUFFLES:
        raise Unverified(
            f"Its re-keys, undos and rewinds change the dice over {MOST_RESHUFFLES:,} times, "
            "far more than in any game."
        )
    ends = sorted(returns.values())
    for kept, to in enumerate(sorted(returns), 1):
        if kept - bisect(ends, to) > MOST_SNAPSHOTS:
            raise Unverified(
                f"Over {MOST_SNAPSHOTS:,} of its undos and rewinds overlap, "
                "far more than in any game."
            )


def _convert(value: object, kind: type[Any], what: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Unverified(f"{what} cannot be read: {error!s:.200}.") from None


def _difference(stated: Entry[Any], replayed: Entry[Event]) -> str | None:
    if stated.rolls != replayed.rolls:
        found, expected = brief(list(stated.rolls)), list(replayed.rolls)
        return f"the rolls are {found}, but the seed gives {expected}"
    if stated.events != msgspec.json.decode(encode(replayed.events)):
        return "the events are not those that the action leads to"
    for field in ("round", "turn", "seat", "via", "action", "reason"):
        if getattr(stated, field) != getattr(replayed, field):
            return f"the replay gives another value for {field!r}"
    if stated.hash != replayed.hash:
        return "the hash does not match, so it or something that it covers was changed"
    return None
