"""A person's own tables."""

from bot.host.clocks import turn_clocks
from bot.host.commands import base
from bot.host.commands.base import Command, Press, PressHandler, own_seat
from bot.host.commands.lookup import in_pages, page_number, pager
from bot.host.commands.playing import open_panel
from bot.host.commands.prefs import set_prefs
from bot.host.edit_table import Broken, edit_table, read_table
from bot.host.host import Host
from bot.host.messages import Address, Reply, aside
from bot.host.notices import announcer
from bot.host.people import Caller
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold
from render.screen import Screen, button_rows, menu, option
from render.text import count, lines, timestamp

GAMES_A_PAGE = 12


def _entry(s: LoadedTable, user: int) -> tuple[tuple[int, float], str]:
    """Return a table's place in somebody's list, and its line."""
    table, n = s.table, s.table.seat_of(user)
    where = announcer.whereabouts(s)
    if not s.started:
        return (2, 0), f"{where}: in the lobby"
    if table.holds:
        return (2, 0), f"{where}: paused"
    if n is not None and n in s.match.due:
        deadline = turn_clocks.deadline(table.seats[n])
        ends = f", ends {timestamp(deadline)}" if deadline else ""
        return (0, deadline or float("inf")), f"{where}: **your turn**{ends}"
    if n is not None and s.is_absent(n):
        return (1, 0), f"{where}: on autopilot"
    due = s.match.due
    return (1, 1), f"{where}: waiting for {s.names[due[0]] if len(due) == 1 else 'the others'}"


async def list_games(host: Host, caller: Caller, press: Press) -> Reply:
    found, stopped = [], 0
    for table_id in await host.store.open_tables_of(caller.user):
        try:
            s = await read_table(host, table_id)
            found.append((*_entry(s, caller.user), s))
        except Broken:
            stopped += 1
    if not found and not stopped:
        return Reply(Screen("You are at no table. `/new` opens one, and `/help` teaches a game."))
    found.sort(key=lambda entry: entry[0])
    pages = in_pages(list(enumerate(found, 1)), GAMES_A_PAGE)
    number = page_number(press.argument, len(pages), default=1)
    shown = pages[number - 1]
    urgent = sum(not key[0] for key, _, _ in found)
    text = lines(
        f"**{count(len(found), 'table')}**, {urgent} waiting on you.",
        *(f"{n}. {line}" for n, (_, line, _) in shown),
        f"-# And {count(stopped, 'table')} stopped by a fault." if stopped else "",
    )
    panels = (
        option(f"{n}. {s.presenter.title}", f"/open {s.table.label}", ", ".join(s.names.raw))
        for n, (_, _, s) in shown
        if s.table.seat_of(caller.user) is not None
    )
    turners = button_rows(pager("/games", number, len(pages)))
    return Reply(Screen(text, rows=[*menu("Open a panel…", panels), *turners]))


async def games(host: Host, caller: Caller) -> Reply:
    return await list_games(host, caller, Press(Address()))


async def open_listed(host: Host, caller: Caller, press: Press) -> Reply:
    return await open_panel(host, caller, Press(Address(base.read_label(press.argument))))


async def take_back(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        n = own_seat(s, caller)
        base.require_playing(s)
        seat = s.table.seats[n]
        if s.is_absent(n):
            s.note("back", n)
        seat.autopilot, seat.misses = False, 0
    if s.is_absent(n):
        await set_prefs(host, caller, away=None)
    return await open_panel(host, caller, press)


async def retry(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        if not s.table.is_minister(caller.user):
            own_seat(s, caller)
        pauses.release(s, Hold.CHANNEL)
    return aside(f"Trying <#{s.table.channel}> again. If it works, the board will be there.")


COMMANDS = [
    Command("games", "All your tables, those waiting on you first", games),
]
PRESSES: dict[str, PressHandler] = {
    "games": list_games,
    "open": open_listed,
    "back": take_back,
    "retry": retry,
}
