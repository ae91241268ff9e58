"""Call the Minister: picking the entry of the log to dispute."""

from bot.host.commands.base import Press, on, own_seat, read_here, slash, table_here
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.minister import disputes
from bot.host.minister.authority import read_reason
from bot.host.people.person import Caller
from bot.host.people.presence import check_presence
from bot.host.screens.telling import story_of
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.transaction import edit_table, read_table
from engine.public_log import Numbering
from render.host import controls
from render.host.minister import voting as words
from render.host.tables.story import Line
from render.screen import Screen
from render.verbs import Choice, Param, Refused

NUMBERS_OFFERED = 400


async def _lines_before(t: LoadedTable, numbers: Numbering, stop: int) -> list[Line]:
    """Return the public lines that begin before a public number."""
    entries = await history.read(t, *map(numbers.first_from, (stop - NUMBERS_OFFERED, stop)))
    return story_of(t, numbers).lines(entries, None, await history.undone_entries(t))


async def _suggest_entries(host: Host, caller: Caller) -> list[Choice]:
    t = await read_here(host, caller)
    numbers = await history.numbering(t)
    return words.entry_choices(await _lines_before(t, numbers, numbers.total), numbers)


async def _dispute(host: Host, caller: Caller, table_id: int, entry: str, reason: str) -> Reply:
    t = await read_table(host, table_id)
    left, numbers = disputes.calls_left(t, own_seat(t, caller)), await history.numbering(t)
    total = numbers.total
    if not (entry or reason):
        choices = words.entry_choices(await _lines_before(t, numbers, total), numbers)
        return Reply(words.which_entry(choices, left), t.address)
    number = entry.partition(":")[0].strip() or str(total - 1)
    wanted = int(number) if number.isdecimal() and len(number) < 10 else total
    if wanted >= total or not (told := await _lines_before(t, numbers, wanted + 1)):
        raise Refused(words.PICK_AN_ENTRY)
    async with edit_table(host, table_id, caller) as t:
        n = own_seat(t, caller)
        disputes.calls_left(t, n)
        await disputes.dispute(host, t, n, told[-1].n, reason)
    host.tasks.spawn(check_presence(host, table_id))
    return Reply(Screen(words.CALLED()))


@on(controls.Dispute)
async def press_dispute(host: Host, caller: Caller, press: Press[controls.Dispute]) -> Reply:
    return await _dispute(host, caller, press.address.table, press.control.entry, "")


@slash(
    "call-minister",
    words.CALL_MINISTER,
    Param("entry", words.ENTRY(), required=False),
    Param("reason", words.COMPLAINT(), required=False),
    suggesters={"entry": _suggest_entries},
)
async def call_minister(host: Host, caller: Caller, entry: str = "", reason: str = "") -> Reply:
    table_id = await table_here(host, caller)
    return await _dispute(host, caller, table_id, entry.strip(), read_reason(reason))
