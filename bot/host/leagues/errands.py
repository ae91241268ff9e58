"""A league's slow work, one piece at a time. Any of it can be run twice."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from bot.host.clocks.clock import DAY, MINUTE, Countdown
from bot.host.host import Host
from bot.host.leagues import draw, entries, posts
from bot.host.leagues.jobs import AlignTable, Errand, LeaguePost, SeatRound, Topic
from bot.host.leagues.league import MODERATORS, League, Pairing, Round, Stage
from bot.host.leagues.standings import standings
from bot.host.leagues.transaction import edit_league, read_league
from bot.host.lobbies import opening, threads
from bot.host.lobbies.seating import seat_computer, seat_person, start
from bot.host.messages import Undeliverable, Unreachable
from bot.host.notices.announcer import Before
from bot.host.notices.kinds.league import (
    Deserted,
    DesertedTooLong,
    LeagueCancelled,
    LeagueTable,
    NewThread,
    RoundTimeUp,
)
from bot.host.notices.kinds.seats import Lobby
from bot.host.people.person import Caller, Person
from bot.host.tables import autoplay, pauses, seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause, Terms
from bot.host.tables.table import Status
from bot.host.tables.transaction import conclude, edit_table, read_table, save
from bot.store.change import Change
from bot.store.database import StoreError
from engine.game import Close
from engine.match import Verdict, Via
from render.host.leagues import commands as words
from render.language import speaking
from render.verbs import Refused

RETRY_THREADS = 5 * MINUTE
OPENS_WITHIN = DAY


log = logging.getLogger(__name__)


async def run(host: Host, errand: Errand, _: None, done: Change) -> Sequence[Errand]:
    """It is tried again if the disk or the chat is out."""
    if isinstance(errand, LeaguePost):
        with suppress(Refused):  # its league has been erased, or has stopped
            await posts.send(host, errand, done)
        return ()
    try:
        if isinstance(errand, SeatRound):
            await _seat_round(host, await read_league(host, errand.league))
        elif isinstance(errand, AlignTable):
            await _align(host, await read_league(host, errand.league), errand)
        else:
            await posts.redraw(host, errand)
    except (StoreError, Unreachable):
        raise
    except Refused:
        pass
    except Exception:
        log.exception("%s of %x failed", type(errand).__name__, errand.league)
    return ()


async def _align(host: Host, league: League, errand: AlignTable) -> None:
    if (pairing := _pairing(league, errand.table)) is None:
        return
    try:
        if await host.store.table(pairing.table) is None:
            await _open(host, league, pairing)
        await _bring_into_line(host, league, pairing, errand.warn)
    except Refused:  # it has not opened, or has stopped, so it cannot tell the league itself
        await host.store.commit(Change().tell_league(league.id, pairing.table))
        host.sleeper.expect(0)


def _pairing(league: League, table_id: int) -> Pairing | None:
    pairings = league.current.pairings if league.current else ()
    return next((pairing for pairing in pairings if pairing.table == table_id), None)


def _needs_a_round(league: League) -> bool:
    return league.stage is Stage.RUNNING and not league.pauses and not league.current


async def _seat_round(host: Host, league: League) -> None:
    if not _needs_a_round(league):
        return
    found: dict[int, Person | None] = {}
    for number in league.playing:
        with suppress(Unreachable):
            found[number] = await host.chat.member(league.guild, league.entrants[number].user or 0)
    async with edit_league(host, league.id) as loaded:
        league = loaded.league
        if not _needs_a_round(league):
            return
        for number in found.keys() & league.playing:
            if person := found[number]:
                league.entrants[number].name = person.name
            else:
                entries.drop_out(loaded, number)
        if len(league.playing) < 2:
            if league.rounds:
                loaded.end(Stage.OVER, Topic.CHAMPION)
            else:
                loaded.end(Stage.CANCELLED, Topic.CANCELLED)
            return
    # The draw is slow, and the sleeper would wait for the league's lock with every table's timers.
    title, drawn_for = host.titles[league.game], league.playing
    pack = (await host.packs.stored(title, league.settings.pack)).pack
    best, allowed = title.game.best_seats(pack), title.game.seats(pack)
    sizes = draw.table_sizes(len(drawn_for), best, allowed)
    tables = await asyncio.to_thread(_draw, league, sizes)
    async with edit_league(host, league.id) as loaded:
        if not _needs_a_round(loaded.league):
            return
        if loaded.league.playing != drawn_for:
            loaded.align_all()
            return
        pairings = [
            Pairing(
                entries.new_id(), each, limit=Countdown(OPENS_WITHIN, loaded.now), unopened=True
            )
            for each in tables
        ]
        loaded.league.rounds.append(Round(pairings))
        loaded.align_all()
        loaded.post(Topic.ROUND)


def _draw(league: League, sizes: list[int]) -> list[list[int]]:
    """Seat by the standings, and by lot among those who are level."""
    chance = Random(league.id + len(league.rounds))
    place = {standing.entrant: standing.place for standing in standings(league)}
    ranked = sorted(league.playing, key=lambda number: (place[number], chance.random()))
    return draw.seat(ranked, [pairing.entrants for pairing in league.pairings], sizes, chance)


def _table_name(league: League, pairing: Pairing) -> str:
    number = [each.table for each in league.rounds[-1].pairings].index(pairing.table) + 1
    with speaking(league.language):
        return words.TABLE_NAME(league=league.name, round=len(league.rounds), table=number)


async def _thread_for(host: Host, league: League, pairing: Pairing) -> int | None:
    name, title = _table_name(league, pairing), host.titles[league.game]
    with suppress(Undeliverable):
        return await threads.find_or_open(
            host, league.home, name, title, league.language, pairing.lost_threads
        )
    async with edit_league(host, league.id) as loaded:
        if current := loaded.league.current:
            current.retry_at = loaded.now + RETRY_THREADS
            if not current.refusal_told:
                current.refusal_told = True
                loaded.post(Topic.NO_THREADS, [MODERATORS])
    return None


def _is_live(league: League, pairing: Pairing) -> bool:
    return league.is_open and not league.pauses and not pairing.time_called


async def _open(host: Host, league: League, pairing: Pairing) -> None:
    if not _is_live(league, pairing):
        return
    if (thread := await _thread_for(host, league, pairing)) is None:
        return
    # Its time is saved first, since after a crash this is only run again if there is no table.
    async with edit_league(host, league.id) as loaded:
        its = _pairing(loaded.league, pairing.table)
        if its is None or not _is_live(loaded.league, its):
            return
        its.limit, its.unopened = Countdown(league.settings.round_time, loaded.now), False
    # Read again under the lock, so that nobody who has just erased their data is seated.
    async with host.lock(league.id):
        league = await read_league(host, league.id)
        if (pairing_now := _pairing(league, pairing.table)) is None:
            return
        caller = Caller(Person(0, ""), league.started_by, league.guild, thread, league.home)
        t = await _seated_table(host, league, pairing_now, caller)
        t.tell(Lobby())  # so that the commitment precedes the dice
        await start(t, caller)
        waiting = [seat.user for n, seat in enumerate(t.table.seats) if n not in t.match.due]
        t.tell(LeagueTable(pairing_now.limit.reaches()), *waiting)
        await save(host, t, await conclude(host, t, Before(thread)))


async def _seated_table(
    host: Host, league: League, pairing: Pairing, caller: Caller
) -> LoadedTable:
    title, settings = host.titles[league.game], league.settings
    edition = await host.packs.stored(title, settings.pack)
    size = max(len(pairing.entrants), title.game.seats(edition.pack).start)
    terms = Terms(settings.turn_time, seats=size, overlap_chosen=True, suggestions=False)
    t = opening.new_table(host, caller, title, edition, settings.options, terms)
    table = t.table
    table.id, table.league, table.opener, table.thread.own = pairing.table, league.id, None, True
    table.name, table.language = _table_name(league, pairing), league.language
    names = league.names()
    for seat, number in enumerate(pairing.entrants):
        entrant = league.entrants[number]
        if entrant.user is not None and number not in pairing.forfeits:
            with suppress(Refused):  # they are at too many tables, and so forfeit
                await seat_person(t, Person(entrant.user, names[number]))
        if len(table.seats) == seat:
            seat_computer(t)
    while len(table.seats) < size:
        seat_computer(t)
    return t


async def _bring_into_line(host: Host, league: League, pairing: Pairing, warn: bool) -> None:
    was, thread = (await read_table(host, pairing.table)).table, None
    lost = Pause.CHANNEL in was.pauses and was.channel in pairing.lost_threads
    if lost and _is_live(league, pairing):
        thread = await _thread_for(host, league, pairing)
    async with edit_table(host, pairing.table) as t:
        table = t.table
        if table.status is not Status.PLAYING:
            return
        for seat, number in zip(list(table.seats), pairing.entrants, strict=False):
            own = seat.user is not None and league.entrants[number].user == seat.user
            if own and number in pairing.forfeits:
                await seats.depart(t, seat.user or 0)
        if thread is not None and Pause.CHANNEL in table.pauses:
            table.channel, table.thread.parent = thread, league.home
            pauses.lift(t, Pause.CHANNEL)
            t.tell(NewThread())
        if league.stage is Stage.CANCELLED:
            t.tell(LeagueCancelled())
            t.play(None, Close(), Via.HOST)
            t.play(None, Verdict(()), Via.HOST)
        elif pairing.time_called:
            await _play_out(t, deserted=bool(pairing.deserted_until))
        elif Pause.LEAGUE in league.pauses:
            pauses.begin(t, Pause.LEAGUE)
        else:
            pauses.lift(t, Pause.LEAGUE)
            if warn and pairing.deserted_until and table.people:
                here = (seat.user for n, seat in enumerate(table.seats) if not t.away(n))
                t.tell(Deserted(pairing.deserted_until), *here)


async def _play_out(t: LoadedTable, deserted: bool) -> None:
    """Finish the shift or the round, so that nobody has had a turn more, and end the game."""
    turn, number = t.match.turn, t.round_of(None)
    while t.match.due and (t.match.turn == turn or t.round_of(None) == number):
        await autoplay.stand_in(t, t.match.due[0])
        await asyncio.sleep(0)
    t.tell(DesertedTooLong() if deserted else RoundTimeUp())
    if t.match.due:
        t.play(None, Close(), Via.HOST)
