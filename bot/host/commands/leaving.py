"""Leaving a table."""

from collections.abc import Sequence

from bot.host.commands.base import Command, Press, here, on, own_seat, slash_commands
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.notices.kinds.office import Resigned
from bot.host.notices.kinds.seats import LeftLobby, LobbyChanged
from bot.host.people.person import Caller
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.tables.transaction import edit_table
from bot.host.title import Title
from render.host import controls
from render.host.tables import leaving as words
from render.screen import Screen


@on(controls.Leave)
async def leave(host: Host, caller: Caller, press: Press[controls.Leave]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        table = t.table
        if table.status is not Status.LOBBY:
            t.require_playing()
        n = table.seat_of(caller.user) if table.is_minister(caller.user) else own_seat(t, caller)
        unsure = t.started and n is not None and not (press.control.sure or table.terms.guided)
        if table.terms.guided:
            table.status = Status.CLOSED
        elif not unsure:
            await _depart(t, caller, seated=n is not None)
    if unsure and n is not None:
        return Reply(words.sure_to_leave(table.league is not None), t.address_of(n))
    return Reply(Screen(words.GUIDED_CLOSED() if table.terms.guided else words.LEFT()))


async def _depart(t: LoadedTable, caller: Caller, seated: bool) -> None:
    if not seated:
        t.tell(Resigned(caller.person.name))
    elif not t.started:
        t.tell(LeftLobby(caller.person.name))
    if not t.started:
        t.tell(LobbyChanged())
    await seats.depart(t, caller.user)


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    return [Command("leave", words.LEAVE(), here(leave, controls.Leave()))]
