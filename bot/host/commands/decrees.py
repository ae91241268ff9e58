"""The Minister's briefing, and their pick of a decree."""

from collections.abc import Sequence
from dataclasses import replace

from bot.host.commands.base import Command, Press, on, read_here, slash_commands, table_here
from bot.host.host import Host
from bot.host.messages import Reply, aside
from bot.host.minister.authority import read_reason, require_official
from bot.host.minister.decrees import open_decrees
from bot.host.minister.powers.power import Use
from bot.host.people.person import Caller
from bot.host.screens.briefing import briefing_for
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.stakes import is_neutral
from bot.host.tables.transaction import edit_table, read_table
from bot.host.title import Title
from engine.notation import Action, write
from render.host import controls
from render.host.minister import decrees as words
from render.host.tables.posts import by_dm
from render.verbs import Choice, Param, Refused


async def _on_offer(t: LoadedTable, caller: Caller) -> Sequence[Action]:
    await require_official(t, caller)
    t.require_playing()
    if not await is_neutral(t, caller.user):
        raise Refused(words.HAS_A_VOTE if t.presenter.decrees_voted(t.pack) else words.HAS_STAKE)
    return open_decrees(t)


async def issue(host: Host, caller: Caller, decree: str, line: str = "") -> Reply:
    async with edit_table(host, await table_here(host, caller), caller) as t:
        picked = next((each for each in await _on_offer(t, caller) if write(each) == decree), None)
        if picked is None:
            raise Refused(words.NONE_OPEN)
        Use(t, caller.person, read_reason(line)).log(picked)
    return aside(words.ISSUED())


@on(controls.PickDecree)
async def pick(host: Host, caller: Caller, press: Press[controls.PickDecree]) -> Reply:
    return await issue(host, replace(caller, table=press.address.table), press.control.decree)


@on(controls.Briefing)
async def refresh(host: Host, caller: Caller, press: Press[controls.Briefing]) -> Reply:
    t = await read_table(host, press.address.table)
    await require_official(t, caller)
    if (screen := await briefing_for(t, caller.user)) is None:
        raise Refused(words.NO_BRIEFING)
    return Reply(by_dm(words.with_refresh(screen), scene_of(t)), t.address)


async def _suggest(host: Host, caller: Caller) -> list[Choice]:
    t = await read_here(host, caller)
    dealt, scene = await _on_offer(t, caller), scene_of(t)
    return [Choice(t.presenter.decree(scene.view, each)[0], write(each)) for each in dealt]


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    return [
        Command(
            "minister decree",
            words.DECREE(),
            issue,
            (Param("decree", words.WHICH()), Param("line", words.LINE(), required=False)),
            {"decree": _suggest},
        )
    ]
