"""What is done when a message cannot be delivered."""

from contextlib import suppress

from bot.host.host import Host
from bot.host.messages import Letter, NotNow, Undeliverable, new_nonce
from bot.host.notices.announcer import can_post
from bot.host.notices.owed import Owed
from bot.host.tables.loaded_table import Given
from bot.host.tables.outages import channel_lost, report_trouble
from bot.host.tables.table import Mailbox
from bot.host.tables.transaction import edit_table
from engine.match import encode
from render.host.notices.seats import LobbyLost
from render.host.notices.table import ChannelLost
from render.verbs import Refused


async def bounced(host: Host, item: Owed | Letter, why: Undeliverable) -> None:
    if (user := item.user) is None:
        await channel_lost(host, item.table, item.channel, str(why))
        return
    fallback = []
    with suppress(Refused):
        async with edit_table(host, item.table) as t:
            table, n = t.table, t.table.seat_of(user)
            if n is not None and not isinstance(why, NotNow):
                seat = table.seats[n]
                seat.mailbox = Mailbox.CLOSED if seat.mailbox is Mailbox.OPEN else seat.mailbox
            if isinstance(item, Letter):
                if item.otherwise and can_post(table):
                    fallback = [Letter(new_nonce(), table.id, item.otherwise, table.channel)]
                    t.change.owe(fallback[0].nonce, table.id, encode(fallback[0]))
            elif isinstance(item.notice, ChannelLost) and table.is_minister(user):
                report_trouble(t, but=user)
            elif item.or_in_channel and not isinstance(item.notice, LobbyLost):
                t.notices.append(Given(item.notice, t.log_length, (user,), bounced=True))
        host.outbox.accept(fallback)
