"""A game as a file that anyone can check."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from engine.dice import commitment
from engine.game import AnyGame, Event, IllegalAction, Outcome
from engine.match import Entry, Match, Setup, Via, encode, replay_steps
from engine.notation import MalformedAction

FORMAT = "starhost-game"
VERSION = 1
LARGEST_EXPORT = 64 * 1024 * 1024


class Result(Struct, frozen=True):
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
        log=log if outcome else _public(log),
    )
    return msgspec.json.format(encode(record), indent=1)


def _public(log: list[Entry[Event]]) -> list[Entry[Event]]:
    # Actions, hashes, entry numbers and who acted by orders would each let a secret be guessed.
    heard = [(entry, [e for e in entry.events if e.audience is None]) for entry in log]
    public = [(e, events) for e, events in heard if events or e.seat is None]
    return [
        Entry(n, e.round, e.turn, None, Via.HOST, "" if events else e.action, events, (), e.reason)
        for n, (e, events) in enumerate(public)
    ]


def verify(data: bytes, games: Mapping[str, AnyGame]) -> tuple[Export, Result]:
    """Replay a finished export, and raise Unverified at the first thing that differs."""
    record = _read(data)
    game = games.get(record.game)
    if game is None or not 0 < record.rules_version <= game.rules_version:
        raise Unverified(f"This release has no rules {record.rules_version} for {record.game!r}.")
    if record.seed is None or record.result is None:
        raise Unverified("The game was still under way, so the file has no seed to check.")
    try:
        if commitment(bytes.fromhex(record.seed)) != record.commitment:
            raise Unverified("The seed does not match the commitment.")
    except ValueError:
        raise Unverified("The seed is not hexadecimal.") from None
    match = _replay(game, record, record.seed)
    if match.hash != record.result.final_hash:
        raise Unverified("The final hash is not that of the last entry.")
    if (match.outcome, match.winners) != (record.result.outcome, record.result.winners):
        raise Unverified("The result is not the one that the log leads to.")
    return record, record.result


def _read(data: bytes) -> Export:
    try:
        raw = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"))
        if not isinstance(raw, dict) or raw.get("format") != FORMAT:
            raise Unverified("This is not a game exported by starhost.")
        if raw.get("version") != VERSION:
            raise Unverified(f"This release reads export version {VERSION} only.")
        return msgspec.convert(raw, Export)
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        raise Unverified(f"This is not a readable export: {error}.") from None


def _replay(game: AnyGame, record: Export, seed: str) -> Match:
    seats = len(record.players)
    setup = Setup(record.game, record.rules_version, seats, record.options, seed, record.entropy)
    if not record.log:
        raise Unverified("The log is empty.")
    n = 0
    try:
        pack = msgspec.convert(record.pack, game.pack_type)
        if seats not in game.seats(pack):
            raise Unverified(f"This game cannot have {seats} players.")
        for match, replayed in replay_steps(game, pack, setup, record.log):  # noqa: B007
            _compare(n, record.log[n], replayed)
            n += 1
    except (IllegalAction, MalformedAction):
        action = record.log[n].action
        raise Unverified(f"Entry {n}: the rules do not allow the action {action!r}.") from None
    except (msgspec.ValidationError, LookupError, ValueError, AssertionError) as error:
        raise Unverified(
            f"Entry {n} cannot be replayed with this pack and options: {error}"
        ) from None
    return match


def _compare(n: int, stated: Entry[Any], replayed: Entry[Event]) -> None:
    for field in ("n", "seat", "via", "action", "rolls", "events", "round", "turn", "hash"):
        found, expected = (
            msgspec.json.decode(encode(getattr(e, field))) for e in (stated, replayed)
        )
        if found != expected:
            said = f" are {found}, but the seed gives {expected}" if field == "rolls" else ""
            raise Unverified(
                f"Entry {n} ({stated.action}): "
                + (
                    f"the rolls{said}."
                    if said
                    else f"the replay gives a different {field!r} value."
                )
            )
