"""What can be read of leagues, of seasons and of a player's past games."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

Rows = Callable[..., Awaitable[list[Any]]]

PLAYED = """
    SELECT own.table_id, own.game, own.ended_at, own.place, channel,
        CASE WHEN NOT json_valid(CAST(doc AS TEXT)) THEN channel
            WHEN json_extract(CAST(doc AS TEXT), '$.own_thread')
            THEN json_extract(CAST(doc AS TEXT), '$.parent') ELSE channel END,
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


class LeagueQueries:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self._rows(sql, *values)]

    async def exists(self, league_id: int) -> bool:
        return bool(await self._rows("SELECT 1 FROM leagues WHERE id = ?", league_id))

    async def doc(self, league_id: int) -> bytes | None:
        query = "SELECT CAST(doc AS BLOB) FROM leagues WHERE id = ?"
        return next(iter(await self._column(query, league_id)), None)

    async def of_server(self, guild: int, most: int = -1) -> list[int]:
        """Return the open ones first, and then the latest first."""
        return await self._column(
            "SELECT id FROM leagues WHERE guild = ? ORDER BY open DESC, opened_at DESC LIMIT ?",
            guild, most,
        )  # fmt: skip

    async def open_in(self, guild: int) -> list[int]:
        return await self._column("SELECT id FROM leagues WHERE guild = ? AND open = 1", guild)

    async def naming(self, user: int) -> list[int]:
        return await self._column("SELECT league_id FROM entrants WHERE user = ?", user)

    async def news(self, league_id: int) -> list[tuple[int, int]]:
        """Return the number and the table of each change that the league has yet to read."""
        query = "SELECT id, table_id FROM league_news WHERE league_id = ? ORDER BY id"
        return await self._rows(query, league_id)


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
