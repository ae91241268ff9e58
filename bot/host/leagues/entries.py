"""Opening a league, joining and leaving it, and what a moderator can do to it."""

import math
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.host.clocks.clock import DAY, HOUR
from bot.host.host import Host
from bot.host.leagues.jobs import Topic
from bot.host.leagues.league import ENTRANTS_PAUSE, LONGEST_PAUSE, Entrant, League, Settings, Stage
from bot.host.leagues.loaded_league import LoadedLeague
from bot.host.leagues.transaction import edit_league, save_league
from bot.host.lobbies import opening, threads, turn_times
from bot.host.people.person import Caller, Person
from bot.host.tables.parts import Pause
from bot.host.title import Title
from bot.store.change import Change
from render.escaping import tidy
from render.fitting import length
from render.host.leagues import commands as words
from render.verbs import Refused
from render.wording import lines, timestamp

LEAGUES_A_SERVER = 5
ENTRANTS = 256
ROUNDS = 12
NAME_LENGTH = 50
ENTRIES_OPEN_FOR = 30 * DAY
LONGEST_ROUND = 90 * DAY
TABLE_OPTIONS = ("turn_time", "pace", "pack")
"""The options of /new that a league has too, beside the game's own."""


def new_id() -> int:
    return secrets.randbits(47) | 1 << 47


async def settle_on(
    host: Host,
    caller: Caller,
    title: Title,
    change: Change,
    before: Mapping[str, Any],
    given: Mapping[str, Any],
) -> Settings:
    """Check a change of options as /new would, and work out what the tables will be given."""
    known = {*TABLE_OPTIONS, "round_time", *(param.name for param in title.presenter.options)}
    if "pace" in given or "turn_time" in given:
        known -= {"pace", "turn_time"}
    values = {name: value for name, value in before.items() if name in known} | dict(given)
    trial = await opening.draft(host, caller, title, values, play=False)
    table = trial.table
    table.terms.seats = title.game.best_seats(trial.pack)
    round_time = values.get("round_time") or _round_time(await turn_times.estimate(trial))
    change.statements += trial.change.statements  # which keep the pack, and note the server
    return Settings(
        values, table.pack, table.setup.options, await turn_times.turn_time(trial), round_time
    )


def _round_time(estimate: float) -> int:
    """Allow twice what a game should take, in whole hours or days."""
    unit = DAY if 2 * estimate > DAY else HOUR
    return min(max(math.ceil(2 * estimate / unit), 1) * unit, LONGEST_ROUND)


def _require_threads(host: Host, channel: int) -> None:
    if trouble := host.chat.thread_trouble(channel):
        raise Refused(lines, words.NEEDS_THREADS(), trouble)


async def open_league(
    host: Host, caller: Caller, title: Title, name: str, rounds: int, given: Mapping[str, Any]
) -> League:
    guild, server, name = caller.guild or 0, await host.server(caller.guild), tidy(name)
    if threads.in_plain_thread(host, caller):
        raise Refused(words.IN_A_THREAD)
    if not 0 < length(name) <= NAME_LENGTH:
        raise Refused(words.BAD_NAME, most=NAME_LENGTH)
    opening.check_channel(server, threads.home_of(caller), None)
    opening.require_permissions(caller.missing)
    _require_threads(host, threads.home_of(caller))
    change, now = Change(), host.clock.now()
    defaults = server.defaults.get(title.name, {})
    league = League(
        id=new_id(),
        guild=guild,
        channel=caller.channel,
        name=name,
        game=title.name,
        length=rounds,
        settings=await settle_on(host, caller, title, change, defaults, given),
        language=await opening.language_of(host, caller),
        opened_at=now,
        lapses_at=now + ENTRIES_OPEN_FOR,
        downtime=host.sleeper.downtime,
        restored=host.restored,
        forum=caller.parent,
    )
    async with host.lock(guild):
        if len(await host.store.leagues.open_in(guild)) >= LEAGUES_A_SERVER:
            raise Refused(words.SERVER_FULL, most=LEAGUES_A_SERVER)
        await save_league(host, LoadedLeague(league, now, change))
    return league


def require_open(league: League) -> None:
    if not league.is_open:
        raise Refused(words.ENDED)


def require_unstarted(league: League) -> None:
    require_open(league)
    if league.stage is not Stage.ENTRIES:
        raise Refused(words.STARTED)


def join(loaded: LoadedLeague, person: Person) -> None:
    league, number = loaded.league, loaded.league.number_of(person.user)
    require_open(league)
    if number is not None and not league.entrants[number].out:
        raise Refused(words.IN_ALREADY)
    if not league.takes_entries:
        raise Refused(words.LAST_ROUND)
    if number is None:
        if len(league.entrants) >= ENTRANTS:
            raise Refused(words.FULL, most=ENTRANTS)
        number, league.entries_made = league.entries_made, league.entries_made + 1
        loaded.change.add_entrant(league.id, person.user)
    league.entrants[number] = Entrant(person.user, person.name)


