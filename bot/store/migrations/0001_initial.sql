-- Times are Unix seconds. Columns named doc, prefs, settings, setup, snapshot, entry and body
-- hold JSON.

CREATE TABLE tables (
    id        INTEGER PRIMARY KEY,
    game      TEXT NOT NULL,
    guild     INTEGER,
    channel   INTEGER,
    status    TEXT NOT NULL,
    broken    INTEGER NOT NULL DEFAULT 0,
    opened_at REAL NOT NULL,
    -- The earliest timer, less the downtime so far, so that an outage moves every timer at once.
    wake_at   REAL,
    pack      TEXT NOT NULL,
    -- Written once, at the start: with the log and the members, enough to rebuild the rest.
    setup     BLOB,
    doc       BLOB NOT NULL,
    snapshot  BLOB
);
CREATE UNIQUE INDEX one_game_per_channel ON tables (channel) WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_channel ON tables (channel, opened_at);
CREATE INDEX tables_by_guild ON tables (guild, status);
CREATE INDEX tables_by_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;

-- Who used a power is kept beside the entry, outside the hash chain, so that it can be erased.
CREATE TABLE log (
    table_id INTEGER NOT NULL,
    n        INTEGER NOT NULL,
    at       REAL NOT NULL,
    by_user  INTEGER,
    by_name  TEXT,
    entry    BLOB NOT NULL,
    PRIMARY KEY (table_id, n)
);

-- Everyone whom a table has ever named.
CREATE TABLE members (
    table_id INTEGER NOT NULL,
    user     INTEGER NOT NULL,
    name     TEXT NOT NULL,
    seat     INTEGER,
    minister INTEGER NOT NULL,
    PRIMARY KEY (table_id, user)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user);

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    nonce    TEXT NOT NULL UNIQUE,
    table_id INTEGER NOT NULL,
    body     BLOB NOT NULL
);

CREATE TABLE interactions (id INTEGER PRIMARY KEY, at REAL NOT NULL);

CREATE TABLE people (user INTEGER PRIMARY KEY, prefs TEXT NOT NULL);

CREATE TABLE servers (
    guild    INTEGER PRIMARY KEY,
    settings BLOB,
    -- Set while the server is out of reach; erase_at too if it removed the bot.
    absent   INTEGER NOT NULL DEFAULT 0,
    erase_at REAL
);

-- Each pack that a table has used, by its SHA-256.
CREATE TABLE packs (digest TEXT PRIMARY KEY, body BLOB NOT NULL);

CREATE TABLE server_packs (
    guild  INTEGER NOT NULL,
    name   TEXT NOT NULL,
    game   TEXT NOT NULL,
    source BLOB NOT NULL,
    PRIMARY KEY (guild, name)
);

CREATE TABLE results (
    table_id INTEGER NOT NULL,
    slot     INTEGER NOT NULL,
    guild    INTEGER NOT NULL,
    game     TEXT NOT NULL,
    ended_at REAL NOT NULL,
    user     INTEGER,
    place    INTEGER NOT NULL,
    rated    INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;
CREATE INDEX results_by_guild ON results (guild, ended_at);

CREATE TABLE meta (key TEXT PRIMARY KEY, value REAL NOT NULL) WITHOUT ROWID;
