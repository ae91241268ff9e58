"""What only a Minister with no stake may read."""

from bot.host.minister.decrees import briefing_number, has_a_record, neutral_minister, open_decrees
from bot.host.screens.result import result_of
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from render.host.minister import decrees as words
from render.screen import Screen


async def briefing_for(t: LoadedTable, user: int | None) -> Screen | None:
    if not (briefing_number(t) and await _governs(t, user)):
        return None
    return words.briefing(scene_of(t), open_decrees(t), t.game.petitions(t.match.state))


async def record_for(t: LoadedTable, user: int | None) -> Screen | None:
    if not (has_a_record(t) and await _governs(t, user)):
        return None
    return words.record(scene_of(t), await result_of(t), [seat.user for seat in t.table.seats])


async def _governs(t: LoadedTable, user: int | None) -> bool:
    return user is not None and user == await neutral_minister(t)
