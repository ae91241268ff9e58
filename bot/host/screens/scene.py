"""What anybody may see of a table, and the means to tell its story."""

from functools import reduce
from operator import or_

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Proposal, Status
from engine.match import encode
from engine.public_log import Numbering
from render.host import buttons
from render.host.notices import Notice, Telling
from render.host.notices.turns import Happened, OrderStopped
from render.host.notices.votes import vote_line
from render.host.tables.scene import Scene
from render.host.tables.story import Story
from render.screen import Button

VOTES_SHOWN = 3


def scene_of(t: LoadedTable) -> Scene:
    table = t.table
    limit = table.time_limit
    return Scene(
        presenter=t.presenter,
        pack=t.pack,
        names=t.names,
        channel=table.channel,
        view=t.view(None) if t.started else None,
        due=t.match.due if t.started and table.status is Status.PLAYING else (),
        pauses=table.pauses,
        trouble=table.trouble,
        dispute_lapses=table.dispute_expires or 0,
        pause_ends=table.pause.until if table.pause else 0,
        deadlines=[turn_clocks.deadline(seat) for seat in table.seats],
        last_call=limit.reaches() if limit and not table.time_called else None,
        name=table.name,
    )


def story_of(t: LoadedTable, numbers: Numbering | None = None) -> Story:
    turn = t.match.turn if t.started and t.match.due else None
    return Story(t.presenter, t.pack, t.table.names_at, t.table.rewinds, turn, numbers)


async def telling_of(t: LoadedTable, notice: Notice, scene: Scene, who: str = "") -> Telling:
    """Put into words the log entry or the event that a notice is about, if there is one."""
    story, quoted = story_of(t), ""
    if isinstance(notice, Happened | OrderStopped):
        # Through JSON, since being stored has turned its numbered keys into text.
        event = msgspec.json.decode(encode(notice.event), type=reduce(or_, t.game.events))
        quoted = story.narrate(event, t.names)
    elif (n := notice.about) is not None:
        told = story.lines(await history.read(t, n, n + history.TURN_ENTRIES), None)
        quoted = told[0].text if told else ""
    return Telling(scene, who, quoted)


def ballots(t: LoadedTable, votes: list[Proposal]) -> list[tuple[str, list[Button]]]:
    telling = Telling(scene_of(t))
    return [
        (vote_line(p.number, p.request, telling), buttons.ballot(p.number, t.table.restored))
        for p in votes[:VOTES_SHOWN]
    ]
