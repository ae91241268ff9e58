"""A server's seasons, and what a player's past games say of them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.host.host import Host
from bot.host.people.person import Person
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.results import final_places
from bot.host.tables.transaction import read_table
from bot.store.change import Change
from bot.store.seasons import Played, Season
from engine.notes import Noted
from render.escaping import tidy
from render.fitting import length
from render.host.people import stats as words
from render.verbs import Refused

SEASONS = 100
NAME_LENGTH = 50
GAMES_COMPARED = 500
GAMES_FOR_DEADLINES = 20


class Punctuality(NamedTuple):
    missed: int
    games: int
    """Those that had a turn time."""


async def begin(host: Host, guild: int, after: int, name: str) -> Season:
    """Begin the season that follows number `after`, unless somebody just has."""
    async with host.lock(guild):
        if (await host.store.seasons.of_server(guild))[-1].number != after:
            raise Refused(words.BEGUN_ALREADY)
        if after >= SEASONS:
            raise Refused(words.TOO_MANY_SEASONS, most=SEASONS)
        season, now = Season(after + 1, read_name(name)), host.clock.now()
        change = Change().know_server(guild).begin_season(guild, season.number, season.name, now)
        await host.store.commit(change)
    return season


def read_name(typed: str) -> str:
    if length(name := tidy(typed)) > NAME_LENGTH:
        raise Refused(words.LONG_NAME, most=NAME_LENGTH)
    return name


async def games_seen_by(host: Host, guild: int, viewer: Person, user: int) -> list[Played]:
    """Return somebody's latest games, but for those that the viewer neither played nor can see."""
    played = await host.store.seasons.played(guild, user, viewer.user, GAMES_COMPARED)
    others = {game.seen_from for game in played if game.rivals_place is None}
    hidden = {channel for channel in others if not host.chat.can_see(guild, channel, viewer)}
    return [g for g in played if g.rivals_place is not None or g.seen_from not in hidden]


async def place_in(host: Host, user: int, game: Played) -> int | None:
    """Return the place that the result showed, or None if they had left by then."""
    with suppress(Refused):
        t = await read_table(host, game.table_id)
        if (n := t.table.seat_of(user)) is not None:
            return final_places(t.match)[n]
    return None


async def punctuality(host: Host, user: int, played: Sequence[Played]) -> Punctuality:
    missed = games = 0
    for game in played[:GAMES_FOR_DEADLINES]:
        with suppress(Refused):
            t = await read_table(host, game.table_id)
            if t.table.terms.turn_time:
                missed, games = missed + await _missed(t, user), games + 1
    return Punctuality(missed, games)


async def _missed(t: LoadedTable, user: int) -> int:
    def holder(n: int, entry: int) -> int | None:
        seat = t.table.seats[n]
        return next((each.user for each in seat.earlier if entry < each.until), seat.user)

    notes = await history.notes(t)
    return sum(holder(note.seats[0], n) == user for n, note in notes if note.what == Noted.MISSED)
