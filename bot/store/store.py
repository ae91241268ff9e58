"""The open database, and everything that can be read from it."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.store import lock, opening
from bot.store.change import DM_CHANNEL, RESULTS_REVISION, Change, MemberRow, ResultRow
from bot.store.database import OPEN, StoreError
from bot.store.leagues import LeagueQueries
from bot.store.migrations.format_4 import Replay
from bot.store.seasons import SeasonQueries
from bot.store.writer import Writer

TABLE = """
    SELECT game, guild, channel, status, opened_at, wake_at, broken, pack,
        CAST(doc AS BLOB), CAST(snapshot AS BLOB),
        (SELECT json_group_object(CAST(user AS TEXT), CAST(prefs AS TEXT))
            FROM members JOIN people USING (user) WHERE table_id = tables.id),
        EXISTS (SELECT 1 FROM interactions WHERE id = ?)
    FROM tables WHERE id = ?
"""
UNCOUNTED = f"""
    SELECT table_id, user, place, rated, game, season, records.record, {RESULTS_REVISION}
    FROM results LEFT JOIN records USING (guild, season, game, user)
    WHERE table_id IN (
        SELECT table_id FROM results INDEXED BY results_to_count
        WHERE guild = ? AND record IS NULL AND user IS NOT NULL ORDER BY ended_at, table_id LIMIT ?
    )
    ORDER BY ended_at, table_id, slot
"""
LEADERS = """
    SELECT user, (
        SELECT name FROM results INDEXED BY results_by_player
        CROSS JOIN members USING (table_id, user)
        WHERE (guild, game, results.user) = (records.guild, records.game, records.user)
            AND record IS NOT NULL AND name != ''
        ORDER BY ended_at DESC, results.table_id DESC LIMIT 1
    ), record
    FROM records WHERE guild = ? AND season = ? AND game = ? AND rating IS NOT NULL
    ORDER BY rating DESC, user LIMIT ?
"""
WAITING = """
    SELECT CAST(doc AS BLOB) FROM members CROSS JOIN tables ON id = table_id
    WHERE user = ? AND seat IS NOT NULL AND status = 'playing' AND channel IS NOT NULL
        AND NOT broken AND CASE WHEN json_valid(CAST(doc AS TEXT)) THEN
            json_type(CAST(doc AS TEXT), '$.seats[' || seat || '].wait') = 'object'
            AND json_type(CAST(doc AS TEXT), '$.pauses[0]') IS NULL
        END
    ORDER BY opened_at
"""
LOCK_PATIENCE = 30


class TableRow(NamedTuple):
    game: str
    guild: int | None
    channel: int | None
    status: str
    opened_at: float
    wake_at: float | None
    broken: bool
    pack: str
    doc: bytes
    snapshot: bytes | None
    prefs: str
    """A JSON object: the preferences of each of the table's members, as a string."""
    repeated: bool
    """Whether the interaction has been handled before."""


class LogRow(NamedTuple):
    at: float
    by_name: str | None
    entry: bytes


class Uncounted(NamedTuple):
    results: list[ResultRow]
    """Whole tables, in the order in which they ended."""
    seasons: dict[int, int]
    """By table."""
    records: dict[tuple[int, str, int], bytes]
    """Their players' records so far, by season, game and user."""
    revision: float


