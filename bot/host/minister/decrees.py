"""Briefing a Minister who has no stake in the game, and offering them its decrees."""

from collections.abc import Sequence

from bot.host.notices.kinds.office import Briefing, Record
from bot.host.notices.kinds.table import GameOver
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.stakes import is_neutral
from bot.host.tables.table import Status
from engine.notation import Action, write


def _is_playing(t: LoadedTable) -> bool:
    return t.table.status is Status.PLAYING and t.started


def open_decrees(t: LoadedTable) -> Sequence[Action]:
    return t.game.decrees(t.pack, t.match.state) if _is_playing(t) else ()


async def neutral_minister(t: LoadedTable) -> int | None:
    minister = t.table.unseated_minister
    return minister if minister and await is_neutral(t, minister) else None


def briefing_number(t: LoadedTable) -> int:
    return t.presenter.briefing_number(t.view(None)) if _is_playing(t) else 0


def has_a_record(t: LoadedTable) -> bool:
    over = t.table.status is Status.OVER and t.match.winners
    return bool(over and t.presenter.conduct(t.view(None)))


async def brief_the_minister(t: LoadedTable) -> None:
    """A briefing goes with each deal of decrees, and in a shift that has none."""
    ministry, minister = t.table.ministry, await neutral_minister(t)
    decrees, number = (open_decrees(t), briefing_number(t)) if minister else ((), 0)
    deal = write(decrees[0]) if decrees else ""
    if deal != ministry.decrees if deal else number not in (0, ministry.briefed):
        t.tell(Briefing(deal), minister)
    ministry.decrees, ministry.briefed = deal, number
    if minister and any(given.notice == GameOver() for given in t.notices) and has_a_record(t):
        t.tell(Record(), minister)
