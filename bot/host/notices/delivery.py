"""Delivering what the outbox holds, and what is done when it bounces."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.host.host import Host
from bot.host.messages import Bounced, NotNow, Posted
from bot.host.notices.kinds.table import ChannelLost
from bot.host.notices.kinds.turns import Hand
from bot.host.notices.notice import Reach
from bot.host.notices.owed import Delivery, Edit, Owed, Retirement
from bot.host.screens.letters import word
from bot.host.tables import outages
from bot.host.tables.loaded_table import Given, LoadedTable
from bot.host.tables.seat import Mailbox
from bot.host.tables.transaction import edit_table
from bot.store.change import Change
from render.verbs import Refused

log = logging.getLogger(__name__)


async def deliver(
    host: Host, job: Delivery, t: LoadedTable | None, done: Change
) -> Sequence[Delivery]:
    """`t` is the table as it was just saved, unless the bot has restarted since."""
    if isinstance(job, Edit):
        return await _edit(host, job, done)
    if isinstance(job, Retirement):
        return await _retire(host, job.table, job.matter, done)
    if job.notice.reach is Reach.IN_PLACE:
        if posts := await _posts(host, job.owner, job.notice.matter):
            return [Edit(table=job.owner, post=posts[-1], redraw=job)]
        t = None  # a press may have changed it since
    if isinstance(job.notice, Hand):
        t = None  # its turn may be over by now
    await _send(host, job, t, done)
    return ()


async def _posts(host: Host, table: int, matter: str) -> list[Posted]:
    return [Posted(*post) for post in await host.store.posts(table, matter)]


async def _retire(host: Host, table: int, matter: str, done: Change) -> list[Edit]:
    done.forget_posts(table, matter)
    return [Edit(table=table, post=post) for post in await _posts(host, table, matter)]


async def _edit(host: Host, edit: Edit, done: Change) -> Sequence[Delivery]:
    if (owed := edit.redraw) is None:
        await host.chat.retire(edit.post)
        return ()
    # A slow edit lands on top of what presses have drawn meanwhile, so look again after it.
    shown = None
    while (letter := await word(host, owed, None)) and letter.message != shown:
        if not await host.chat.redraw(edit.post, letter.message):
            if edit.post not in await _posts(host, edit.table, owed.notice.matter):
                return ()  # it has been settled or replaced since
            return [*await _retire(host, edit.table, owed.notice.matter, done), owed]
        shown = letter.message
    return ()


async def _send(host: Host, owed: Owed, t: LoadedTable | None, done: Change) -> None:
    if (letter := await word(host, owed, t)) is None:
        return
    try:
        posted = await host.chat.send(letter)
    except NotNow:
        if owed.notice.reach is Reach.DM:
            raise
        if owed.user and owed.or_in_channel:  # or else it is a hand, which is on the panel
            await _dm_bounced(host, owed, owed.user, closed=False)
    except Bounced as why:
        log.info("Table %x: a message bounced: %s", owed.owner, why)
        if owed.user:
            await _dm_bounced(host, owed, owed.user, closed=True)
        else:
            await outages.channel_lost(host, owed.owner, owed.channel, why.bounce)
    else:
        if posted and owed.notice.matter and letter.message.screen.rows:
            done.remember_post(owed.owner, owed.notice.matter, *posted)


async def _dm_bounced(host: Host, owed: Owed, user: int, closed: bool) -> None:
    with suppress(Refused):
        async with edit_table(host, owed.owner) as t:
            n = t.table.seat_of(user)
            if n is not None and closed and t.table.seats[n].mailbox is Mailbox.OPEN:
                t.table.seats[n].mailbox = Mailbox.CLOSED
            if owed.notice == ChannelLost() and t.table.is_minister(user):
                outages.tell_the_players(t, but=user)
            elif owed.or_in_channel:
                t.notices.append(Given(owed.notice, t.log_length, (user,), bounced=True))
