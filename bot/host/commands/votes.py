"""The buttons that answer a request: confirming it, voting on it, and taking an offered seat."""

from bot.host.commands.base import Press, on, read_label
from bot.host.commands.playing import open_panel
from bot.host.host import Host
from bot.host.messages import Address, Reply, aside
from bot.host.minister import votes
from bot.host.minister.authority import require_official
from bot.host.minister.powers.seats import answer_invitation
from bot.host.people.person import Caller
from bot.host.people.presence import as_member
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Proposal
from bot.host.tables.transaction import edit_table
from render.host import controls
from render.host.minister import powers
from render.host.minister import voting as words
from render.screen import Screen


def asked(t: LoadedTable, proposal: Proposal) -> Reply:
    withdraw = controls.Object(proposal.number, t.table.restored)
    return Reply(words.asked(votes.needed(t.table, proposal), withdraw), t.address)


@on(controls.Confirm)
async def confirm(host: Host, caller: Caller, press: Press[controls.Confirm]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        await require_official(t, caller)
        proposal = votes.find(t, press.control.number, press.control.era)
        await votes.confirm(t, caller, proposal)
    return asked(t, proposal) if proposal.confirmed else Reply(Screen(powers.DONE()))


@on(controls.Agree, controls.Object)
async def vote(host: Host, caller: Caller, press: Press[controls.Agree | controls.Object]) -> Reply:
    agree = isinstance(press.control, controls.Agree)
    async with edit_table(host, press.address.table, caller) as t:
        proposal = votes.find(t, press.control.number, press.control.era)
        count = await votes.cast(t, caller, proposal, agree)
    if count.open:
        return aside(words.COUNTED(ayes=count.ayes, needed=count.needed))
    if count.impossible:
        return aside(words.CARRIED_TOO_LATE(why=count.impossible))
    return aside(words.CARRIED() if count.carried else words.DROPPED())


@on(controls.TakeSeat)
async def take_seat(host: Host, caller: Caller, press: Press[controls.TakeSeat]) -> Reply:
    accepts = press.control.answer == "yes"
    if press.control.table:
        press = Press(Address(read_label(press.control.table)), press.control)
        caller = await as_member(host, caller, press.address.table)
    async with edit_table(host, press.address.table, caller) as t:
        await answer_invitation(t, caller.person, accepts)
    return await open_panel(host, caller, press) if accepts else aside(powers.TOLD())
