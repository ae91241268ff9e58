"""`/league`, and the buttons of a league's messages."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.host.clocks.clock import MINUTE
from bot.host.commands import new_tables
from bot.host.commands.base import Command, Press, Suggester, on, slash_commands
from bot.host.host import Host
from bot.host.leagues import entries
from bot.host.leagues.jobs import SIGN_UP
from bot.host.leagues.league import League, Stage
from bot.host.leagues.loaded_league import LoadedLeague
from bot.host.leagues.transaction import edit_league, read_league
from bot.host.messages import Address, Placing, Reply, aside
from bot.host.people.person import Caller
from bot.host.screens import league as screens
from bot.host.title import Title
from render.host.leagues import commands as words
from render.host.leagues import screens as league_screens
from render.language import speaking
from render.screen import Screen
from render.verbs import Choice, Kind, Param, Refused, called

LEAGUES_OFFERED = 25
IN_PRIVATE = Address(prompt=1)
"""Marks the buttons of a private message, so that pressing them posts no further notice."""


async def _moderates(host: Host, caller: Caller) -> bool:
    return caller.guild is not None and (await host.server(caller.guild)).moderates(caller.person)


async def _require_moderator(host: Host, caller: Caller) -> None:
    if not await _moderates(host, caller):
        raise Refused(words.MODERATORS_ONLY)


def _is_here(league: League, caller: Caller) -> bool:
    return league.home in (caller.channel, caller.parent)


def _can_see(host: Host, caller: Caller, league: League) -> bool:
    if _is_here(league, caller) or league.number_of(caller.user) is not None:
        return True
    return host.chat.can_see(league.guild, league.home, caller.person)


async def _known(host: Host, caller: Caller, to_manage: bool) -> list[League]:
    """Return the leagues that somebody can name. One whose channel is gone can still be ended."""
    found = []
    for league_id in await host.store.leagues.of_server(caller.guild or 0, LEAGUES_OFFERED):
        with suppress(Refused):
            found.append(await read_league(host, league_id))
    if to_manage:
        await _require_moderator(host, caller)
        return [league for league in found if league.is_open]
    return [league for league in found if _can_see(host, caller, league)]


async def _find(host: Host, caller: Caller, typed: str, to_manage: bool = False) -> League:
    known = await _known(host, caller, to_manage)
    if typed:
        names = called(typed, (name for each in known for name in (each.label, each.name)))
        known = [each for each in known if each.label in names or each.name in names]
    if not known:
        raise Refused(words.NO_SUCH_LEAGUE if typed else words.NO_LEAGUE)
    known = [league for league in known if _is_here(league, caller)] or known
    in_this_post = [each for each in known if each.is_open and each.channel == caller.channel]
    known = in_this_post or known
    if sum(league.is_open for league in known) > 1:
        raise Refused(words.SEVERAL)
    return known[0]


async def _suggest(to_manage: bool, host: Host, caller: Caller) -> list[Choice]:
    return [Choice(league.name, league.label) for league in await _known(host, caller, to_manage)]


async def _pressed(host: Host, caller: Caller, label: str) -> League:
    if not (len(label) == 12 and set(label) <= set("0123456789abcdef")):
        raise Refused(words.NO_SUCH_LEAGUE)
    league = await read_league(host, int(label, 16))
    if league.guild != caller.guild:
        raise Refused(words.NO_SUCH_LEAGUE)
    return league


async def _sign_up(
    host: Host, caller: Caller, league: League, pressed: Address | None = None
) -> Reply:
    """Show the notice to its own channel, and anywhere else only to the caller."""
    if caller.channel != league.channel or pressed == IN_PRIVATE:
        return Reply(await screens.sign_up(host, league), IN_PRIVATE)
    with speaking(league.language):
        screen = await screens.sign_up(host, league)
    return Reply(screen, Address(league.id), Placing.PUBLIC, keep_as=SIGN_UP)


async def open_league(
    host: Host, caller: Caller, game: str, name: str, rounds: int, **given: Any
) -> Reply:
    await _require_moderator(host, caller)
    league = await entries.open_league(host, caller, host.titles[game], name, rounds, given)
    return await _sign_up(host, caller, league)


async def change_settings(
    title: Title, host: Host, caller: Caller, league: str = "", **given: Any
) -> Reply:
    found = await _find(host, caller, league, to_manage=True)
    if found.game != title.name:
        game = host.titles[found.game].presenter.title
        raise Refused(words.OTHER_GAME, game=game, command=found.game)
    async with edit_league(host, found.id) as loaded:
        entries.require_unstarted(loaded.league)
        before = loaded.league.settings.chosen
        settings = await entries.settle_on(host, caller, title, loaded.change, before, given)
        loaded.league.settings = settings
    return await _sign_up(host, caller, loaded.league)


@on(words.LeagueJoin)
async def join(host: Host, caller: Caller, press: Press[words.LeagueJoin]) -> Reply:
    league = await _pressed(host, caller, press.control.league)
    async with edit_league(host, league.id) as loaded:
        entries.join(loaded, caller.person)
    if loaded.league.stage is Stage.ENTRIES:
        return await _sign_up(host, caller, loaded.league, press.address)
    return aside(words.JOINED_LATE(round=len(loaded.league.rounds) + 1))


async def _leave(host: Host, caller: Caller, league_id: int, sure: bool) -> Reply | None:
    """Return None if the league has yet to start."""
    async with edit_league(host, league_id) as loaded:
        league, number = loaded.league, loaded.league.number_of(caller.user)
        entries.require_open(league)
        if number is None or league.entrants[number].out:
            raise Refused(words.NOT_IN)
        if sure := sure or league.stage is not Stage.RUNNING:
            entries.drop_out(loaded, number)
    if not sure:
        return Reply(league_screens.sure_to_leave(screens.heading(host, league)))
    return _left(host, league) if league.stage is Stage.RUNNING else None


def _left(host: Host, league: League) -> Reply:
    return Reply(league_screens.now_out(screens.heading(host, league), None), IN_PRIVATE)


async def leave(host: Host, caller: Caller, league: str = "") -> Reply:
    found = await _find(host, caller, league)
    return await _leave(host, caller, found.id, sure=False) or _left(host, found)


@on(words.LeagueLeave)
async def press_leave(host: Host, caller: Caller, press: Press[words.LeagueLeave]) -> Reply:
    league = await _pressed(host, caller, press.control.league)
    reply = await _leave(host, caller, league.id, bool(press.control.sure))
    return reply or await _sign_up(host, caller, await read_league(host, league.id), press.address)


@on(words.LeagueStart)
async def start(host: Host, caller: Caller, press: Press[words.LeagueStart]) -> Reply:
    league = await _pressed(host, caller, press.control.league)
    await _require_moderator(host, caller)
    async with edit_league(host, league.id) as loaded:
        entries.start(host, loaded, caller)
    return await _sign_up(host, caller, loaded.league, press.address)


async def pause_or_resume(
    act: Callable[[LoadedLeague, int], None], host: Host, caller: Caller, league: str = ""
) -> Reply:
    found = await _find(host, caller, league, to_manage=True)
    async with edit_league(host, found.id) as loaded:
        act(loaded, caller.user)
    return aside(words.DONE())


async def cancel(host: Host, caller: Caller, league: str = "") -> Reply:
    found = await _find(host, caller, league, to_manage=True)
    must_ask = found.has_a_stake(caller.user)
    return Reply(league_screens.sure_to_cancel(screens.heading(host, found), must_ask))


def _whether_cancelled(league: League) -> Reply:
    if not league.is_open:
        return Reply(Screen(words.DONE()))
    return Reply(Screen(league_screens.agreements_lacking(entries.agreements_lacking(league))))


@on(words.LeagueCancel)
async def press_cancel(host: Host, caller: Caller, press: Press[words.LeagueCancel]) -> Reply:
    league = await _pressed(host, caller, press.control.league)
    await _require_moderator(host, caller)
    async with edit_league(host, league.id) as loaded:
        entries.cancel(loaded, caller.user)
    return _whether_cancelled(loaded.league)


@on(words.LeagueAgree)
async def press_agree(host: Host, caller: Caller, press: Press[words.LeagueAgree]) -> Reply:
    league = await _pressed(host, caller, press.control.league)
    async with edit_league(host, league.id) as loaded:
        entries.agree_to_cancel(loaded, caller.user)
    return _whether_cancelled(loaded.league)


async def _standings(host: Host, caller: Caller, league: League) -> Reply:
    if league.stage is Stage.ENTRIES:
        return await _sign_up(host, caller, league, IN_PRIVATE)
    return Reply(await screens.standings_for(host, league, caller.user))


async def standings(host: Host, caller: Caller, league: str = "") -> Reply:
    return await _standings(host, caller, await _find(host, caller, league))


@on(words.LeagueStandings)
async def press_standings(host: Host, caller: Caller, press: Press[words.LeagueStandings]) -> Reply:
    return await _standings(host, caller, await _pressed(host, caller, press.control.league))


@on(words.LeagueRules)
async def rules(host: Host, caller: Caller, press: Press[words.LeagueRules]) -> Reply:
    return Reply(league_screens.rules(), placing=Placing.ASIDE)


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    which = Param("league", words.WHICH(), required=False)
    shortest, longest = 10 * MINUTE, entries.LONGEST_ROUND
    limit = Param(
        "round_time", words.ROUND_TIME(), Kind.DURATION, False, (), None, shortest, longest
    )
    to_open = (
        Param("game", words.GAME(), choices=tuple(title.name for title in titles)),
        Param("name", words.NAME()),
        Param("rounds", words.ROUNDS(), Kind.NUMBER, least=1, most=entries.ROUNDS),
        limit,
    )
    shared = [param for param in new_tables.TABLE_OPTIONS if param.name in entries.TABLE_OPTIONS]
    managed: dict[str, Suggester] = {"league": partial(_suggest, True)}

    def of_one(name: str, about: str, run: Callable[..., Any], to_manage: bool) -> Command:
        return Command(name, about, run, (which,), {"league": partial(_suggest, to_manage)})

    return [
        Command("league open", words.OPEN(), open_league, to_open, answers_in_public=True),
        *(
            Command(
                f"league settings {title.name}",
                words.SETTINGS(),
                partial(change_settings, title),
                (limit, *shared, *title.presenter.options, which),
                managed | {"pack": partial(new_tables.suggest_packs, title)},
                answers_in_public=True,
            )
            for title in titles
        ),
        of_one("league standings", words.STANDINGS(), standings, to_manage=False),
        of_one("league leave", words.LEAVE(), leave, to_manage=False),
        of_one("league pause", words.PAUSE(), partial(pause_or_resume, entries.pause), True),
        of_one("league resume", words.RESUME(), partial(pause_or_resume, entries.resume), True),
        of_one("league cancel", words.CANCEL(), cancel, to_manage=True),
    ]
