"""A league as it stands, and its posts at the moment of sending them."""

import asyncio

import msgspec

from bot.host.host import Host
from bot.host.leagues.jobs import (
    OF_BEING_OUT,
    OF_STANDINGS,
    LeaguePost,
    Topic,
)
from bot.host.leagues.league import League, Pairing, Stage
from bot.host.leagues.standings import standings
from bot.host.tables.parts import Pause
from render.host.leagues import screens
from render.screen import Screen


def heading(host: Host, league: League) -> screens.Heading:
    game = host.titles[league.game].presenter.title
    return screens.Heading(
        league.label,
        league.name,
        game,
        league.length,
        league.takes_entries,
        started=league.stage is not Stage.ENTRIES,
        ended=not league.is_open,
        has_a_champion=league.has_a_champion,
        guild=league.guild,
    )


def _still_at(pairing: Pairing) -> list[int]:
    return [number for number in pairing.entrants if number not in pairing.forfeits]


async def sign_up(host: Host, league: League) -> Screen:
    title, settings = host.titles[league.game], league.settings
    edition = await host.packs.stored(title, settings.pack)
    options = msgspec.convert(settings.options, title.game.options_type)
    names = league.names()
    return screens.sign_up(
        heading(host, league),
        title.presenter.settings(edition.pack, options),
        settings.turn_time,
        settings.round_time,
        [names[number] for number in league.playing],
    )


async def _ranked(league: League, rounds: int | None = None) -> dict[int, screens.Ranked]:
    names = league.names()
    return {
        row.entrant: screens.Ranked(
            place=row.place,
            name=names[row.entrant],
            points=float(row.points),
            wins=row.wins,
            opposition=float(row.opposition),
            by_round={number: float(points) for number, points in row.by_round.items()},
            out=league.entrants[row.entrant].out,
        )
        for row in await asyncio.to_thread(standings, league, rounds)
    }


async def _thread(host: Host, pairing: Pairing) -> int | None:
    row = await host.store.table(pairing.table)
    return row.channel if row else None


async def post(host: Host, league: League, owed: LeaguePost) -> Screen:
    about, topic = heading(host, league), owed.topic
    if topic is Topic.ROUND:
        names = league.names()
        tables = [
            screens.Seated(await _thread(host, p), [names[n] for n in _still_at(p)])
            for p in league.rounds[owed.rounds - 1].pairings
        ]
        return screens.round_opened(about, owed.rounds, league.settings.round_time, tables)
    if topic is Topic.CANCEL_ASKED:
        return screens.cancel_asked(about)
    if topic in OF_BEING_OUT:
        return screens.now_out(about, topic)
    if topic in OF_STANDINGS and owed.again:
        return screens.new_standings(about)
    if topic in OF_STANDINGS:
        ranked = list((await _ranked(league, owed.rounds)).values())
        over = league.stage is Stage.OVER and owed.rounds == len(league.rounds)
        final = over and topic is not Topic.STANDINGS
        return screens.standings_post(about, owed.rounds, ranked, final, topic is Topic.CORRECTED)
    return screens.news(about, topic, league.resumes_at)


def _state(about: screens.Heading, league: League) -> str | None:
    if league.stage is Stage.OVER:
        return None
    if league.stage is Stage.CANCELLED:
        return screens.news(about, Topic.CANCELLED).text
    number = len(league.rounds)
    resumes_at = league.resumes_at if Pause.LEAGUE in league.pauses else None
    if (current := league.current) is None:
        return screens.progress(about, number + 1, 0, None, resumes_at)
    limits = (pairing.limit.reaches() for pairing in current.unfinished if not pairing.unopened)
    until = max(limits, default=None) if current.unfinished else current.settles_at
    return screens.progress(about, number, len(current.unfinished), until, resumes_at)


async def standings_for(host: Host, league: League, user: int) -> Screen:
    about, ranked, number = heading(host, league), await _ranked(league), league.number_of(user)
    pairings = league.current.pairings if league.current else ()
    own = next((pairing for pairing in pairings if number in _still_at(pairing)), None)
    return screens.standings_for_one(
        about,
        _state(about, league),
        list(ranked.values()),
        None if number is None else ranked[number],
        await _thread(host, own) if own else None,
    )
