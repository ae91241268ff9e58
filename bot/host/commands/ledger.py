"""The Minister's ledger."""

import asyncio
from collections.abc import Iterable

from bot.host.commands.base import Press, on, slash, table_here
from bot.host.commands.lookup import PAGE
from bot.host.host import Host
from bot.host.messages import Address, Placing, Reply
from bot.host.minister.authority import require_official
from bot.host.people.person import Caller
from bot.host.screens.telling import story_of
from bot.host.tables import history
from bot.host.tables.table import STARTED
from bot.host.tables.transaction import read_table
from engine.game import Transfer
from engine.public_log import Numbering
from render.host import controls
from render.host.minister import ledger as words
from render.host.minister.ledger import Booked
from render.host.tables.story import Logged
from render.screen import Attachment, Screen
from render.verbs import Kind, Param

LEDGER_PAGE = 150
"""In the log's public numbers."""


def _booked(entries: Iterable[Logged], numbers: Numbering, gone: set[int]) -> list[Booked]:
    return [
        Booked(numbers.of(logged.entry.n), logged, event, logged.entry.n in gone)
        for logged in entries
        for event in logged.entry.events
        if isinstance(event, Transfer)
    ]


@on(controls.Ledger)
async def show_ledger(host: Host, caller: Caller, press: Press[controls.Ledger]) -> Reply:
    t, wanted = await read_table(host, press.address.table), press.control.page
    await require_official(t, caller)
    gone, story = await history.undone_entries(t), story_of(t)
    numbers = await history.numbering(t)
    ledger = [b async for logged in history.scan(t) for b in _booked([logged], numbers, gone)]
    if wanted == words.CSV:
        sheet = await asyncio.to_thread(words.whole_ledger, story, ledger)
        attached = Attachment(f"ledger-{t.table.label}.csv", sheet)
        return Reply(Screen(words.WHOLE_LEDGER(), attachment=attached), placing=Placing.ASIDE)
    number = int(wanted) if wanted.isdecimal() and len(wanted) < 10 else 0
    page, pages, entries = await history.page(t, numbers, number, LEDGER_PAGE)
    standing, part = [b.transfer for b in ledger if not b.undone], press.control.part
    paid_out = sum(transfer.amount for transfer in standing if transfer.payer is None)
    totals = paid_out, sum(transfer.amount for transfer in standing if transfer.payee is None)
    screen = words.ledger_screen(story, _booked(entries, numbers, gone), totals, page, pages, part)
    return Reply(screen, t.address)


@slash(
    "minister ledger", words.LEDGER, PAGE, Param("csv", words.AS_CSV(), Kind.FLAG, required=False)
)
async def ledger(host: Host, caller: Caller, page: int = 0, csv: bool = False) -> Reply:
    address = Address(await table_here(host, caller, STARTED, guided=False))
    control = controls.Ledger(words.CSV if csv else str(page), int(bool(page)))
    return await show_ledger(host, caller, Press(address, control))
