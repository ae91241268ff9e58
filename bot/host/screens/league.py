"""A league as it stands, and its posts at the moment of sending them."""

import msgspec

from bot.host.community.leagues.league import League, Pairing, Stage
from bot.host.community.leagues.standings import standings
from bot.host.host import Host
from bot.host.notices.owed import LeaguePost
from render.host import league_screens as screens
from render.host.league import Topic
from render.language import use_pack_texts
from render.screen import Screen


def heading(host: Host, league: League) -> screens.Heading:
    game = host.titles[league.game].presenter.title
    return screens.Heading(league.label, league.name, game, league.length, league.takes_entries)


async def notice(host: Host, league: League) -> Screen:
    title, settings = host.titles[league.game], league.settings
    edition = await host.packs.stored(title, settings.pack)
    use_pack_texts(edition.texts)
    options = msgspec.convert(settings.options, title.game.options_type)
    return screens.notice(
        heading(host, league),
        title.presenter.settings(edition.pack, options),
        settings.turn_time,
        settings.round_time,
        [league.entrants[number].name for number in league.playing],
        started=league.stage is not Stage.ENTRIES,
    )


def _ranked(league: League, rounds: int | None = None) -> dict[int, screens.Ranked]:
    return {
        row.entrant: screens.Ranked(
            place=row.place,
            name=league.entrants[row.entrant].name,
            points=float(row.points),
            wins=row.wins,
            opposition=float(row.opposition),
            by_round={number: float(points) for number, points in row.by_round.items()},
            out=league.entrants[row.entrant].out,
        )
        for row in standings(league, rounds)
    }


async def _thread(host: Host, pairing: Pairing) -> int | None:
    row = await host.store.table(pairing.table)
    return row.channel if row else None


async def post(host: Host, league: League, owed: LeaguePost) -> Screen:
    about, topic = heading(host, league), owed.topic
    if topic is Topic.ROUND:
        opened = league.rounds[owed.rounds - 1]
        tables = [
            screens.Seated(await _thread(host, p), [league.entrants[n].name for n in p.entrants])
            for p in opened.pairings
        ]
        return screens.round_opened(about, owed.rounds, opened.limit.reaches(), tables)
    if topic in (Topic.STANDINGS, Topic.CORRECTED, Topic.CHAMPION):
        ranked, corrected = list(_ranked(league, owed.rounds).values()), topic is Topic.CORRECTED
        over = league.stage is Stage.OVER and owed.rounds == len(league.rounds)
        final = over and topic is not Topic.STANDINGS
        return screens.standings_post(about, owed.rounds, ranked, final, corrected)
    return screens.news(about, topic)


def _state(about: screens.Heading, league: League) -> str | None:
    if league.stage is Stage.OVER:
        return None
    if league.stage is Stage.CANCELLED:
        return screens.news(about, Topic.CANCELLED).text
    number, paused = len(league.rounds), bool(league.pauses)
    if (current := league.current) is None:
        return screens.progress(about, number + 1, 0, None, paused)
    unfinished = sum(not pairing.places for pairing in current.pairings)
    until = current.limit.reaches() if unfinished else league.next_timer()
    return screens.progress(about, number, unfinished, until, paused)


async def standings_for(host: Host, league: League, user: int) -> Screen:
    if league.stage is Stage.ENTRIES:
        return await notice(host, league)
    about, ranked, number = heading(host, league), _ranked(league), league.number_of(user)
    pairings = league.current.pairings if league.current else ()
    own = next((pairing for pairing in pairings if number in pairing.entrants), None)
    return screens.standings_for_one(
        about,
        _state(about, league),
        list(ranked.values()),
        None if number is None else ranked[number],
        await _thread(host, own) if own else None,
    )
