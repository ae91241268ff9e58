"""Format 4: a table's fields are grouped by feature, and only notices are owed, not sentences.

Releases before it read format 1's rows as they came to them, so a row may still be in either shape.
"""

import json
import logging
import re
import sqlite3
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.json import decode, encode

Doc = dict[str, Any]
Replay = Callable[[Doc, bytes, list[bytes]], bytes]
"""Takes a table's setup, its pack and the start of its log, and returns the snapshot."""

DAY = 86400
GROUPS = {
    "thread": {"parent": "parent", "own": "own_thread"},
    "lobby": {"expires": "lobby_expires", "warned": "lobby_warned"}
    | {name: name for name in ("players_called", "barred", "rematch_of")},
    "ministry": {n: n for n in ("decrees", "proposals", "proposals_made", "rewinds", "gifted")},
    "told": {"log": "told", "moves": "moves_told"}
    | {name: name for name in ("untold", "kept", "deferred")},
    "ending": {"at": "ended_at", "cut_short": "cut_short", "verdict_expires": "verdict_expires"},
    "stakes": {n: n for n in ("former", "quitters", "inspectors", "erased", "erased_key")},
}
HUNT = {"at": "raider_at", "beaten": "raiders_beaten"}
TROUBLES = {
    "deleted": "gone",
    "private thread": "not-in-thread",
    "view channel": "no-view",
    "send messages": "no-permission",
    "archived": "archived",
    "locked:": "locked",
    "automod": "automod",
    "spoilt": "spoilt",
}

log = logging.getLogger(__name__)


def migrate(db: sqlite3.Connection, replay: Replay) -> None:
    db.execute("ALTER TABLE outbox ADD COLUMN queue TEXT NOT NULL DEFAULT 'messages'")
    # The outage since then is given back to every timer, so this stands for the present.
    (now,) = db.execute("SELECT coalesce(max(value), 0) FROM meta WHERE key = 'beat'").fetchone()
    for table, doc, snapshot, game in _rows(db, "tables", "doc, snapshot, game"):
        with _unless_damaged("table", table):
            _put(db, "tables", table, "doc", _table(db, decode(doc), now, replay))
        if game == "star-truck" and snapshot:
            with _unless_damaged("the game of table", table):
                if upgrade_star_truck((saved := decode(snapshot))["state"]):
                    _put(db, "tables", table, "snapshot", saved)
    for league, doc in _rows(db, "leagues", "doc"):
        with _unless_damaged("league", league):
            _put(db, "leagues", league, "doc", _league(decode(doc), now))
    for row, body in _rows(db, "outbox", "body"):
        with _unless_damaged("owed message", row):
            _put(db, "outbox", row, "body", job := _job(decode(body)))
            if "league" in job:
                db.execute("UPDATE outbox SET queue = 'errands' WHERE id = ?", [row])
    for row, source in _rows(db, "server_packs", "source"):
        with _unless_damaged("uploaded pack", row):
            db.execute("UPDATE server_packs SET source = ? WHERE rowid = ?", [_utf8(source), row])
    # Waits that had no end now have one, so whatever is open sets its timers afresh.
    db.execute("UPDATE tables SET wake_at = 0 WHERE status IN ('lobby', 'playing') AND NOT broken")
    db.execute("UPDATE leagues SET wake_at = 0 WHERE open")


def _rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    rows = [row for (row,) in db.execute(f"SELECT rowid FROM {table}")]
    blobs = re.sub(r"doc|snapshot|body", r"CAST(\g<0> AS BLOB)", columns)
    for done, row in enumerate(rows):
        if done % 1000 == 0:
            log.info("Upgrading the database: %s, %d of %d done", table, done, len(rows))
        yield db.execute(f"SELECT rowid, {blobs} FROM {table} WHERE rowid = ?", [row]).fetchone()


def _put(db: sqlite3.Connection, table: str, row: int, column: str, doc: Doc) -> None:
    db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [encode(doc), row])


@contextmanager
def _unless_damaged(what: str, row: int) -> Iterator[None]:
    """Leave a row that cannot be read as it is, for the usual repairs."""
    try:
        yield
    except sqlite3.Error:
        raise
    except Exception:
        log.warning("Upgrading the database: %s %x is damaged, and is left as it is", what, row)


