"""Which hands go by DM: those that have changed, and those that carry a turn's ping."""

from collections.abc import Collection, Iterator
from zlib import crc32

from bot.host.notices.kinds.turns import Hand
from bot.host.notices.owed import Owed
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.seat import Mailbox
from engine.match import encode


def hands_owed(t: LoadedTable, ping_by_dm: Collection[int]) -> Iterator[Owed]:
    table = t.table
    new_turn, table.told.hands_turn = table.told.hands_turn != t.match.turn, t.match.turn
    moved = {each.entry.seat for each in t.logged}
    for n, seat in enumerate(table.seats):
        if (user := seat.user) is None or seat.mailbox is not Mailbox.OPEN:
            continue
        # A league seats hundreds at once, and so many DMs would get the bot quarantined.
        wanted = t.prefs_of(user).hands_by_dm and (seat.seen > 0 or table.league is None)
        summons, done = user in ping_by_dm, t.overlap and n in moved and n not in t.match.due
        if not (summons or (wanted and (new_turn or done))):
            continue
        fingerprint = crc32(encode(t.game.hand(t.view(n)))) if wanted else 0
        if summons or fingerprint != seat.hand_sent:
            seat.hand_sent, seat.hand_prompt = fingerprint, seat.prompt
            yield Owed(
                address=t.address_of(n),
                notice=Hand(n, wanted, summons),
                user=user,
                addressees=(user,),
                pings=(user,) * summons,
                silent=not summons,
                or_in_channel=summons,
            )
