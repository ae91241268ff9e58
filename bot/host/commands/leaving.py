"""Leaving a table, and leaving the bot altogether."""

from contextlib import suppress

from bot.host.commands import base, panel
from bot.host.commands.base import Command, Press, PressHandler, own_seat
from bot.host.commands.playing import here
from bot.host.edit_table import Broken, edit_table, read_row, save
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller
from bot.host.tables import seats
from bot.host.tables.history import SOMEBODY
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.recovery import salvage
from bot.host.tables.table import Status
from bot.store.change import Change
from bot.store.files import DAILY_BACKUPS
from render.screen import Look, Screen, button
from render.text import plain


async def leave(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        table = s.table
        if table.status is not Status.LOBBY:
            base.require_playing(s)
        n = table.seat_of(caller.user) if table.is_minister(caller.user) else own_seat(s, caller)
        if table.terms.guided:
            table.status = Status.CLOSED
            return Reply(Screen("The guided game is closed. `/help` starts another."))
        if s.started and n is not None and press.argument != "sure":
            sure = button("Leave for good", "/leave sure", Look.DANGER)
            text = "A computer will take your seat and your hand, and it counts as a loss. "
            text += "For a break, use `/away` instead."
            return Reply(Screen(text, rows=[[sure, panel.BACK]]), s.address_of(n))
        if n is None or not s.started:
            deed = "resigned as Minister" if n is None else "left the lobby"
            s.say(f"{plain(caller.person.name)} {deed}.")
            s.news_is_urgent = True
        await seats.depart(s, caller.user)
    return Reply(Screen("You have left the table."))


async def forget_me(host: Host, caller: Caller) -> Reply:
    text = (
        "This erases your name, id, preferences and ratings from every game that this bot has "
        "hosted. Computers take your seats, and other people's games stay whole. Messages already "
        "posted in Discord stay there, and so do reasons that anybody typed into a game's log. "
        "**It cannot be undone.**"
    )
    return Reply(Screen(text, rows=[[button("Erase my data", "/forget", Look.DANGER)]]))


def _erase(s: LoadedTable, user: int) -> None:
    table = s.table
    for seat in table.seats:
        if user in (seat.user, seat.named_for):
            seat.name = SOMEBODY if seat.name == SOMEBODY else table.unique_name(SOMEBODY)
            seat.user, seat.named_for, seat.orders, seat.wait = None, None, {}, None
        seat.notice = ""
    if table.is_minister(user):
        table.minister = None
    if table.opener == user:
        table.opener = None
    for named in (table.former, table.quitters, table.inspectors):
        named[:] = [other for other in named if other != user]
    # These hold ready-made sentences, which may name the person.
    table.news, table.proposals = [], []
    table.invitations = [i for i in table.invitations if user not in (i.user, i.by.user)]
    s.change.erase_from_table(table.id, user)


async def forget(host: Host, caller: Caller, press: Press) -> Reply:
    user = caller.user
    for table_id in await host.store.all_tables_of(user):
        with suppress(Broken):
            async with edit_table(host, table_id) as s:
                if s.table.terms.guided and s.table.status is Status.PLAYING:
                    s.table.status = Status.CLOSED
                if (n := s.table.seat_of(user)) is not None:
                    s.table.seats[n].name = s.table.unique_name(SOMEBODY)
                seats.drop_votes(s, "Somebody has erased their data")
                if s.table.status in base.OPEN:
                    await seats.depart(s, user)
        async with host.lock(table_id):
            row = await read_row(host, table_id, None)
            s = await salvage(host, table_id, row, None)
            _erase(s, user)
            await save(s, row, frozen=True)
    async with host.lock(user):
        await host.store.commit(Change().erase_prefs(user))
    await host.store.scrub()
    text = f"Your data is erased. It leaves the bot's daily backups within {DAILY_BACKUPS} days."
    return Reply(Screen(text))


COMMANDS = [
    Command("leave", "Leave this table, and hand your seat to a computer", here(leave)),
    Command("forget-me", "Erase your identity and preferences", forget_me),
]
PRESSES: dict[str, PressHandler] = {"leave": leave, "forget": forget}
