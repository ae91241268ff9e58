"""How commands and presses are described, and how they find their table and seat."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.host.edit_table import read_table
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.people import Caller
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from render.text import listed
from render.verbs import Choice, Param, Refused, pick

Suggester = Callable[[Host, Caller], Awaitable[Iterable[Choice]]]

OPEN = (Status.LOBBY, Status.PLAYING)
STARTED = (Status.PLAYING, Status.OVER)
OPEN_OR_OVER = (*OPEN, Status.OVER)


@dataclass(frozen=True)
class Command:
    """A slash command. `run` takes the host, the caller and each option given, by name."""

    name: str
    description: str
    run: Callable[..., Awaitable[Reply]]
    params: tuple[Param, ...] = ()
    suggesters: Mapping[str, Suggester] = field(default_factory=dict)
    answers_in_public: bool = False


class Press(NamedTuple):
    """A control whose command starts with a slash: `argument` is what follows its first word."""

    address: Address
    argument: str = ""


PressHandler = Callable[[Host, Caller, Press], Awaitable[Reply]]


class Channel(NamedTuple):
    """A channel given as an option."""

    id: int
    missing: tuple[str, ...] = ()
    parent: int | None = None


async def table_here(
    host: Host, caller: Caller, statuses: tuple[Status, ...] = OPEN_OR_OVER
) -> int:
    """Find the channel's current or latest table. In a DM, find the caller's only one."""
    if (table_id := await host.store.latest_table(caller.channel, statuses)) is not None:
        return table_id
    if caller.guild is None:
        own = await host.store.open_tables_of(caller.user)
        if len(own) == 1:
            return own[0]
        if own:
            raise Refused("You are at several tables. Pick one from `/games`.")
    if await host.store.latest_table(caller.channel, OPEN_OR_OVER) is not None:
        if Status.PLAYING not in statuses:
            raise Refused("No game has finished in this channel yet.")
        raise Refused("No game is being played here just now. Start the lobby, or use `/new`.")
    raise Refused("There is no game here. `/new` opens one, and `/games` lists yours.")


async def look_here(host: Host, caller: Caller) -> LoadedTable:
    return await read_table(host, await table_here(host, caller))


def own_seat(s: LoadedTable, caller: Caller) -> int:
    n = s.table.seat_of(caller.user)
    if n is None:
        watch = "Press **Join** in the lobby." if not s.started else "`/board` shows the game."
        raise Refused(f"You have no seat at this table. {watch}")
    return n


def require_playing(s: LoadedTable) -> None:
    if s.table.status is Status.LOBBY:
        raise Refused("The game has not started. Press **Start** in the lobby first.")
    if s.table.status is not Status.PLAYING:
        raise Refused("That game is over. `/new` opens another.")


def require_permissions(missing: tuple[str, ...], where: str = "here") -> None:
    if missing:
        needed = listed([f"**{name}**" for name in missing])
        raise Refused(
            f"I need {needed} {where}. A moderator can grant that in the channel's settings."
        )


def read_seat(s: LoadedTable, typed: str) -> int:
    """Find a seat by its holder's name or mention."""
    digits = typed.strip().strip("<@!>")
    if digits.isdecimal() and len(digits) < 21 and (n := s.table.seat_of(int(digits))) is not None:
        return n
    return pick(typed, {seat.name: n for n, seat in enumerate(s.table.seats)}, "player")


def read_label(typed: str) -> int:
    """Read a table's id as logs and suggestions show it."""
    if not re.fullmatch(r"[0-9a-f]{1,15}", label := typed.strip().lower()):
        raise Refused("Pick the `table` from the suggestions.")
    return int(label, 16)


def seat_choices(s: LoadedTable) -> list[Choice]:
    return [Choice(seat.name, seat.name) for seat in s.table.seats]
