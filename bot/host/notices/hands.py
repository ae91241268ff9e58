"""Which hands go by DM: one a shift or round at most, as its owner's turn begins."""

from collections.abc import Collection, Iterator
from zlib import crc32

from bot.host.notices.kinds.turns import Hand
from bot.host.notices.owed import Owed
from bot.host.tables.loaded_table import Given, LoadedTable
from bot.host.tables.seat import Mailbox
from engine.match import encode


def hands_owed(
    t: LoadedTable, summons: Given | None, ping_by_dm: Collection[int]
) -> Iterator[Owed]:
    """Yield each turn's ping by DM with its hand, and silently the others' hands that are news."""
    for n, seat in enumerate(t.table.seats):
        if summons and seat.hand_round != t.shift_or_round:
            seat.hand_prompt = None  # or an earlier round's buttons would play in this one
        if (user := seat.user) is None or seat.wait is None or seat.mailbox is not Mailbox.OPEN:
            continue
        pinged = user in ping_by_dm
        if not pinged and (summons is None or t.prefs_of(user).ping_by_dm):
            continue
        had, since = seat.hand_sent, seat.hand_at
        cards = _look_at_hand(t, n)
        # Whoever is not summoned has opened the turn, and has the same cards on their panel.
        unseen = not had or (summons is not None and user in summons.concerns)
        if pinged or (cards and unseen and seat.hand_sent != had):
            if cards:
                seat.hand_prompt = seat.prompt
            yield Owed(
                address=t.address_of(n),
                notice=Hand(n, cards, pinged, since if cards else None),
                user=user,
                addressees=(user,),
                pings=(user,) * pinged,
                silent=not pinged,
                or_in_channel=pinged,
            )


def _look_at_hand(t: LoadedTable, n: int) -> bool:
    """Note a hand once in each shift or round, and say whether there is one to send."""
    seat = t.table.seats[n]
    # A league seats hundreds at once, and so many DMs would get the bot quarantined.
    wanted = t.prefs_of(seat.user).hands_by_dm and (seat.seen > 0 or t.table.league is None)
    if not wanted or (seat.hand_sent and seat.hand_round == t.shift_or_round):
        return False
    seat.hand_round, seat.hand_at = t.shift_or_round, t.log_length
    if cards := t.game.hand(t.view(n)):
        seat.hand_sent = crc32(encode(cards))
    return bool(cards)
