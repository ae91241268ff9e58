"""How commands and presses are described, and how they find their table and seat."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.people.person import Caller
from bot.host.people.presence import as_member
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.stakes import has_stake
from bot.host.tables.table import OPEN, OPEN_OR_OVER, Status
from bot.host.tables.transaction import read_table
from bot.host.title import Title
from render.host import refusals
from render.host.controls import Control
from render.host.typed import PLAYER
from render.language import Phrase
from render.verbs import Choice, Kind, Param, Refused, pick

C = TypeVar("C", bound=Control, covariant=True)
H = TypeVar("H", bound=Callable[..., Awaitable[Reply]])
Suggester = Callable[[Host, Caller], Awaitable[Iterable[Choice]]]


@dataclass(frozen=True)
class Command:
    """A slash command. `run` takes the host, the caller and each option given, by name."""

    name: str
    description: str
    run: Callable[..., Awaitable[Reply]]
    params: tuple[Param, ...] = ()
    suggesters: Mapping[str, Suggester] = field(default_factory=dict)
    answers_in_public: bool = False
    takes_stamp: bool = False
    """From a form, `run` also takes `stamp`: the number in the address of the screen it was on."""
    present: Callable[[Host, Caller], Awaitable[Mapping[str, str]]] | None = None
    """What its form opens with, by option. An optional one that is left alone is not given."""


class Press(NamedTuple, Generic[C]):
    """One of the host's controls, and the table and seat of the message that it was on."""

    address: Address
    control: C


PressHandler = Callable[[Host, Caller, Press[Any]], Awaitable[Reply]]
CommandMaker = Callable[[Sequence[Title]], Iterable[Command]]

PRESSES: dict[type[Control], PressHandler] = {}
COMMAND_MAKERS: list[CommandMaker] = []
"""Each module of this package adds its own to these two, and the service imports them all."""


def on(*controls: type[Control]) -> Callable[[H], H]:
    """Make a function the handler of some controls."""

    def register(handler: H) -> H:
        PRESSES.update(dict.fromkeys(controls, handler))
        return handler

    return register


def slash(name: str, about: Phrase, *params: Param, **how: Any) -> Callable[[H], H]:
    """Make a function a slash command."""

    def register(run: H) -> H:
        COMMAND_MAKERS.append(lambda titles: [Command(name, about.message, run, params, **how)])
        return run

    return register


def slash_commands(maker: CommandMaker) -> None:
    """Add slash commands that depend on the games."""
    COMMAND_MAKERS.append(maker)


class Channel(NamedTuple):
    """A channel given as an option."""

    id: int
    missing: tuple[str, ...] = ()
    parent: int | None = None


async def table_here(
    host: Host, caller: Caller, statuses: tuple[Status, ...] = OPEN_OR_OVER, guided: bool = True
) -> int:
    """Find the channel's current or latest table. In a DM, find the caller's only one.

    A guided game has no channel, so it is here wherever no other game is being played.
    """
    if caller.table:
        return caller.table
    table_id = await host.store.latest_table(caller.channel, statuses)
    if table_id is not None and table_id == await host.store.latest_table(caller.channel, OPEN):
        return table_id
    if guided and (own_game := await host.store.guided_table_of(caller.user)) is not None:
        return own_game
    if table_id is not None:
        return table_id
    if caller.guild is None:
        own = await host.store.open_tables_of(caller.user)
        if len(own) == 1:
            await as_member(host, caller, own[0])
            return own[0]
        if own:
            raise Refused(refusals.SEVERAL_TABLES)
    if await host.store.latest_table(caller.channel, OPEN_OR_OVER) is not None:
        playing = Status.PLAYING in statuses
        raise Refused(refusals.NONE_PLAYING if playing else refusals.NONE_FINISHED)
    raise Refused(refusals.NO_GAME)


async def read_here(host: Host, caller: Caller) -> LoadedTable:
    return await read_table(host, await table_here(host, caller))


def here(handler: PressHandler, control: Control) -> Callable[[Host, Caller], Awaitable[Reply]]:
    """Make a slash command of a press, aimed at this channel's table."""

    async def run(host: Host, caller: Caller) -> Reply:
        return await handler(host, caller, Press(Address(await table_here(host, caller)), control))

    return run


def own_seat(t: LoadedTable, caller: Caller) -> int:
    if (n := t.table.seat_of(caller.user)) is not None:
        return n
    if not t.started:
        raise Refused(refusals.NO_SEAT_YET)
    raise Refused(refusals.NO_SEAT_NOW if has_stake(t.table, caller.user) else refusals.NO_SEAT)


def _read_seat(t: LoadedTable, typed: str) -> int:
    """Find a seat by its holder's name or mention."""
    digits = typed.strip().strip("<@!>")
    if digits.isdecimal() and len(digits) < 21 and (n := t.table.seat_of(int(digits))) is not None:
        return n
    return pick(typed, {seat.name: n for n, seat in enumerate(t.table.seats)}, PLAYER())


def with_seats(t: LoadedTable, params: Iterable[Param], values: dict[str, Any]) -> dict[str, Any]:
    seats = (p.name for p in params if p.kind is Kind.SEAT and p.name in values)
    return values | {name: _read_seat(t, values[name]) for name in seats}


def read_label(typed: str) -> int:
    """Read a table's id as logs and suggestions show it."""
    if not re.fullmatch(r"[0-9a-f]{1,15}", label := typed.strip().lower()):
        raise Refused(refusals.PICK_A_TABLE)
    return int(label, 16)


class Upload(NamedTuple):
    """A file given as an option. It is fetched only if it is wanted."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]
