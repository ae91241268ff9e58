"""Filling a lobby's seats, and starting its game."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.host.clocks.clock import DAY, Countdown
from bot.host.clocks.timers import LOBBY_LIFE
from bot.host.commands.base import Press, PressHandler
from bot.host.commands.lobby_screen import PACES, lobby, turn_time
from bot.host.edit_table import edit_table
from bot.host.host import Host
from bot.host.messages import Message, Reply, aside
from bot.host.people import Caller, mention
from bot.host.tables import seats
from bot.host.tables.history import Logged
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Seat, Status, Table, Terms
from engine.game import LEVELS
from engine.match import Match
from render.screen import Screen
from render.text import duration
from render.verbs import Refused


def terms_of(values: Mapping[str, Any]) -> Terms:
    pace = values.get("pace")
    clock = PACES[pace] if pace else values.get("turn_time", DAY)
    return Terms(clock, pace == "week", values.get("seats"))


def _stir(s: LoadedTable) -> None:
    """Mix the caller's interaction, which the host could not choose, into the dice."""
    assert s.caller is not None
    setup = s.table.setup
    s.table.setup = replace(setup, entropy=(*setup.entropy[-31:], str(s.caller.interaction)))


def start_if_full(s: LoadedTable) -> None:
    _stir(s)
    if len(s.table.seats) == s.table.terms.seats:
        _start(s)


def _start(s: LoadedTable) -> None:
    table = s.table
    table.terms.turn_time, table.terms.about_a_week = turn_time(s), False
    table.terms.computers = [seat.level for seat in table.seats if seat.user is None]
    table.setup = replace(table.setup, seats=len(table.seats), rules_version=s.game.rules_version)
    table.status, table.lobby_expires = Status.PLAYING, None
    if limit := s.game.time_limit(s.options):
        table.time_limit = Countdown(limit, s.now)
    s.match, first = Match.begin(s.game, s.pack, table.setup)
    s.record(Logged(first, s.now, None))


def _in_lobby(s: LoadedTable) -> Table:
    if s.table.status is not Status.LOBBY:
        raise Refused("That lobby has closed. `/board` shows this channel's game.")
    s.table.lobby_expires, s.table.lobby_warned = s.now + LOBBY_LIFE, False
    return s.table


def _require_free_seat(s: LoadedTable) -> None:
    if len(s.table.seats) >= (s.table.terms.seats or s.game.seats(s.pack)[-1]):
        raise Refused("Every seat is taken. `/new` with `thread` opens another table.")


async def _require_opener(s: LoadedTable, caller: Caller) -> None:
    table = s.table
    if caller.user == table.opener or table.is_minister(caller.user):
        return
    if caller.guild != table.guild or not (await s.host.server(table.guild)).moderates(
        caller.person
    ):
        opener = f", {mention(table.opener)}," if table.opener else ""
        raise Refused(f"Only whoever opened this table{opener} or a moderator can do that.")


async def join(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        table = _in_lobby(s)
        if table.seat_of(caller.user) is not None:
            raise Refused("You already have a seat. You will be pinged when the game starts.")
        _require_free_seat(s)
        table.seats.append(await seats.seat_for(s, caller.person))
        start_if_full(s)
    return lobby(s)


async def part(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        if _in_lobby(s).seat_of(caller.user) is None:
            raise Refused("You have no seat to leave. Press **Join** to take one.")
        await seats.depart(s, caller.user)
    return lobby(s)


async def computer(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        table = _in_lobby(s)
        await _require_opener(s, caller)
        if press.argument in LEVELS:
            _require_free_seat(s)
            table.seats.append(Seat(table.computer_name(), level=press.argument))
            start_if_full(s)
        elif computers := [seat for seat in table.seats if seat.user is None]:
            table.seats.remove(computers[-1])
    return lobby(s)


async def pace(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        table = _in_lobby(s)
        await _require_opener(s, caller)
        if press.argument in PACES:
            table.terms = replace(terms_of({"pace": press.argument}), seats=table.terms.seats)
    return lobby(s)


async def start(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        table = _in_lobby(s)
        await _require_opener(s, caller)
        if len(table.seats) < (least := s.game.seats(s.pack).start):
            raise Refused(f"It takes {least} players. Wait for a friend, or **Add computer**.")
        _stir(s)
        _start(s)
    return lobby(s)


async def keep(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        _in_lobby(s)
    return aside(f"The lobby stays open for another {duration(LOBBY_LIFE)}.")


async def repost(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        _in_lobby(s)
        s.post(Message(lobby(s).screen, s.address, silent=True))
    return Reply(Screen(f"The lobby is at the foot of <#{s.table.channel}>."))


PRESSES: dict[str, PressHandler] = {
    "join": join,
    "part": part,
    "computer": computer,
    "pace": pace,
    "start": start,
    "keep": keep,
    "repost": repost,
}
