"""`/forget-me`."""

from contextlib import suppress

from bot.host.commands.base import Command, Press, Presses
from bot.host.community.leagues import entries
from bot.host.edit_table import Broken, edit_table, read_row, save
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller
from bot.host.recovery import read_without_game
from bot.host.tables import seats
from bot.host.tables.erasure import erase
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import OPEN, Status
from bot.store.backups import DAILY_BACKUPS
from bot.store.change import Change
from render.host import controls
from render.host import forget as words
from render.host.notices.seats import LobbyChanged
from render.host.notices.votes import Fate
from render.host.story import FORMER_PLAYER
from render.screen import Screen


async def forget_me(host: Host, caller: Caller) -> Reply:
    return Reply(words.sure_to_erase())


async def forget(host: Host, caller: Caller, press: Press[controls.Forget]) -> Reply:
    user = caller.user
    await entries.erase(host, user)  # first, so that no league seats them meanwhile
    for table_id in await host.store.all_tables_of(user):
        with suppress(Broken):
            async with edit_table(host, table_id) as t:
                table = t.table
                if table.terms.guided and table.status is Status.PLAYING:
                    table.status = Status.CLOSED
                if (n := table.seat_of(user)) is not None:
                    table.seats[n].name = table.unique_name(FORMER_PLAYER())
                table.proposals = [p for p in table.proposals if p.by.user != user]
                table.invitations = [
                    i for i in table.invitations if user not in (i.user, i.by.user)
                ]
                drop_votes(t, Fate.DATA_ERASED)
                if table.status is Status.LOBBY:
                    t.tell(LobbyChanged())
                if table.status in OPEN:
                    await seats.depart(t, user)
        # Without its game, so that a table which has stopped is covered too.
        async with host.lock(table_id):
            row = await read_row(host, table_id)
            t = await read_without_game(host, table_id, row)
            erase(t, user)
            await save(host, t, before=row)
    async with host.lock(user):
        await host.store.commit(Change().erase_prefs(user))
    await host.store.scrub()
    return Reply(Screen(words.ERASED(days=DAILY_BACKUPS)))


COMMANDS = [Command("forget-me", words.FORGET_ME(), forget_me)]
PRESSES: Presses = {controls.Forget: forget}
