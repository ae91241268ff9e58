"""Sending somebody to a table that is somewhere else."""

from bot.host.messages import Placing, Reply
from bot.host.people.person import Caller
from bot.host.tables.loaded_table import LoadedTable
from render.host.buttons import my_panel
from render.host.lobbies.finding import go_to
from render.host.lobbies.lobby import STARTED
from render.screen import Button, Screen, button_rows


def way_to(t: LoadedTable) -> Button:
    return go_to(t.table.guild or 0, t.table.channel or 0)


def sent_to(t: LoadedTable, caller: Caller, text: str, placing: Placing = Placing.ASIDE) -> Reply:
    """Answer with a link, unless they are there already."""
    ways = [way_to(t)] if caller.channel != t.table.channel else []
    return Reply(Screen(text, rows=button_rows(ways)), placing=placing)


def has_started(t: LoadedTable, caller: Caller, placing: Placing) -> Reply:
    reply = sent_to(t, caller, STARTED(), placing)
    if t.table.seat_of(caller.user) is not None:
        reply.screen.rows.insert(0, [my_panel()])
    return reply._replace(address=t.address)