class Store:
    """Reads have a connection of their own, so that a slow disk never holds them up."""

    def __init__(
        self,
        path: Path,
        opened: AsyncExitStack,
        reader: aiosqlite.Connection,
        writer: Writer,
    ) -> None:
        self.path = path
        self._opened = opened
        self._reader = reader
        self._writer = writer
        self.leagues = LeagueQueries(self._rows)
        self.seasons = SeasonQueries(self._rows)

    @classmethod
    async def open(cls, path: Path, replay: Replay) -> "Store":
        async with AsyncExitStack() as opened:
            opened.callback(lock.claim(path).release)
            await asyncio.to_thread(opening.prepare, path, replay)
            try:
                # A full disk can end the writer's transaction early. The isolation level puts the
                # statements still queued into another, so that they are rolled back too.
                db = await opened.enter_async_context(
                    aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=LOCK_PATIENCE)
                )
                await db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
                writer = Writer(db)
                reader = await opened.enter_async_context(
                    aiosqlite.connect(path, timeout=LOCK_PATIENCE)
                )
            except sqlite3.Error as error:
                raise StoreError(f"Cannot open {path}: {error}.") from None
            # Text that is not UTF-8 is damage to one row, and must not fail its whole query.
            reader.text_factory = lambda raw: raw.decode(errors="replace")
            return cls(path, opened.pop_all(), reader, writer)

    async def close(self) -> None:
        await self._writer.finish()
        await self._opened.aclose()

    async def commit(self, change: Change) -> None:
        await self._writer.commit(change)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what has just been erased."""
        await self._writer.scrub()

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise StoreError(f"Could not read the database: {error}.") from None

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self._rows(sql, *values)]

    async def _value(self, sql: str, *values: object) -> Any:
        return next(iter(await self._column(sql, *values)), None)

    async def table(self, table_id: int, interaction: int | None = None) -> TableRow | None:
        rows = await self._rows(TABLE, interaction, table_id)
        return TableRow(*rows[0]) if rows else None

    async def guild_of(self, table_id: int) -> int | None:
        guild: int | None = await self._value("SELECT guild FROM tables WHERE id = ?", table_id)
        return guild

    async def setup(self, table_id: int) -> bytes | None:
        setup: bytes | None = await self._value("SELECT setup FROM tables WHERE id = ?", table_id)
        return setup

    async def latest_table(self, channel: int, statuses: Sequence[str]) -> int | None:
        marks = ", ".join("?" * len(statuses))
        table_id: int | None = await self._value(
            f"SELECT id FROM tables INDEXED BY tables_by_channel WHERE channel = ? "
            f"AND status IN ({marks}) ORDER BY {OPEN} DESC, opened_at DESC LIMIT 1",
            channel, *statuses,
        )  # fmt: skip
        return table_id

    async def open_tables_in(self, guild: int) -> list[int]:
        return await self._column(f"SELECT id FROM tables WHERE guild = ? AND {OPEN}", guild)

    async def lobbies_in(self, guild: int) -> list[int]:
        return await self._column(
            "SELECT id FROM tables WHERE guild = ? AND status = 'lobby' AND NOT broken", guild
        )

    async def all_tables_in(self, guild: int) -> list[int]:
        return await self._column("SELECT id FROM tables WHERE guild = ?", guild)

    async def channels_in_use(self, guild: int) -> list[int]:
        return await self._column(f"SELECT channel FROM tables WHERE guild = ? AND {OPEN}", guild)

    async def open_tables_of(self, user: int) -> list[int]:
        """Return the open tables at which somebody has a seat or the office."""
        return await self._column(
            "SELECT id FROM members CROSS JOIN tables ON id = table_id "
            f"WHERE user = ? AND (seat IS NOT NULL OR minister) AND {OPEN} ORDER BY opened_at",
            user,
        )

    async def tables_waiting_for(self, user: int) -> list[bytes]:
        """Return the saves of the running tables at which somebody is due. No guided game waits."""
        return await self._column(WAITING, user)

    async def ended_tables_of(self, user: int, since: float) -> list[int]:
        """Return somebody's games that have ended since a moment, the latest first."""
        return await self._column(
            "SELECT id FROM (SELECT id, (SELECT at FROM log WHERE table_id = id ORDER BY n DESC "
            "LIMIT 1) AS last FROM members CROSS JOIN tables ON id = table_id "
            "WHERE user = ? AND status = 'over') WHERE last >= ? ORDER BY last DESC",
            user, since,
        )  # fmt: skip

    async def guided_table_of(self, user: int) -> int | None:
        table_id: int | None = await self._value(
            "SELECT id FROM members CROSS JOIN tables ON id = table_id "
            "WHERE user = ? AND channel IS NULL AND status = 'playing'",
            user,
        )
        return table_id

    async def open_tables_naming(self, user: int) -> list[int]:
        """Return the open tables at which somebody has, or once had, any part."""
        return await self._column(
            "SELECT id FROM members CROSS JOIN tables ON id = table_id "
            f"WHERE user = ? AND {OPEN} ORDER BY opened_at",
            user,
        )

    async def all_tables_of(self, user: int) -> list[int]:
        return await self._column("SELECT table_id FROM members WHERE user = ?", user)

    async def has_finished(self, user: int, game: str) -> bool:
        return bool(
            await self._value(
                "SELECT 1 FROM members CROSS JOIN tables ON id = table_id WHERE user = ? "
                "AND seat IS NOT NULL AND game = ? AND status = 'over' LIMIT 1",
                user, game,
            )
        )  # fmt: skip

    async def members(self, table_id: int) -> list[MemberRow]:
        query = "SELECT user, name, seat, minister FROM members WHERE table_id = ?"
        return [MemberRow(*row) for row in await self._rows(query, table_id)]

    async def due(self, by: float, most: int) -> list[int]:
        """Return the tables and leagues whose timers are due, the earliest first."""
        return await self._column(
            "SELECT id, wake_at FROM tables WHERE wake_at <= ?1 UNION ALL "
            "SELECT id, wake_at FROM leagues WHERE wake_at <= ?1 ORDER BY wake_at LIMIT ?2",
            by, most,
        )  # fmt: skip

    async def next_wake(self) -> float | None:
        wake: float | None = await self._value(
            "SELECT wake_at FROM tables WHERE wake_at IS NOT NULL UNION ALL "
            "SELECT wake_at FROM leagues WHERE wake_at IS NOT NULL ORDER BY wake_at LIMIT 1"
        )
        return wake

    async def log(self, table_id: int, start: int = 0, stop: int = 1 << 62) -> list[LogRow]:
        rows = await self._rows(
            "SELECT at, by_name, CAST(entry AS BLOB) FROM log "
            "WHERE table_id = ? AND n >= ? AND n < ? ORDER BY n",
            table_id, start, stop,
        )  # fmt: skip
        return [LogRow(*row) for row in rows]

    async def log_marks(self, table_id: int) -> list[tuple[int, bytes]]:
        """Return the number and text of each entry that has no seat, the set-up included."""
        return await self._rows(
            "SELECT n, CAST(entry AS BLOB) FROM log INDEXED BY log_marks "
            "WHERE table_id = ? AND seatless ORDER BY n",
            table_id,
        )

    async def posts(self, table_id: int, key: str) -> list[tuple[int, int]]:
        """Return the channel and id of each message remembered under a key, oldest first."""
        query = "SELECT channel, message FROM posts WHERE table_id = ? AND key = ? ORDER BY message"
        return await self._rows(query, table_id, key)

    async def log_length(self, table_id: int) -> int:
        return int(await self._value("SELECT count(*) FROM log WHERE table_id = ?", table_id))

    async def last_logged_at(self, table_id: int) -> float:
        return await self._value("SELECT max(at) FROM log WHERE table_id = ?", table_id) or 0.0

    async def outbox(self, queue: str) -> list[tuple[str, int, bytes]]:
        query = "SELECT nonce, table_id, body FROM outbox WHERE queue = ? ORDER BY id"
        return await self._rows(query, queue)

    async def review(self, table_id: int, stamp: str) -> bytes:
        query = "SELECT body FROM reviews WHERE table_id = ? AND stamp = ?"
        return await self._value(query, table_id, stamp) or b""

    async def pack(self, digest: str) -> bytes:
        return await self._value("SELECT body FROM packs WHERE digest = ?", digest) or b""

    async def prefs(self, user: int) -> str:
        return await self._value("SELECT prefs FROM people WHERE user = ?", user) or "{}"

    async def dm_channel(self, user: int) -> int | None:
        channel = await self._value(f"SELECT {DM_CHANNEL} FROM people WHERE user = ?", user)
        return channel if isinstance(channel, int) else None

    async def server(self, guild: int) -> bytes:
        return await self._value("SELECT settings FROM servers WHERE guild = ?", guild) or b"{}"

    async def server_is_absent(self, guild: int) -> bool:
        return bool(await self._value("SELECT absent FROM servers WHERE guild = ?", guild))

    async def servers_not_marked_for_erasure(self) -> list[int]:
        return await self._column("SELECT guild FROM servers WHERE erase_at IS NULL")

    async def servers_to_erase(self, by: float) -> list[int]:
        return await self._column("SELECT guild FROM servers WHERE erase_at <= ?", by)

    async def server_packs(self, guild: int) -> dict[str, str]:
        """Return the game of each of a server's packs, by name."""
        query = "SELECT name, game FROM server_packs WHERE guild = ? ORDER BY name"
        return dict(await self._rows(query, guild))

    async def server_pack(self, guild: int, name: str) -> bytes:
        query = "SELECT source FROM server_packs WHERE guild = ? AND name = ?"
        return await self._value(query, guild, name) or b""

    async def servers_with_uncounted_results(self) -> list[int]:
        return await self._column(
            "SELECT DISTINCT guild FROM results INDEXED BY results_to_count "
            "WHERE record IS NULL AND user IS NOT NULL"
        )

    async def uncounted_results(self, guild: int, about: int) -> Uncounted | None:
        """Return the earliest results that are not yet in their players' records."""
        if not (rows := await self._rows(UNCOUNTED, guild, about)):
            return None
        records = {(season, game, user): r for _, user, _, _, game, season, r, _ in rows if r}
        seasons = {row[0]: row[5] for row in rows}
        return Uncounted([ResultRow(*row[:5]) for row in rows], seasons, records, rows[0][-1])

    async def record(self, guild: int, season: int, game: str, user: int) -> bytes:
        query = "SELECT record FROM records WHERE (guild, season, game, user) = (?, ?, ?, ?)"
        return await self._value(query, guild, season, game, user) or b""

    async def leaders(
        self, guild: int, season: int, game: str, most: int
    ) -> list[tuple[int, str | None, bytes]]:
        """Return the best rated: each one's id, name at their latest finished game, and record."""
        return await self._rows(LEADERS, guild, season, game, most)

    async def meta(self) -> dict[str, float]:
        return dict(await self._rows("SELECT key, value FROM meta"))
