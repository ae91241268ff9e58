CREATE TABLE leagues (
    id        INTEGER PRIMARY KEY,
    guild     INTEGER NOT NULL,
    open      INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    -- As in tables: the earliest timer, less the downtime so far.
    wake_at   REAL,
    pack      TEXT NOT NULL,
    doc       BLOB NOT NULL
);
CREATE INDEX leagues_by_guild ON leagues (guild, open, opened_at);
CREATE INDEX leagues_by_wake ON leagues (wake_at) WHERE wake_at IS NOT NULL;

-- Everyone whom a league names.
CREATE TABLE entrants (
    league_id INTEGER NOT NULL,
    user      INTEGER NOT NULL,
    PRIMARY KEY (league_id, user)
) WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user);

-- Tables that have changed since their league last read them. Written with the table's own change.
CREATE TABLE league_news (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    table_id  INTEGER NOT NULL
);
CREATE INDEX news_by_league ON league_news (league_id);

-- A server is in season 1, which has no row, until it begins another.
CREATE TABLE seasons (
    guild    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    began_at REAL NOT NULL,
    PRIMARY KEY (guild, number)
) WITHOUT ROWID;

ALTER TABLE results ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
CREATE INDEX results_by_user ON results (user, guild, ended_at);

-- Records start afresh with each season, so those of an old one are its final table.
DROP TRIGGER keep_latest_record;
DROP TABLE records;
UPDATE results SET record = NULL, rating = NULL WHERE record IS NOT NULL;
CREATE TABLE records (
    guild  INTEGER NOT NULL,
    season INTEGER NOT NULL,
    game   TEXT NOT NULL,
    user   INTEGER NOT NULL,
    record BLOB NOT NULL,
    rating INTEGER,
    PRIMARY KEY (guild, season, game, user)
) WITHOUT ROWID;
CREATE INDEX records_by_rating ON records (guild, season, game, rating DESC);

CREATE TRIGGER keep_latest_record AFTER UPDATE OF record ON results BEGIN
    DELETE FROM records
        WHERE guild = old.guild AND season = old.season AND game = old.game AND user = old.user;
    INSERT INTO records SELECT guild, season, game, user, record, rating
        FROM results INDEXED BY results_by_player
        WHERE guild = old.guild AND season = old.season AND game = old.game AND user = old.user
            AND record IS NOT NULL
        ORDER BY ended_at DESC, table_id DESC LIMIT 1;
END;
