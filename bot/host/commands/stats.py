"""`/stats`: a player's record, and the server's leaders."""

from bot.host.commands.base import Command
from bot.host.community import ratings
from bot.host.community.ratings import Record
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller, Person
from render.host import stats as words
from render.verbs import Kind, Param, Refused

LEADERS = 10


def _standing(name: str | None, record: Record) -> words.Standing:
    return words.Standing(name, record.rating, record.wins, record.games)


async def stats(host: Host, caller: Caller, player: Person | None = None) -> Reply:
    if caller.guild is None:
        raise Refused(words.ONLY_IN_A_SERVER())
    store, guild, person = host.store, caller.guild, player or caller.person
    await ratings.catch_up(store, guild)
    notes = []
    for title in host.titles.values():
        own = _standing(
            person.name, await ratings.record_of(store, guild, 1, title.name, person.user)
        )
        leaders = [
            own if leader.user == person.user else _standing(leader.name, leader.record)
            for leader in await ratings.leaders(store, guild, 1, title.name, LEADERS)
        ]
        notes.append(words.game_note(title.presenter.title, own, leaders))
    return Reply(words.screen(notes))


COMMANDS = [
    Command(
        "stats",
        words.DESCRIPTION(),
        stats,
        (Param("player", words.PLAYER(), Kind.PERSON, required=False),),
    )
]
