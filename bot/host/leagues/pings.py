"""Whom a league's posts ping, and when. A league sends no DMs."""

from msgspec.structs import replace

from bot.host.host import Host
from bot.host.leagues.jobs import Errand, LeaguePost
from bot.host.leagues.league import MODERATORS, League, PutOff
from bot.host.leagues.loaded_league import LoadedLeague
from bot.host.messages import new_nonce

PINGS_A_POST = 40
"""Which leaves room for the words, in a message of 2000 characters."""


async def called(host: Host, league: League, number: int) -> tuple[int | None, int | None]:
    """Return the user or else the role to ping for an entrant's number, if any."""
    if number != MODERATORS:
        return league.entrants[number].user if number in league.entrants else None, None
    role = (await host.server(league.guild)).minister_role
    found = host.chat.moderators(league.guild, role)
    return None if found.role else found.owner, found.role


async def arrange(host: Host, loaded: LoadedLeague) -> None:
    """Put off the pings of those in quiet hours, and share the rest among enough posts."""
    league = loaded.league
    due = [ping for ping in league.put_off if ping.at <= loaded.now]
    league.put_off = [ping for ping in league.put_off if ping.at > loaded.now]
    for topic in dict.fromkeys(ping.topic for ping in due):
        loaded.post(topic, dict.fromkeys(p.entrant for p in due if p.topic is topic), again=True)
    owed: list[Errand] = []
    for item in loaded.owed:
        owed += await _shared_out(host, loaded, item) if isinstance(item, LeaguePost) else [item]
    loaded.owed = owed


async def _shared_out(host: Host, loaded: LoadedLeague, post: LeaguePost) -> list[LeaguePost]:
    awake = []
    for number in post.calls:
        user, _ = await called(host, loaded.league, number)
        quiet = (await host.prefs(user)).quiet if user else None
        if quiet and (moment := quiet.over(loaded.now)) > loaded.now:
            loaded.league.put_off.append(PutOff(moment, number, post.topic))
        else:
            awake.append(number)
    return [
        replace(
            post,
            nonce=new_nonce(),
            calls=tuple(awake[n : n + PINGS_A_POST]),
            again=post.again or n > 0,
        )
        for n in range(0, len(awake) or 1, PINGS_A_POST)
    ]
