"""What anybody may see of a table."""

from functools import partial

from bot.host.clocks import turn_clocks
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority, Pause
from bot.host.tables.table import Status
from render.host.tables import scene as words
from render.host.tables.scene import Scene
from render.verbs import Refused

_WHY_PAUSED = {
    Pause.MINISTER: words.BY_THE_MINISTER,
    Pause.DISPUTE: words.DISPUTED,
    Pause.ABSENT: words.ALL_AWAY,
    Pause.CHANNEL: words.CHANNEL_LOST,
    Pause.SERVER: words.SERVER_LOST,
    Pause.LEAGUE: words.BY_THE_LEAGUE,
}


def scene_of(t: LoadedTable) -> Scene:
    table = t.table
    limit, dispute, held = table.time_limit, table.ministry.dispute, table.paused.by_ministry
    whys = _WHY_PAUSED
    if held and held.by is Authority.NEUTRAL:
        whys = whys | {Pause.MINISTER: words.BY_A_NEUTRAL}
    return Scene(
        presenter=t.presenter,
        pack=t.pack,
        names=t.names,
        channel=table.channel,
        view=t.view(None) if t.started else None,
        due=t.match.due if t.started and table.status is Status.PLAYING else (),
        pauses=[whys[pause] for pause in table.pauses],
        trouble=partial(str, table.paused.bounce or ""),
        dispute_lapses=dispute.expires if dispute else 0,
        pause_ends=held.expires if held else 0,
        deadlines=[turn_clocks.deadline(seat) for seat in table.seats],
        last_call=limit.clock.reaches() if limit and not limit.called else None,
        name=table.name,
        guild=table.guild,
    )


def paused(t: LoadedTable) -> Refused:
    scene = scene_of(t)
    return Refused(lambda: scene.why_paused)
