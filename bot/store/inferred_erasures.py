"""Erasures by releases that kept no record, found by comparing a backup with a later database.

A wrong guess would erase somebody who never asked, so each rests on a row that only an erasure
takes away, in a database that is shown to have grown out of the backup.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from bot.store.database import is_sound, meta_of, read_only, read_only_uri
from bot.store.erasures import Kind

LEAST_ABSENCE = 30 * 86400
"""How long those releases kept a server that had removed the bot."""

SHARED = "SELECT 1 FROM main.tables JOIN later.tables USING (id, opened_at)"
GOES_ON = """EXISTS (
    SELECT 1 FROM main.log JOIN later.log USING (table_id, n, at, entry)
    WHERE table_id = t.id AND n = (SELECT max(n) FROM main.log WHERE table_id = t.id)
)"""
# A game names for ever whoever has held a seat in it, or has an entry to their name.
UNNAMED = f"""
    SELECT user FROM main.members AS m JOIN main.tables AS t ON t.id = m.table_id
    WHERE NOT EXISTS (SELECT 1 FROM later.members WHERE table_id = t.id AND user = m.user)
        AND {GOES_ON} AND (
            seat NOT NULL
            OR EXISTS (SELECT 1 FROM main.log WHERE table_id = t.id AND by_user = m.user)
            OR EXISTS (
                SELECT 1 FROM json_tree(iif(json_valid(CAST(doc AS TEXT)), CAST(doc AS TEXT), '0'))
                WHERE fullkey GLOB '$.seats*.earlier*.user' AND atom = m.user
            )
        )
"""
NO_PREFERENCES = "SELECT user FROM main.people EXCEPT SELECT user FROM later.people"
SERVERS_GONE = """
    SELECT guild FROM main.servers WHERE coalesce(erase_at, :beat + :absence) <= :later_beat
        AND (
            guild NOT IN (SELECT guild FROM later.servers)
            OR guild IN (SELECT guild FROM main.tables)
        )
    EXCEPT SELECT guild FROM main.tables WHERE id IN (SELECT id FROM later.tables)
"""
ASTRAY = f"""
    SELECT 1 FROM main.tables AS t WHERE (guild IS NULL OR guild NOT IN ({SERVERS_GONE})) AND (
        id NOT IN (SELECT id FROM later.tables)
        OR EXISTS (SELECT 1 FROM main.log WHERE table_id = t.id) AND NOT {GOES_ON}
    )
"""


def of_one_bot(copy: Path, other: Path) -> bool:
    with suppress(sqlite3.Error), read_only(copy) as db:
        db.execute("ATTACH ? AS later", (read_only_uri(other),))
        return db.execute(SHARED).fetchone() is not None
    return False


def erased_between(copy: Path, later: Path) -> set[tuple[Kind, int]]:
    """Return who is in the backup and was erased from the other, which may be any file."""
    then, since = meta_of(copy), meta_of(later)
    times = {"beat": then.get("beat", 0), "later_beat": since.get("beat", 0)}
    unbroken = then.get("restored") == since.get("restored") and times["later_beat"] > times["beat"]
    values = times | {"absence": LEAST_ABSENCE}
    with suppress(sqlite3.Error), read_only(copy) as db:
        db.execute("ATTACH ? AS later", (read_only_uri(later),))
        found = {(Kind.PERSON, user) for (user,) in db.execute(UNNAMED)}
        if unbroken and of_one_bot(copy, later) and not db.execute(ASTRAY, values).fetchone():
            found |= {(Kind.PERSON, user) for (user,) in db.execute(NO_PREFERENCES)}
            found |= {(Kind.SERVER, guild) for (guild,) in db.execute(SERVERS_GONE, values)}
        if found and is_sound(later):  # damage takes rows away too
            return found
    return set()
