"""Results and ratings, worked out from a server's finished games."""

import asyncio
from dataclasses import dataclass
from itertools import groupby

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.host.commands.base import Command
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller, Person, mention
from bot.store.change import ResultRow
from render.screen import Note, Screen
from render.text import count, lines
from render.verbs import Kind, Param, Refused

LEADERS = 10
MODEL = PlackettLuce()


@dataclass
class Record:
    skill: PlackettLuceRating
    games: int = 0
    wins: int = 0
    rated: int = 0

    @property
    def rating(self) -> int:
        """OpenSkill's cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * self.skill.ordinal())

    def __str__(self) -> str:
        rating = f"**{self.rating}**" if self.rated else "unrated"
        return f"{rating} · {count(self.wins, 'win')} in {count(self.games, 'game')}"


def records(results: list[ResultRow]) -> dict[int, Record]:
    """Rate one game's results in the order that they ended."""
    found: dict[int, Record] = {}
    for _, rows in groupby(results, key=lambda row: row.table_id):
        table = list(rows)
        fresh = [Record(MODEL.rating()) for _ in table]  # an erased player counts as a newcomer
        players = [
            record if row.user is None else found.setdefault(row.user, record)
            for row, record in zip(table, fresh, strict=True)
        ]
        for row, record in zip(table, players, strict=True):
            record.games += 1
            record.wins += row.place == 1
        if table[0].rated:
            teams = MODEL.rate([[p.skill] for p in players], ranks=[row.place for row in table])
            for record, (skill,) in zip(players, teams, strict=True):
                record.skill, record.rated = skill, record.rated + 1
    return found


async def stats(host: Host, caller: Caller, player: Person | None = None) -> Reply:
    if caller.guild is None:
        raise Refused("Results are kept for each server. Use `/stats` in one.")
    user, results = (player or caller.person).user, await host.store.results(caller.guild)
    notes = []
    for title in host.titles.values():
        table = await asyncio.to_thread(records, [row for row in results if row.game == title.name])
        leaders = sorted((u for u in table if table[u].rated), key=lambda u: -table[u].rating)
        board = [f"{n}. {mention(u)} {table[u]}" for n, u in enumerate(leaders[:LEADERS], 1)]
        own = f"{mention(user)}: {table.get(user, 'no finished game yet')}"
        notes.append(
            Note(title.presenter.title, lines(own, "**Leaders**" if board else "", *board))
        )
    text = "-# Ratings compare people only, and skip games in which the Ministry gave or took."
    return Reply(Screen(text, notes))


COMMANDS = [
    Command(
        "stats",
        "Results, ratings and this server's leaders",
        stats,
        (Param("player", "You, if left out", Kind.PERSON, required=False),),
    )
]
