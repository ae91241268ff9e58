"""What can be read of leagues."""

from typing import Any

from bot.store.database import Rows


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
