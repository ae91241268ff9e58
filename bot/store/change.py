"""Everything that can be written, gathered so that it is stored whole or not at all."""

from collections.abc import Iterable
from typing import NamedTuple

RESULTS_REVISION = "coalesce((SELECT value FROM meta WHERE key = 'results'), 0)"
DM_CHANNEL = "CASE WHEN json_valid(prefs) THEN json_extract(prefs, '$.dm_channel') END"


class SavedTable(NamedTuple):
    """A `setup` or `snapshot` of None leaves the stored one as it is."""

    id: int
    game: str
    guild: int | None
    channel: int | None
    status: str
    broken: bool
    opened_at: float
    wake_at: float | None
    pack: str
    setup: bytes | None
    doc: bytes
    snapshot: bytes | None


class MemberRow(NamedTuple):
    user: int
    name: str
    seat: int | None
    minister: bool


class ResultRow(NamedTuple):
    table_id: int
    user: int | None
    place: int
    rated: bool
    game: str


class SavedLeague(NamedTuple):
    id: int
    guild: int
    open: bool
    opened_at: float
    wake_at: float | None
    pack: str
    doc: bytes


class Change:
    """Statements run in the order in which they were added."""

    def __init__(self) -> None:
        self.statements: list[tuple[str, tuple[object, ...]]] = []

    def _add(self, sql: str, *values: object) -> "Change":
        self.statements.append((sql, values))
        return self

    def save_table(self, row: SavedTable) -> "Change":
        return self._add(
            f"INSERT INTO tables ({', '.join(row._fields)}) VALUES ({', '.join('?' * len(row))}) "
            "ON CONFLICT (id) DO UPDATE SET channel = excluded.channel, status = excluded.status, "
            "broken = excluded.broken, wake_at = excluded.wake_at, doc = excluded.doc, "
            "pack = excluded.pack, setup = coalesce(setup, excluded.setup), "
            "snapshot = coalesce(excluded.snapshot, snapshot)",
            *row,
        )

    def update_table(self, row: SavedTable) -> "Change":
        """Save a table whose channel and status stand, which spares three indexes a write."""
        return self._add(
            "UPDATE tables SET broken = ?, wake_at = ?, pack = ?, doc = ?, "
            "snapshot = coalesce(?, snapshot) WHERE id = ?",
            row.broken, row.wake_at, row.pack, row.doc, row.snapshot, row.id,
        )  # fmt: skip

    def mark_broken(self, table_id: int) -> "Change":
        return self._add("UPDATE tables SET broken = 1, wake_at = NULL WHERE id = ?", table_id)

    def append_log(
        self, table_id: int, n: int, at: float, user: int | None, name: str | None, entry: bytes
    ) -> "Change":
        return self._add(
            "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", table_id, n, at, user, name, entry
        )

    def set_members(self, table_id: int, members: Iterable[MemberRow]) -> "Change":
        self._add("DELETE FROM members WHERE table_id = ?", table_id)
        for member in members:
            self._add("INSERT INTO members VALUES (?, ?, ?, ?, ?)", table_id, *member)
        return self

    def set_results(
        self, table_id: int, guild: int, ended_at: float, results: Iterable[ResultRow]
    ) -> "Change":
        """Results that are set again stay in the season in which their game ended."""
        rows = list(results)
        self._uncount_from(table_id)
        self._add("DELETE FROM results WHERE table_id = ? AND slot >= ?", table_id, len(rows))
        for slot, r in enumerate(rows):
            self._add(
                "REPLACE INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, NULL, "
                "coalesce((SELECT season FROM results WHERE table_id = ?1 AND slot = 0), "
                "(SELECT max(number) FROM seasons WHERE guild = ?3), 1))",
                table_id, slot, guild, r.game, ended_at, r.user, r.place, r.rated,
            )  # fmt: skip
        return self._uncount_from(table_id)._revise_results()

    def _uncount_from(self, table_id: int) -> "Change":
        """Have a table's results counted again, and all of that game's that ended later."""
        return self._add(
            "UPDATE results SET record = NULL, rating = NULL WHERE (table_id, slot) IN ("
            "SELECT later.table_id, later.slot FROM results AS own CROSS JOIN results AS later "
            "INDEXED BY results_counted USING (guild, game) "
            "WHERE own.table_id = ? AND own.slot = 0 "
            "AND (later.ended_at, later.table_id) >= (own.ended_at, own.table_id) "
            "AND later.record IS NOT NULL)",
            table_id,
        )

    def _revise_results(self) -> "Change":
        return self._add(
            "INSERT INTO meta VALUES ('results', 1) "
            "ON CONFLICT (key) DO UPDATE SET value = value + 1"
        )

    def count_result(
        self, table_id: int, user: int, record: bytes, rating: int | None, revision: float
    ) -> "Change":
        """Save a record, unless results have been set or erased since that revision was read."""
        return self._add(
            "UPDATE results SET record = ?, rating = ? WHERE table_id = ? AND +user = ? "
            f"AND record IS NULL AND {RESULTS_REVISION} = ?",
            record, rating, table_id, user, revision,
        )  # fmt: skip

    def note_interaction(self, interaction: int, at: float) -> "Change":
        return self._add("INSERT OR IGNORE INTO interactions VALUES (?, ?)", interaction, at)

    def prune_interactions(self, before: float) -> "Change":
        return self._add("DELETE FROM interactions WHERE at < ?", before)

    def owe(self, queue: str, nonce: str, owner: int, body: bytes) -> "Change":
        return self._add("INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?)", nonce, owner, body, queue)

    def settle(self, nonces: Iterable[str]) -> "Change":
        for nonce in nonces:
            self._add("DELETE FROM outbox WHERE nonce = ?", nonce)
        return self

    def remember_post(self, table_id: int, key: str, channel: int, message: int) -> "Change":
        """Note a message whose buttons may need retiring."""
        return self._add(
            "INSERT OR IGNORE INTO posts VALUES (?, ?, ?, ?)", table_id, key, channel, message
        )

    def forget_posts(self, table_id: int, key: str) -> "Change":
        return self._add("DELETE FROM posts WHERE table_id = ? AND key = ?", table_id, key)

    def keep_review(self, table_id: int, stamp: str, body: bytes) -> "Change":
        """Keep nothing if the table has been erased meanwhile."""
        return self._add(
            "INSERT OR REPLACE INTO reviews SELECT id, ?, ? FROM tables WHERE id = ?",
            stamp, body, table_id,
        )  # fmt: skip

    def keep_pack(self, digest: str, body: bytes) -> "Change":
        return self._add("INSERT OR IGNORE INTO packs VALUES (?, ?)", digest, body)

    def set_prefs(self, user: int, prefs: str) -> "Change":
        """Their DM channel is kept, which may have been opened since these were read."""
        return self._add(
            "INSERT INTO people VALUES (?1, ?2) ON CONFLICT (user) DO UPDATE SET prefs = "
            f"CASE WHEN {DM_CHANNEL} THEN json_set(?2, '$.dm_channel', {DM_CHANNEL}) ELSE ?2 END",
            user, prefs,
        )  # fmt: skip

    def remember_dm_channel(self, user: int, channel: int) -> "Change":
        """Only for somebody whom the database still names, so that no erasure is undone."""
        self._add(
            "INSERT OR IGNORE INTO people SELECT user, '{}' FROM members WHERE user = ?1 "
            "UNION SELECT user, '{}' FROM entrants WHERE user = ?1",
            user,
        )
        return self._add(
            "UPDATE people SET prefs = json_set(prefs, '$.dm_channel', ?) "
            "WHERE user = ? AND json_valid(prefs)",
            channel, user,
        )  # fmt: skip

    def erase_prefs(self, user: int) -> "Change":
        return self._add("DELETE FROM people WHERE user = ?", user)._note_erasure()

    def _note_erasure(self) -> "Change":
        """Let backups tell a database that was emptied on purpose from one that was lost."""
        return self._add("INSERT OR IGNORE INTO meta SELECT 'erased', 1 WHERE changes()")

    def erase_from_table(self, table_id: int, user: int) -> "Change":
        self._revise_results()._add(
            "UPDATE results SET user = NULL, record = NULL, rating = NULL "
            "WHERE table_id = ? AND user = ?",
            table_id, user,
        )  # fmt: skip
        return self._add(
            "UPDATE log SET by_user = NULL, by_name = NULL WHERE table_id = ? AND by_user = ?",
            table_id, user,
        )  # fmt: skip

    def know_server(self, guild: int) -> "Change":
        return self._add("INSERT OR IGNORE INTO servers (guild) VALUES (?)", guild)

    def set_server(self, guild: int, settings: bytes) -> "Change":
        return self._add(
            "INSERT INTO servers (guild, settings) VALUES (?, ?) "
            "ON CONFLICT (guild) DO UPDATE SET settings = excluded.settings",
            guild, settings,
        )  # fmt: skip

    def set_server_absence(self, guild: int, absent: bool, erase_at: float | None) -> "Change":
        return self._add(
            "UPDATE servers SET absent = ?, erase_at = ? WHERE guild = ?", absent, erase_at, guild
        )

    def erase_server(self, guild: int, tables: Iterable[int]) -> "Change":
        for table_id in tables:
            for name in ("log", "members", "outbox", "posts", "reviews"):
                self._add(f"DELETE FROM {name} WHERE table_id = ?", table_id)
        leagues = "(SELECT id FROM leagues WHERE guild = ?)"
        for name in ("outbox", "posts"):
            self._add(f"DELETE FROM {name} WHERE table_id IN {leagues}", guild)
        for name in ("entrants", "league_news"):
            self._add(f"DELETE FROM {name} WHERE league_id IN {leagues}", guild)
        own = ("leagues", "seasons", "tables", "results", "records", "server_packs", "servers")
        for name in own:
            self._add(f"DELETE FROM {name} WHERE guild = ?", guild)
        self._note_erasure()
        return self._add(
            "DELETE FROM packs WHERE digest NOT IN "
            "(SELECT pack FROM tables UNION SELECT pack FROM leagues)"
        )

    def save_league(self, row: SavedLeague, news_read: int) -> "Change":
        """News that has come since it was read keeps the league due."""
        self._add(f"REPLACE INTO leagues VALUES ({', '.join('?' * len(row))})", *row)
        self._add("DELETE FROM league_news WHERE league_id = ? AND id <= ?", row.id, news_read)
        return self._add(
            "UPDATE leagues SET wake_at = 0 WHERE id = ?1 "
            "AND EXISTS (SELECT 1 FROM league_news WHERE league_id = ?1)",
            row.id,
        )

    def stop_league(self, league_id: int) -> "Change":
        return self._add("UPDATE leagues SET open = 0, wake_at = NULL WHERE id = ?", league_id)

    def blank_league(self, league_id: int) -> "Change":
        return self._add("UPDATE leagues SET doc = '' WHERE id = ?", league_id)

    def tell_league(self, league_id: int, table_id: int) -> "Change":
        """Have a league woken at once, to read one of its tables again."""
        self._add("INSERT INTO league_news VALUES (NULL, ?, ?)", league_id, table_id)
        return self._add("UPDATE leagues SET wake_at = 0 WHERE id = ?", league_id)

    def add_entrant(self, league_id: int, user: int) -> "Change":
        return self._add("INSERT OR IGNORE INTO entrants VALUES (?, ?)", league_id, user)

    def remove_entrant(self, league_id: int, user: int) -> "Change":
        return self._add("DELETE FROM entrants WHERE league_id = ? AND user = ?", league_id, user)

    def begin_season(self, guild: int, number: int, name: str, at: float) -> "Change":
        return self._add("INSERT INTO seasons VALUES (?, ?, ?, ?)", guild, number, name, at)

    def add_server_pack(self, guild: int, name: str, game: str, source: bytes) -> "Change":
        return self._add(
            "INSERT OR REPLACE INTO server_packs VALUES (?, ?, ?, ?)", guild, name, game, source
        )

    def remove_server_pack(self, guild: int, name: str) -> "Change":
        return self._add("DELETE FROM server_packs WHERE guild = ? AND name = ?", guild, name)

    def set_meta(self, key: str, value: float) -> "Change":
        return self._add("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
