"""What the outbox and the sleeper are handed for leagues and for the results channel."""

import logging

from msgspec.structs import replace

from bot.host.host import Host
from bot.host.leagues import errands, pings
from bot.host.leagues.league import League
from bot.host.leagues.transaction import edit_league, read_league
from bot.host.messages import Address, Letter, Message, Posted, Unreachable
from bot.host.notices.owed import CommunityItem, Errand, LeaguePost, Report
from bot.host.screens import league as screens
from bot.host.screens.scene import scene_of
from bot.host.tables.transaction import read_table
from bot.store.change import Change
from bot.store.database import StoreError
from render.host.layout import mention
from render.host.leagues.commands import BALLOT, NOTICE, OF_BEING_OUT, Topic
from render.host.people import stats
from render.language import speaking
from render.verbs import Refused
from render.wording import lines

log = logging.getLogger(__name__)


async def attend(host: Host, item: CommunityItem) -> Letter | None:
    """Run an errand, or word a post. It is tried again if the disk or the chat is out."""
    letter = await _attend(host, item)
    if not (letter and isinstance(item, LeaguePost) and item.topic is Topic.CANCEL_ASKED):
        return letter
    if posted := await host.chat.send(letter):
        await host.store.commit(Change().remember_post(item.league, BALLOT, *posted))
    return None


async def _attend(host: Host, item: CommunityItem) -> Letter | None:
    try:
        if isinstance(item, Errand):
            await (_redraw(host, item) if item.notice else errands.run(host, item))
            return None
        return await (_post(host, item) if isinstance(item, LeaguePost) else _report(host, item))
    except (StoreError, Unreachable):
        raise
    except Refused:  # it has been erased, or has stopped
        return None
    except Exception:
        log.exception("%s of %x failed", type(item).__name__, item.table)
        return None


async def _redraw(host: Host, errand: Errand) -> None:
    """Bring every copy of a league's notice up to date, and close a ballot that is over."""
    league = await read_league(host, errand.league)
    if errand.notice != league.notice_version:
        return
    with speaking(league.language):
        message = Message(await screens.notice(host, league), Address(league.id))
    for post in await host.store.posts(league.id, NOTICE):
        await host.chat.redraw(Posted(*post), message)
    if league.agree_to_cancel is None and (ballots := await host.store.posts(league.id, BALLOT)):
        for post in ballots:
            await host.chat.retire(Posted(*post))
        await host.store.commit(Change().forget_posts(league.id, BALLOT))


def _still_concerned(league: League, owed: LeaguePost) -> list[int]:
    if owed.topic in OF_BEING_OUT:
        return [number for number in owed.calls if league.entrants[number].out]
    return list(owed.calls)


async def _post(host: Host, owed: LeaguePost) -> Letter | None:
    league = await read_league(host, owed.league)
    called = [await pings.called(host, league, n) for n in _still_concerned(league, owed)]
    users = tuple(user for user, _ in called if user)
    roles = tuple(role for _, role in called if role)
    if (owed.again or owed.topic in OF_BEING_OUT) and not (users or roles):
        return None
    if owed.topic is Topic.CANCEL_ASKED and league.agree_to_cancel is None:
        return None
    with speaking(league.language):
        screen = await screens.post(host, league, owed)
    mentions = " ".join([*map(mention, users), *(f"<@&{role}>" for role in roles)])
    screen = replace(screen, text=lines(screen.text, mentions))
    message = Message(screen, pings=users, ping_roles=roles)
    return Letter(owed.nonce, league.id, message, league.channel)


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
