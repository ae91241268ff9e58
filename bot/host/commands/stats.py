"""`/stats`: a season's leaders, and a player's record and recent games."""

from collections import Counter

from bot.host.commands.base import slash
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import ratings, seasons
from bot.host.people.person import Caller, Person
from bot.host.people.ratings import Record
from bot.host.title import Title
from render.host.people import stats as words
from render.host.tables.review import Finished, review_menu
from render.screen import MENU_OPTIONS, Note, Screen
from render.verbs import Kind, Param, Refused

LEADERS = 10
RECENT = 5


def _standing(name: str | None, record: Record) -> words.Tally:
    return words.Tally(name, record.rating, record.wins, record.games)


async def _leaders(host: Host, guild: int, season: int, title: Title, person: Person) -> Note:
    where = host.store, guild, season, title.name
    own = _standing(person.name, await ratings.record_of(*where, person.user))
    leaders = [
        own if leader.user == person.user else _standing(leader.name, leader.record)
        for leader in await ratings.leaders(*where, LEADERS)
    ]
    return words.game_note(title.presenter.title, own, leaders)


async def _history(host: Host, guild: int, viewer: Person, person: Person) -> Screen:
    played = await seasons.games_seen_by(host, guild, viewer, person.user)
    if not played:
        return Screen()
    titles = {title.name: title.presenter.title for title in host.titles.values()}
    recent = [
        words.Game(
            titles.get(g.game, g.game),
            await seasons.place_in(host, person.user, g),
            g.place == 1,
            g.ended_at,
            g.channel,
        )
        for g in played[:RECENT]
    ]
    leads = Counter(
        (g.rivals_place < g.place) - (g.rivals_place > g.place)
        for g in played
        if g.rivals_place is not None and viewer.user != person.user
    )
    rivalry = words.rivalry(person.name, leads[1], leads[-1], leads[0]) if leads else ""
    note = words.history_note(
        recent, rivalry, *await seasons.punctuality(host, person.user, played)
    )
    finished = (
        Finished(f"{g.table_id:x}", titles.get(g.game, g.game), g.ended_at)
        for g in played[:MENU_OPTIONS]
    )
    return Screen(notes=[note], rows=review_menu(finished, (await host.prefs(viewer.user)).zone))


@slash(
    "stats",
    words.DESCRIPTION,
    Param("player", words.PLAYER(), Kind.PERSON, required=False),
    Param("season", words.SEASON(), Kind.NUMBER, False, least=1, most=seasons.SEASONS),
)
async def stats(
    host: Host, caller: Caller, player: Person | None = None, season: int | None = None
) -> Reply:
    if caller.guild is None:
        raise Refused(words.ONLY_IN_A_SERVER)
    guild, person = caller.guild, player or caller.person
    every = await host.store.seasons.of_server(guild)
    if season and season > len(every):
        raise Refused(words.NO_SUCH_SEASON, latest=len(every))
    number, name, began_at = every[(season or len(every)) - 1]
    ended_at = every[number].began_at if number < len(every) else None
    await ratings.catch_up(host.store, guild)
    notes = [await _leaders(host, guild, number, title, person) for title in host.titles.values()]
    history = Screen() if ended_at else await _history(host, guild, caller.person, person)
    screen = words.screen(
        words.season_heading(number, name, began_at, ended_at), notes + history.notes
    )
    screen.rows = history.rows
    return Reply(screen)
