"""Sending somebody to a table that is somewhere else."""

from bot.host.messages import Placing, Reply
from bot.host.tables.loaded_table import LoadedTable
from render.host.lobbies.finding import go_to
from render.screen import Button, Screen, button_rows


def way_to(t: LoadedTable) -> Button:
    return go_to(t.table.guild or 0, t.table.channel or 0)


def sent_to(t: LoadedTable, text: str) -> Reply:
    return Reply(Screen(text, rows=button_rows([way_to(t)])), placing=Placing.ASIDE)
