"""Sending a league's posts, and keeping its sign-up current."""

import logging

from msgspec.structs import replace

from bot.host.host import Host
from bot.host.leagues import pings
from bot.host.leagues.jobs import (
    BALLOT,
    OF_BEING_OUT,
    SIGN_UP,
    LeaguePost,
    RedrawSignUp,
    Topic,
)
from bot.host.leagues.league import League
from bot.host.leagues.transaction import read_league
from bot.host.messages import Address, Letter, Message, Posted, Undeliverable
from bot.host.screens import league as screens
from bot.store.change import Change
from bot.store.database import StoreError
from render.host.layout import mention
from render.language import speaking
from render.wording import lines

log = logging.getLogger(__name__)


async def redraw(host: Host, errand: RedrawSignUp) -> None:
    """Bring every copy of a league's sign-up up to date, and close a ballot that is over."""
    league = await read_league(host, errand.league)
    if errand.version != league.sign_up_version:
        return
    with speaking(league.language):
        message = Message(await screens.sign_up(host, league), Address(league.id))
    for post in await host.store.posts(league.id, SIGN_UP):
        await host.chat.redraw(Posted(*post), message)
    if league.agree_to_cancel is None and (ballots := await host.store.posts(league.id, BALLOT)):
        for post in ballots:
            await host.chat.retire(Posted(*post))
        await host.store.commit(Change().forget_posts(league.id, BALLOT))


def _still_concerned(league: League, owed: LeaguePost) -> list[int]:
    if owed.topic in OF_BEING_OUT:
        return [number for number in owed.calls if league.entrants[number].out]
    return list(owed.calls)


async def send(host: Host, owed: LeaguePost, done: Change) -> None:
    league = await read_league(host, owed.league)
    called = [await pings.called(host, league, n) for n in _still_concerned(league, owed)]
    users = tuple(user for user, _ in called if user)
    roles = tuple(role for _, role in called if role)
    if (owed.again or owed.topic in OF_BEING_OUT) and not (users or roles):
        return
    if owed.topic is Topic.CANCEL_ASKED and league.agree_to_cancel is None:
        return
    try:
        with speaking(league.language):
            screen = await screens.post(host, league, owed)
    except StoreError:
        raise
    except Exception:  # tried again, it would hold up the league for ever
        log.exception("A post of league %x could not be worded", league.id)
        return
    mentions = " ".join([*map(mention, users), *(f"<@&{role}>" for role in roles)])
    screen = replace(screen, text=lines(screen.text, mentions))
    message = Message(screen, pings=users, ping_roles=roles)
    try:
        posted = await host.chat.send(Letter(owed.nonce, league.id, message, league.channel))
    except Undeliverable as why:  # /league standings still tells it
        log.warning("A post of league %x bounced: %s", league.id, why)
        return
    if posted and owed.topic is Topic.CANCEL_ASKED:
        done.remember_post(league.id, BALLOT, *posted)