def drop_out(loaded: LoadedLeague, number: int) -> None:
    """Seat somebody no more. A game that they are playing is forfeited."""
    league, entrant = loaded.league, loaded.league.entrants[number]
    entrant.out |= league.is_open  # how a league ended stands
    own = [pairing for pairing in league.pairings if number in pairing.entrants]
    if not own:
        del league.entrants[number]
        loaded.change.remove_entrant(league.id, entrant.user or 0)
    elif league.is_open and not own[-1].places and number not in own[-1].forfeits:
        own[-1].forfeits.append(number)
        loaded.align(own[-1])


def start(host: Host, loaded: LoadedLeague, caller: Caller) -> None:
    league = loaded.league
    require_unstarted(league)
    if len(league.entrants) < 2:
        raise Refused(words.TOO_FEW)
    _require_threads(host, league.home)
    league.stage, league.started_by = Stage.RUNNING, caller.interaction
    loaded.align_all()


def _require_running(league: League) -> None:
    require_open(league)
    if league.stage is Stage.ENTRIES:
        raise Refused(words.NOT_STARTED)


def pause(loaded: LoadedLeague, user: int) -> None:
    """A neutral moderator may pause again to make it longer. An entrant has one short pause."""
    league, stake = loaded.league, loaded.league.has_a_stake(user)
    _require_running(league)
    if stake:
        if Pause.LEAGUE in league.pauses:
            raise Refused(words.PAUSED_UNTIL, when=timestamp(league.resumes_at, "f"))
        if league.entrants_paused_in == len(league.rounds):
            raise Refused(words.ONE_PAUSE)
        league.entrants_paused_in = len(league.rounds)
    league.paused_by_entrant = stake
    league.resumes_at = loaded.now + (ENTRANTS_PAUSE if stake else LONGEST_PAUSE)
    loaded.post(Topic.PAUSED)
    loaded.set_pause(Pause.LEAGUE, True)


def resume(loaded: LoadedLeague, user: int) -> None:
    league = loaded.league
    _require_running(league)
    if Pause.LEAGUE not in league.pauses:
        raise Refused(words.NOT_PAUSED)
    if league.has_a_stake(user) and not league.paused_by_entrant:
        raise Refused(words.NEUTRALS_PAUSE, when=timestamp(league.resumes_at))
    loaded.resume()


def cancel(loaded: LoadedLeague, user: int) -> None:
    """Cancel a league, or for a moderator with a stake in it, ask its entrants."""
    league = loaded.league
    require_open(league)
    number = league.number_of(user)
    if not league.has_a_stake(user):
        loaded.end(Stage.CANCELLED, Topic.CANCELLED)
        return
    if league.agree_to_cancel is None:
        league.agree_to_cancel = []
        loaded.post(Topic.CANCEL_ASKED, (n for n in league.voters if n != number))
    if number in league.voters:
        agree_to_cancel(loaded, user)


def agree_to_cancel(loaded: LoadedLeague, user: int) -> None:
    league, number = loaded.league, loaded.league.number_of(user)
    if league.agree_to_cancel is None:
        raise Refused(words.VOTE_OVER)
    if number is None or number not in league.voters:
        raise Refused(words.NO_VOTE)
    league.agree_to_cancel = sorted({*league.agree_to_cancel, number})
    if not agreements_lacking(league):
        loaded.end(Stage.CANCELLED, Topic.CANCELLED)


def agreements_lacking(league: League) -> int:
    voters = league.voters
    return max(0, len(voters) // 2 + 1 - len(voters.intersection(league.agree_to_cancel or ())))


async def follow_server(host: Host, guild: int, absent: bool) -> None:
    """Stop the leagues of a server that is out of reach, or let them go on."""
    for league_id in await host.store.leagues.open_in(guild):
        with suppress(Refused):
            async with edit_league(host, league_id) as loaded:
                loaded.set_pause(Pause.SERVER, absent)


async def erase(host: Host, user: int) -> None:
    """Take somebody's name and id out of every league. The places that they took stay."""
    for league_id in await host.store.leagues.naming(user):
        try:
            async with edit_league(host, league_id) as loaded:
                if (number := loaded.league.number_of(user)) is not None:
                    entrant = loaded.league.entrants[number]
                    drop_out(loaded, number)
                    entrant.user, entrant.name = None, ""
                loaded.change.remove_entrant(league_id, user)
        except Refused:  # its save is damaged, so one name cannot be picked out of it
            await host.store.commit(
                Change().blank_league(league_id).remove_entrant(league_id, user)
            )
