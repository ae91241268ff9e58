"""The Minister's pick of a decree."""

from bot.host.commands.base import Command, read_here, table_here
from bot.host.edit_table import edit_table
from bot.host.host import Host
from bot.host.messages import Reply, aside
from bot.host.minister.authority import read_reason, require_official
from bot.host.minister.powers.use import Use
from bot.host.people import Caller
from bot.host.screens.scene import scene_of
from bot.host.tables.decrees import open_decrees
from bot.host.tables.stakes import has_stake
from engine.notation import write
from render.host.notices import decrees as words
from render.verbs import Choice, Param, Refused


async def issue(host: Host, caller: Caller, decree: str, line: str = "") -> Reply:
    async with edit_table(host, await table_here(host, caller), caller) as t:
        await require_official(t, caller)
        t.require_playing()
        if has_stake(t.table, caller.user):
            raise Refused(words.HAS_STAKE())
        picked = next((each for each in open_decrees(t) if write(each) == decree), None)
        if picked is None:
            raise Refused(words.NONE_OPEN())
        Use(t, caller.person, read_reason(line)).log(picked)
    return aside(words.ISSUED())


async def _suggest(host: Host, caller: Caller) -> list[Choice]:
    t = await read_here(host, caller)
    await require_official(t, caller)
    scene = scene_of(t)
    return [Choice(words.described(scene, each)[0], write(each)) for each in open_decrees(t)]


COMMANDS = [
    Command(
        "minister decree",
        words.DECREE(),
        issue,
        (Param("decree", words.WHICH()), Param("line", words.LINE(), required=False)),
        {"decree": _suggest},
    )
]
