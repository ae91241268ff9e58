"""What can be read of seasons, and of a player's past games."""

from typing import NamedTuple

from bot.store.database import Rows

PLAYED = """
    SELECT own.table_id, own.game, own.ended_at, own.place, channel,
        CASE WHEN NOT json_valid(CAST(doc AS TEXT)) THEN channel
            WHEN json_extract(CAST(doc AS TEXT), '$.thread.own')
            THEN json_extract(CAST(doc AS TEXT), '$.thread.parent') ELSE channel END,
        (SELECT place FROM results WHERE table_id = own.table_id AND +user = ?)
    FROM results AS own INDEXED BY results_by_user CROSS JOIN tables ON id = own.table_id
    WHERE own.user = ? AND own.guild = ? ORDER BY own.ended_at DESC LIMIT ?
"""


class Played(NamedTuple):
    """One of a player's finished games."""

    table_id: int
    game: str
    ended_at: float
    place: int
    """As stored: 1 is a win, and the others only give the order."""
    channel: int
    seen_from: int
    """Whoever can read this can read the game: a thread that the bot opened is public."""
    rivals_place: int | None
    """None unless the rival played too."""


class Season(NamedTuple):
    number: int
    name: str = ""
    began_at: float | None = None


class SeasonQueries:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    async def of_server(self, guild: int) -> list[Season]:
        """Return every season so far, the current one last."""
        query = "SELECT number, name, began_at FROM seasons WHERE guild = ? ORDER BY number"
        return [Season(1), *(Season(*row) for row in await self._rows(query, guild))]

    async def played(self, guild: int, user: int, rival: int | None, most: int) -> list[Played]:
        """Return somebody's finished games of every season, the latest first."""
        return [Played(*row) for row in await self._rows(PLAYED, rival, user, guild, most)]