def _table(db: sqlite3.Connection, doc: Doc, now: float, replay: Replay) -> Doc:
    if doc.get("told") is None:
        _sentences_to_notices(db, doc, now)
    for each in (*doc.get("untold", ()), *doc.get("kept", ()), *doc.get("deferred", ())):
        each["notice"] = _notice(each["notice"])
    for proposal in doc.get("proposals", ()):
        _proposal(proposal)
    if (undo := doc.pop("undo", None)) and not undo.get("snapshot"):
        with _unless_damaged("the log of table", doc["id"]):
            undo["snapshot"] = b64encode(_replayed(db, doc, undo["to"], replay)).decode()
    if undo and undo.get("snapshot"):
        doc["undo"] = undo
    for group, names in GROUPS.items():
        doc[group] = {new: doc.pop(old) for new, old in names.items() if old in doc}
    doc["pauses"] = doc.pop("holds", [])
    doc["paused"] = {"since": now} if doc["pauses"] else {}
    if "minister" in doc["pauses"]:
        doc["paused"]["by_ministry"] = {"expires": now + 14 * DAY, "by": "own"}
    if said := doc.pop("trouble", ""):
        trouble = next((code for word, code in TROUBLES.items() if word in said.lower()), "other")
        doc["paused"]["bounce"] = {"trouble": trouble, "code": int(re.sub(r"\D", "", said) or 0)}
    dispute = {"expires": doc.pop("dispute_expires", None), "seat": doc.pop("disputer", None)}
    if dispute["expires"]:
        doc["ministry"]["dispute"] = dispute
    flags = {"warned": doc.pop("time_warned", False), "called": doc.pop("time_called", False)}
    if doc.get("time_limit"):
        doc["time_limit"] = {"clock": doc["time_limit"]} | flags
    for gone in ("ministry_totals", "stall_told", "news", "news_turn", "hands_turn"):
        doc.pop(gone, None)
    return doc


def _sentences_to_notices(db: sqlite3.Connection, doc: Doc, now: float) -> None:
    (n,) = db.execute("SELECT count(*) FROM log WHERE table_id = ?", [doc["id"]]).fetchone()
    doc["told"] = doc["moves_told"] = n
    doc["untold"] = [{"n": n, "notice": _verbatim(line)} for line in doc.get("news", ())]
    doc["kept"] = [
        {"user": seat["user"], "at": now, "n": n, "notice": _verbatim(said), "on_panel": True}
        for seat in doc.get("seats", ())
        if (said := seat.pop("notice", "")) and "user" in seat
    ]


def _replayed(db: sqlite3.Connection, doc: Doc, last: int, replay: Replay) -> bytes:
    (pack,) = db.execute("SELECT body FROM packs WHERE digest = ?", [doc["pack"]]).fetchone()
    query = "SELECT entry FROM log WHERE table_id = ? AND n <= ? ORDER BY n"
    return replay(doc["setup"], pack, [entry for (entry,) in db.execute(query, [doc["id"], last])])


def _verbatim(text: str) -> Doc:
    return {"type": "verbatim", "text": text}


def _proposal(proposal: Doc) -> None:
    _request(proposal)
    if proposal["power"] == "rewind":
        proposal["values"] = {"entry": proposal["terms"]["entry"]}
    if proposal["power"] in ("answer", "resume"):
        proposal["lifts"] = "dispute"


def _request(request: Doc) -> None:
    """Read the terms back out of the words that they were kept in."""
    said = request.pop("summary", "")
    for name, channel, value in re.findall(r"(\w+): (?:<#(\d+)>|\*\*(.*?)(?<!\\)\*\*)", said):
        term = int(channel) if channel else re.sub(r"\\(.)", r"\1", value)
        request.setdefault("terms", {})[name] = term == "yes" if name == "result" else term
    if request["power"] == "rewind":
        label = re.fullmatch(r"[^:(\d]*(\d*)(?:: (.*))? \(\D+(\d+)\)", request["terms"]["turn"])
        assert label
        request["terms"] = {"round": int(label[1] or 0), "entry": int(label[3])}
        request["terms"] |= {"player": label[2].strip("\u2068\u2069")} if label[2] else {}


