"""The means to tell a table's log and its notices."""

import logging
from functools import reduce
from operator import or_

import msgspec

from bot.host.minister import votes
from bot.host.minister.powers.catalogue import DEEDS, powers_of
from bot.host.notices.kinds.votes import VoteDropped
from bot.host.notices.notice import Notice, Request
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Proposal
from engine.match import encode
from engine.public_log import Numbering
from render.host import buttons
from render.host.minister.requests import request_words
from render.host.notices.telling import Said, Telling
from render.host.notices.votes import vote_line
from render.host.tables.scene import Scene
from render.host.tables.story import Story
from render.screen import Button
from render.verbs import Refused

VOTES_SHOWN = 3

log = logging.getLogger(__name__)


def story_of(t: LoadedTable, numbers: Numbering | None = None) -> Story:
    turn = t.match.turn if t.started and t.match.due else None
    rewinds = {n: (start.round, start.seat) for n, start in t.table.ministry.rewinds.items()}
    return Story(t.presenter, t.pack, t.table.names_at, rewinds, DEEDS, turn, numbers)


def _request(t: LoadedTable, request: Request) -> str:
    power = powers_of([t.title])[request.power].words
    return request_words(
        power, t.presenter.title, t.pack, request.by, request.terms, request.reason
    )


def _in_words(why: Refused | None) -> str:
    try:
        return str(why or "")
    except Exception:
        log.exception("A refusal could not be put into words")
        return ""


async def said(t: LoadedTable, notice: Notice, scene: Scene, who: str = "") -> Said:
    """Word a notice, with the log entry, event or request that it is about."""
    quoted = obstacle = ""
    match notice.quotes:
        case int(n):
            told = story_of(t).lines(await history.read(t, n, n + history.TURN_ENTRIES), None)
            quoted = told[0].text if told else ""
        case dict(stored):
            # Through JSON, since being stored has turned its numbered keys into text.
            event = msgspec.json.decode(encode(stored), type=reduce(or_, t.game.events))
            quoted = story_of(t).narrate(event, t.names)
        case Request() as request:
            quoted = _request(t, request)
            if isinstance(notice, VoteDropped) and notice.values is not None:
                obstacle = _in_words(await votes.obstacle(t, request.power, notice.values))
    return notice.said(Telling(scene, who, quoted, obstacle))


def ballots(
    t: LoadedTable, asked: list[Proposal], reader: int | None = None
) -> list[tuple[str, list[Button]]]:
    """A reader can only withdraw a request of their own."""
    return [
        (
            vote_line(p.number, _request(t, p.request)),
            (buttons.withdrawal if p.by.user == reader else buttons.ballot)(
                p.number, t.table.restored
            ),
        )
        for p in asked[:VOTES_SHOWN]
    ]
