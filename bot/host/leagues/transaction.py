"""The one way that a league changes: lock, load, read its tables' news, change, commit, tell."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from bot.host.host import Host
from bot.host.leagues import pings
from bot.host.leagues.jobs import RedrawSignUp, Topic
from bot.host.leagues.league import League
from bot.host.leagues.loaded_league import LoadedLeague
from bot.host.leagues.rounds import advance, read_news
from bot.store.change import Change, SavedLeague
from bot.store.database import StoreError
from engine.match import encode
from render.host.leagues import commands as words
from render.verbs import Refused

log = logging.getLogger(__name__)


async def read_league(host: Host, league_id: int) -> League:
    """Load a league to read, without waiting for its lock."""
    if (doc := await host.store.leagues.doc(league_id)) is None:
        raise Refused(words.NO_SUCH_LEAGUE)
    try:
        league = msgspec.json.decode(doc, type=League)
    except (msgspec.MsgspecError, UnicodeError):
        log.error("League %x: its save cannot be read", league_id)
        await host.store.commit(Change().stop_league(league_id))
        raise Refused(words.DAMAGED) from None
    league.give_back(host.sleeper.downtime)
    return league


@asynccontextmanager
async def edit_league(host: Host, league_id: int) -> AsyncIterator[LoadedLeague]:
    """Change a league. If the block raises, nothing has happened."""
    async with host.lock(league_id):
        league = await read_league(host, league_id)
        loaded = LoadedLeague(league, host.clock.now() + 0.001)  # the sleeper's grace
        shown = _on_the_sign_up(league)
        if league.restored < host.restored and league.is_open:
            league.restored = host.restored
            loaded.post(Topic.RESTORED)
            loaded.align_all()
        await read_news(host, loaded)
        yield loaded
        advance(loaded)
        if _on_the_sign_up(league) != shown:
            league.sign_up_version += 1
            loaded.owed.append(RedrawSignUp(league=league.id, version=league.sign_up_version))
        await pings.arrange(host, loaded)
        await save_league(host, loaded)


def _on_the_sign_up(league: League) -> object:
    names = [league.entrants[number].name for number in league.playing]
    asked = league.agree_to_cancel is not None
    return league.stage, league.takes_entries, league.settings, names, asked


async def save_league(host: Host, loaded: LoadedLeague) -> None:
    league, timer = loaded.league, loaded.league.next_timer()
    wake_at = None if timer is None else timer - league.downtime
    row = SavedLeague(
        id=league.id,
        guild=league.guild,
        open=league.is_open,
        opened_at=league.opened_at,
        wake_at=wake_at,
        pack=league.settings.pack,
        doc=encode(league),
    )
    host.errands.owe(loaded.change, loaded.owed)
    await host.store.commit(loaded.change.save_league(row, loaded.news_read))
    host.errands.accept(loaded.owed)
    if wake_at is not None:
        host.sleeper.expect(wake_at)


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
