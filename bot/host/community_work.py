"""What the outbox and the sleeper are handed for leagues and for the results channel."""

import logging

from bot.host.community.leagues import errands
from bot.host.community.leagues.edit_league import edit_league, read_league
from bot.host.edit_table import read_table
from bot.host.host import Host
from bot.host.messages import Letter, Message, Unreachable
from bot.host.notices.owed import CommunityItem, Errand, LeaguePost, Report
from bot.host.screens import league as screens
from bot.host.screens.scene import scene_of
from bot.store.change import Change
from bot.store.files import StoreError
from render.host import stats
from render.language import speaking
from render.verbs import Refused

log = logging.getLogger(__name__)


async def attend(host: Host, item: CommunityItem) -> Letter | None:
    """Run an errand, or word a post. It is tried again if the disk or the chat is out."""
    try:
        if isinstance(item, Errand):
            await errands.run(host, item)
            return None
        return await (_post(host, item) if isinstance(item, LeaguePost) else _report(host, item))
    except (StoreError, Unreachable):
        raise
    except Refused:  # it has been erased, or has stopped
        return None
    except Exception:
        log.exception("%s of %x failed", type(item).__name__, item.table)
        return None


async def _post(host: Host, owed: LeaguePost) -> Letter:
    league = await read_league(host, owed.league)
    with speaking(league.language):
        screen = await screens.post(host, league, owed)
    return Letter(owed.nonce, league.id, Message(screen), league.channel)


async def _report(host: Host, owed: Report) -> Letter | None:
    t = await read_table(host, owed.table)
    table, outcome = t.table, t.match.outcome
    assert outcome is not None
    if not host.chat.hides_nothing(table.guild or 0, table.channel or 0, owed.channel):
        return None
    with speaking(table.language):
        screen = stats.report(scene_of(t), t.match.winners, outcome.places, owed.overruled)
    return Letter(owed.nonce, table.id, Message(screen, silent=True), owed.channel)


async def wake_league(host: Host, league_id: int) -> None:
    try:
        async with edit_league(host, league_id):
            pass
    except StoreError:
        raise
    except Refused:  # its save is damaged, and reading it has stopped it
        return
    except Exception:  # left as it is, it would be due again at once, for ever
        log.exception("League %x has stopped", league_id)
        await host.store.commit(Change().stop_league(league_id))