def _notice(notice: Doc) -> Doc:
    if notice["type"] == "vote-dropped" and (why := notice.get("why")):
        number = notice["number"]
        return _verbatim(f"**Vote {number}** was carried, but it can no longer be done. {why}")
    if notice["type"] == "decrees-dealt":
        return notice | {"type": "briefing"}
    if request := notice.get("request"):
        _request(request)
    return notice


def _job(job: Doc) -> Doc:
    match job.pop("type", None):
        case "Owed":
            for each in (job, *job.get("story", {}).get("notices", ())):
                each["notice"] = _notice(each["notice"])
            if job["notice"]["type"] == "briefing" and job.pop("channel", None):  # now private
                job |= {"user": job["addressees"][0], "or_in_channel": True}
            return job | {"type": "message"}
        case "Retirement":
            return job | {"type": "retirement"}
        case "Report":
            notice = {"type": "report", "overruled": job.pop("overruled")}
            address = [job.pop("table"), None, 0, False]
            return job | {"type": "message", "address": address, "notice": notice, "silent": True}
        case "LeaguePost":
            return job | {"type": "post"}
        case "Errand" if (table := job.pop("pairing", None)) is not None:
            return job | {"type": "align-table", "table": table}
        case "Errand":
            return job | {"type": "seat-round"}
    return _letter(job)


def _letter(letter: Doc) -> Doc:
    """Keep the words and buttons of a message that format 1 had written out."""
    message, otherwise = letter.pop("message"), letter.pop("otherwise", None)
    notice = _verbatim(_text(message))
    notice["otherwise"] = _text(otherwise) if otherwise else ""
    notice["buttons"] = [
        [button["label"], button["command"], button.get("look", "plain")]
        for row in message["screen"].get("rows", ())
        if isinstance(row, list)
        for button in row
    ]
    address = [letter.pop("table"), *message.get("address", [0, None, 0, False])[1:]]
    sent = {name: message[name] for name in ("pings", "silent") if name in message}
    sent["or_in_channel"] = bool(otherwise)
    return letter | sent | {"type": "message", "address": address, "notice": notice}


def _text(message: Doc) -> str:
    screen = message["screen"]
    notes = (f"**{note['title']}**\n{note['text']}" for note in screen.get("notes", ()))
    return "\n".join(filter(None, (screen.get("text", ""), *notes)))


def _league(doc: Doc, now: float) -> Doc:
    for each in doc.get("rounds", ()):
        clock = {"limit": each.pop("limit"), "time_called": each.pop("time_called", False)}
        each["pairings"] = [pairing | clock for pairing in each["pairings"]]
    if "league" in doc.get("pauses", ()):
        doc["resumes_at"] = now + 7 * DAY
    return doc


def upgrade_star_truck(state: Doc) -> bool:
    """Move format 1's one turn into `turns`, and say whether the state was of that format."""
    if state.get("turns") or state.get("over"):
        return False
    extras, step, seat = (
        state.get("extras", {}),
        state.pop("step", "setup"),
        state.pop("current", 0),
    )
    turn: Doc = {
        name: state.pop(name) for name in ("offer", "bill", "grounded", "roll") if name in state
    }
    turn |= {"round": state.get("round", 0), "step": step}
    turn["nudged"] = extras.pop("nudged", False) and "roll" in turn
    after_raid = "dock" if extras.pop("landing", False) else "done"
    if hunt := {new: extras.pop(old) for new, old in HUNT.items() if old in extras}:
        extras["hunts"] = {0: hunt}
    if step == "over":
        state["over"] = True
    elif step == "setup":
        placing = (n for n, c in enumerate(state["captains"]) if not {"square", "removed"} & {*c})
        state["turns"] = {n: {"round": 0, "step": step} for n in placing}
    else:
        raid = {"step": after_raid, "interrupted": True} if step == "raid" else {}
        state["turns"] = {seat: turn | raid}
    return True


def _utf8(source: bytes) -> bytes:
    """A pack that was not Unicode used to be read as Windows-1252."""
    try:
        source.decode(json.detect_encoding(source))
    except UnicodeDecodeError:
        return source.decode("cp1252").encode()
    return source
