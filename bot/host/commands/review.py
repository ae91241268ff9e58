"""Review: why a finished game was won or lost."""

import asyncio
from contextlib import suppress

from bot.host.commands.base import Press, on, read_label
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.people.person import Caller
from bot.host.people.presence import as_member
from bot.host.screens.review import review_page
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.tables.transaction import read_table
from render.host.tables import review as words
from render.host.tables.review import Reading, Reviewing, ReviewOf
from render.verbs import Refused

REDRAW = 4
"""Seconds between two looks at a review's progress."""


async def _finished(host: Host, caller: Caller, table_id: int) -> LoadedTable:
    t = await read_table(host, table_id)
    table = t.table
    if table.status is not Status.OVER:
        raise Refused(words.NOT_OVER)
    took_part = table.seat_of(caller.user) is not None or table.is_minister(caller.user)
    if not (took_part or caller.channel == table.channel or _can_see(host, caller, t)):
        raise Refused(words.NOT_YOURS_TO_SEE)
    return t


def _can_see(host: Host, caller: Caller, t: LoadedTable) -> bool:
    guild, channel = t.table.guild, t.table.seen_from
    return bool(guild and channel and host.chat.can_see(guild, channel, caller.person))


@on(Reviewing)
async def review(host: Host, caller: Caller, press: Press[Reviewing]) -> Reply:
    t = await _finished(host, caller, press.address.table)
    address = Address(t.table.id)
    job = await host.reviews.of(t.table.id, t.match.hash, t.game, t.pack, t.table.setup)

    async def show(now: LoadedTable) -> Reply:
        if not job.ended.is_set():
            return Reply(words.working(job.share), address, then=show_later)
        if job.review is None:
            return Reply(words.failed(), address)
        own, seat = now.table.seat_of(caller.user), press.control.seat
        if seat not in range(len(job.review.seats)):
            seat = own if own is not None else (now.match.winners or [0])[0]
        by_verdict = now.match.verdict is not None
        reading = Reading(now.presenter, now.names, job.review, seat, seat == own, by_verdict)
        style = (await host.prefs(caller.user)).style
        return Reply(review_page(now.title, now.pack, reading, style, press.control), address)

    async def show_later() -> Reply:
        with suppress(TimeoutError):
            await asyncio.wait_for(job.ended.wait(), REDRAW)
        # A name may have been erased meanwhile.
        return await show(await read_table(host, t.table.id) if job.review else t)

    return await show(t)


@on(ReviewOf)
async def review_listed(host: Host, caller: Caller, press: Press[ReviewOf]) -> Reply:
    table_id = read_label(press.control.table)
    member = await as_member(host, caller, table_id)
    return await review(host, member, Press(Address(table_id), Reviewing()))
