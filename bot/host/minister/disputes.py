"""A player's dispute about an entry of the log, and who is called to answer it."""

from contextlib import suppress

from bot.host.clocks.clock import DAY
from bot.host.host import Host
from bot.host.notices.kinds.office import Disputed
from bot.host.people.person import Person
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Dispute, Pause
from bot.host.tables.stakes import is_neutral
from engine.match import TableNote, Via
from engine.notes import Noted
from render.host.minister import voting as words
from render.verbs import Refused

DISPUTES_A_PLAYER = 2
DISPUTE_LIFE = DAY


def calls_left(t: LoadedTable, n: int) -> int:
    """Return how often a seat may still call the Minister, or raise Refused if it may not now."""
    t.require_playing()
    if t.table.channel is None:
        raise Refused(words.NO_MINISTER)
    if Pause.DISPUTE in t.table.pauses:
        raise Refused(words.CALLED_ALREADY)
    if t.table.seats[n].disputes >= DISPUTES_A_PLAYER:
        raise Refused(words.NO_CALLS_LEFT, most=DISPUTES_A_PLAYER)
    return DISPUTES_A_PLAYER - t.table.seats[n].disputes


def may_call(t: LoadedTable, n: int) -> bool:
    with suppress(Refused):
        return bool(calls_left(t, n))
    return False


async def dispute(host: Host, t: LoadedTable, n: int, entry: int, reason: str) -> None:
    table, seat = t.table, t.table.seats[n]
    seat.disputes += 1
    table.ministry.dispute = Dispute(t.now + DISPUTE_LIFE, n)
    note = TableNote(Noted.DISPUTE.value, (), entry)
    t.play(None, note, Via.PLAYER, Person(seat.user or 0, seat.name), reason)
    pauses.begin(t, Pause.DISPUTE)
    minister = table.minister.user if table.minister else None
    if minister is not None and await is_neutral(t, minister):
        t.tell(Disputed(entry, for_moderators=False), minister)
        return
    role = (await host.server(table.guild)).minister_role
    role, owner = host.chat.moderators(table.guild or 0, role)
    if role is not None or owner is None or not await is_neutral(t, owner):
        owner = None
    else:
        await t.involve(owner)
    called = (user for user in (minister, owner) if user != seat.user)
    t.tell(Disputed(entry, for_moderators=True), *called, role=role)
