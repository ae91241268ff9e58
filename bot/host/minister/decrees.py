"""Offering the decrees that a game has dealt to a Minister who has no stake in it."""

from collections.abc import Sequence

from bot.host.notices.kinds.office import DecreesDealt
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.stakes import is_neutral
from bot.host.tables.table import Status
from engine.notation import Action, write


def open_decrees(t: LoadedTable) -> Sequence[Action]:
    playing = t.table.status is Status.PLAYING and t.started
    return t.game.decrees(t.pack, t.match.state) if playing else ()


async def offer_decrees(t: LoadedTable) -> None:
    table, minister = t.table, t.table.unseated_minister
    decrees = open_decrees(t) if minister and await is_neutral(t, minister) else ()
    deal = write(decrees[0]) if decrees else ""
    if deal and deal != table.ministry.decrees:
        t.tell(DecreesDealt(deal), minister)
    table.ministry.decrees = deal
