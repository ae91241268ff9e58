"""The one way that a league changes: lock, load, read its tables' news, change, commit, tell."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import msgspec

from bot.host.community.leagues.league import League, Pairing, Round, Stage
from bot.host.community.leagues.scoring import read_result
from bot.host.edit_table import read_table
from bot.host.host import Host
from bot.host.notices.owed import Errand, LeaguePost
from bot.store.change import Change, SavedLeague
from engine.match import encode
from render.host import league as words
from render.host.league import Topic
from render.host.scene import Pause
from render.verbs import Refused

NEW_THREADS_A_TABLE = 2

log = logging.getLogger(__name__)


@dataclass
class LoadedLeague:
    """A league in memory, with what its change has come to owe."""

    league: League
    now: float
    change: Change = field(default_factory=Change)
    owed: list[Errand | LeaguePost] = field(default_factory=list)
    news_read: int = 0

    def post(self, topic: Topic) -> None:
        league = self.league
        rounds = len(league.rounds) - bool(league.current and topic is not Topic.ROUND)
        self.owed.append(LeaguePost(league=league.id, topic=topic, rounds=rounds))

    def see_to(self, pairing: Pairing) -> None:
        self.owed.append(Errand(league=self.league.id, pairing=pairing.table))

    def see_to_everything(self) -> None:
        """Have each unfinished table brought into line, or else the next round seated."""
        if current := self.league.current:
            for pairing in (pairing for pairing in current.pairings if not pairing.places):
                self.see_to(pairing)
        elif self.league.stage is Stage.RUNNING:
            self.owed.append(Errand(league=self.league.id))


async def read_league(host: Host, league_id: int) -> League:
    """Load a league to read, without waiting for its lock."""
    if (doc := await host.store.leagues.doc(league_id)) is None:
        raise Refused(words.NO_SUCH_LEAGUE())
    try:
        league = msgspec.json.decode(doc, type=League)
    except (msgspec.MsgspecError, UnicodeError):
        log.error("League %x: its save cannot be read", league_id)
        await host.store.commit(Change().stop_league(league_id))
        raise Refused(words.DAMAGED()) from None
    league.give_back(host.sleeper.downtime)
    return league


@asynccontextmanager
async def edit_league(host: Host, league_id: int) -> AsyncIterator[LoadedLeague]:
    """Change a league. If the block raises, nothing has happened."""
    async with host.lock(league_id):
        league = await read_league(host, league_id)
        loaded = LoadedLeague(league, host.clock.now() + 0.001)  # the sleeper's grace
        if league.restored < host.restored and league.is_open:
            league.restored = host.restored
            loaded.post(Topic.RESTORED)
            loaded.see_to_everything()
        await _read_news(host, loaded)
        yield loaded
        _advance(loaded)
        await save_league(host, loaded)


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
    for item in loaded.owed:
        loaded.change.owe(item.nonce, league.id, encode(item))
    await host.store.commit(loaded.change.save_league(row, loaded.news_read))
    host.outbox.accept(loaded.owed)
    if wake_at is not None:
        host.sleeper.expect(wake_at)


async def _read_news(host: Host, loaded: LoadedLeague) -> None:
    league, news = loaded.league, await host.store.leagues.news(loaded.league.id)
    loaded.news_read = max((number for number, _ in news), default=0)
    changed, corrected = {table for _, table in news}, False
    for each in league.rounds if league.stage is not Stage.CANCELLED else ():
        for pairing in (pairing for pairing in each.pairings if pairing.table in changed):
            before = pairing.places
            await _read_table(host, loaded, each, pairing)
            corrected |= each.closed and pairing.places != before
    if corrected:
        loaded.post(Topic.CORRECTED)


async def _read_table(host: Host, loaded: LoadedLeague, its: Round, pairing: Pairing) -> None:
    try:
        t = await read_table(host, pairing.table)
    except Refused:  # it never opened, or has stopped
        if its.time_called and not pairing.places:
            pairing.places = [1 + (entrant in pairing.forfeits) for entrant in pairing.entrants]
        return
    await read_result(loaded.league, pairing, t)
    thread, lost = t.table.channel or 0, pairing.lost_threads
    if Pause.CHANNEL in t.table.pauses and thread not in lost and len(lost) < NEW_THREADS_A_TABLE:
        lost.append(thread)
        loaded.see_to(pairing)


def _advance(loaded: LoadedLeague) -> None:
    """Do whatever has become due."""
    league, current = loaded.league, loaded.league.current
    if (timer := league.next_timer()) is None or timer > loaded.now:
        return
    if current is None:
        league.stage = Stage.CANCELLED
        loaded.post(Topic.LAPSED)
        return
    if all(pairing.places for pairing in current.pairings):
        current.closed = True
        if len(league.rounds) == league.length:
            league.stage = Stage.OVER
        loaded.post(Topic.CHAMPION if league.stage is Stage.OVER else Topic.STANDINGS)
    else:
        current.time_called |= current.limit.reaches() <= loaded.now
        current.retry_at = None
    loaded.see_to_everything()
