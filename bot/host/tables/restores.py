"""What a table must do once its database has been restored from a backup."""

import secrets

from msgspec.structs import replace

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.notices.kinds.seats import Lobby, StillPlaying
from bot.host.notices.kinds.table import Restored
from bot.host.notices.kinds.votes import Fate
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import Status
from engine.match import Rekey, Via


def catch_up_with_restore(t: LoadedTable, restored: int) -> None:
    """Say what happened, spoil the old buttons and change the dice, whose seed may be public."""
    table = t.table
    table.restored, table.told.deferred = restored, []
    if table.status is Status.LOBBY:
        table.setup = replace(table.setup, seed=secrets.token_hex(32))
        t.tell(Restored())
        t.tell(Lobby())
        for held in table.invitations:  # their answers may have been lost
            held.expires = max(held.expires, t.now + DAY)
            t.tell(StillPlaying(held.entry, held.expires), held.user)
    else:
        table.invitations = []
    if table.status is Status.PLAYING:
        t.tell(Restored())
        t.play(None, Rekey(secrets.token_hex(32)), Via.HOST)
        for seat in table.seats:
            seat.prompt = max(seat.prompt + 1, restored)  # above any that the lost moves reached
            seat.hand_sent, seat.hand_prompt = 0, None
            turn_clocks.end(t, seat)
    drop_votes(t, Fate.RESTORED)
