"""How a league moves on: by its tables' news, and by its timers."""

from bot.host.clocks.clock import DAY
from bot.host.host import Host
from bot.host.leagues import scoring
from bot.host.leagues.jobs import Topic
from bot.host.leagues.league import LOOKS_EVERY, MODERATORS, League, Pairing, Round, Stage
from bot.host.leagues.loaded_league import LoadedLeague
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from bot.host.tables.transaction import read_table
from render.verbs import Refused

NEW_THREADS_A_TABLE = 2
LONGEST_GRACE = DAY
"""A deserted table waits one turn time for somebody to come back, and no longer than this."""


def _is_running(league: League) -> bool:
    return league.stage is Stage.RUNNING and not league.pauses


async def read_news(host: Host, loaded: LoadedLeague) -> None:
    league, news = loaded.league, await host.store.leagues.news(loaded.league.id)
    loaded.news_read = max((number for number, _ in news), default=0)
    changed, corrected = {table for _, table in news}, list[int]()
    looking = _is_running(league) and league.looks_at <= loaded.now
    for pairing in league.current.unfinished if league.current else ():
        if looking or 0 < pairing.deserted_until <= loaded.now:
            changed.add(pairing.table)
    for each in league.rounds if league.stage is not Stage.CANCELLED else ():
        for pairing in (pairing for pairing in each.pairings if pairing.table in changed):
            before = pairing.places
            await _read_table(host, loaded, pairing, looking)
            corrected += pairing.entrants if each.closed and pairing.places != before else ()
    if corrected:
        loaded.post(Topic.CORRECTED, set(corrected) if league.is_open else league.playing)


async def _read_table(host: Host, loaded: LoadedLeague, pairing: Pairing, looking: bool) -> None:
    try:
        t = await read_table(host, pairing.table)
    except Refused:  # it never opened, or has stopped
        if pairing.time_called and not pairing.places:
            pairing.places = [1 + (entrant in pairing.forfeits) for entrant in pairing.entrants]
            pairing.unplayed = True
        elif looking and not pairing.unopened:
            _report_stuck(loaded, pairing)
        pairing.deserted_until = 0
        return
    for why, numbers in (await scoring.read_result(loaded.league, pairing, t)).items():
        loaded.post(why, numbers)
    if pairing.places or pairing.time_called:
        return
    if Pause.CHANNEL in t.table.pauses:
        thread, lost = t.table.channel or 0, pairing.lost_threads
        if thread not in lost and len(lost) < NEW_THREADS_A_TABLE:
            lost.append(thread)
            loaded.align(pairing)
        elif thread not in lost:
            _report_stuck(loaded, pairing)
    _follow_desertion(loaded, pairing, t)


def _report_stuck(loaded: LoadedLeague, pairing: Pairing) -> None:
    if not pairing.stuck_told:
        pairing.stuck_told = True
        loaded.post(Topic.TABLE_STUCK, [MODERATORS])


def _follow_desertion(loaded: LoadedLeague, pairing: Pairing, t: LoadedTable) -> None:
    if not (_is_running(loaded.league) and scoring.is_deserted(t, pairing.limit.reaches())):
        pairing.deserted_until = 0
    elif not pairing.deserted_until:
        grace = min(t.table.terms.turn_time or LONGEST_GRACE, LONGEST_GRACE)
        pairing.deserted_until = min(loaded.now + grace, pairing.limit.reaches())
        loaded.align(pairing, warn=True)


def advance(loaded: LoadedLeague) -> None:
    """Do whatever has become due."""
    league, now = loaded.league, loaded.now
    if league.stage is Stage.ENTRIES and league.lapses_at <= now:
        loaded.end(Stage.CANCELLED, Topic.LAPSED)
    paused = league.stage is Stage.RUNNING and league.pauses == [Pause.LEAGUE]
    if paused and league.resumes_at <= now:
        loaded.resume()
    if not _is_running(league):
        return
    if current := league.current:
        _advance_round(loaded, current)
    elif league.looks_at <= now:
        loaded.post(Topic.SEATING_STUCK, [MODERATORS])
        loaded.align_all()


def _advance_round(loaded: LoadedLeague, current: Round) -> None:
    league, now = loaded.league, loaded.now
    if looked := league.looks_at <= now:
        league.looks_at = now + LOOKS_EVERY
    if current.retry_at and current.retry_at <= now:
        current.retry_at = None
        for pairing in current.unfinished:
            loaded.align(pairing)
    for pairing in current.unfinished:
        due = pairing.limit.reaches() <= now or 0 < pairing.deserted_until <= now
        if looked if pairing.time_called else due:
            pairing.time_called = True
            loaded.align(pairing)
    if current.unfinished or current.settles_at > now:
        return
    current.closed, league.agree_to_cancel = True, None
    if len(league.rounds) == league.length or len(league.playing) < 2:
        loaded.end(Stage.OVER, Topic.CHAMPION)
    else:
        loaded.post(Topic.STANDINGS, league.playing)
        loaded.align_all()
