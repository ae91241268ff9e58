-- Messages whose buttons may need retiring. The key says what they are about, such as one vote.
CREATE TABLE posts (
    table_id INTEGER NOT NULL,
    key      TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    PRIMARY KEY (table_id, key, channel, message)
) WITHOUT ROWID;

-- An entry begins with n, round, turn, seat and via. It is matched as bytes, since SQLite's JSON
-- functions would fail the whole statement on one damaged entry.
ALTER TABLE log ADD COLUMN seatless INTEGER
    AS (instr(substr(CAST(entry AS BLOB), 1, 80), CAST('"seat":null,"via":' AS BLOB)) > 0);
CREATE INDEX log_marks ON log (table_id, n) WHERE seatless;

-- A result is counted once, in order, and then holds its player's record (JSON) and rating as they
-- stood after that game. So a verdict costs only the games that have ended since.
ALTER TABLE results ADD COLUMN record BLOB;
ALTER TABLE results ADD COLUMN rating INTEGER;
CREATE INDEX results_to_count ON results (guild, ended_at) WHERE record IS NULL AND user IS NOT NULL;
CREATE INDEX results_counted ON results (guild, game, ended_at) WHERE record IS NOT NULL;
CREATE INDEX results_by_player ON results (guild, game, user, ended_at) WHERE record IS NOT NULL;

-- Each player's latest counted result. The trigger keeps it so.
CREATE TABLE records (
    guild  INTEGER NOT NULL,
    game   TEXT NOT NULL,
    user   INTEGER NOT NULL,
    record BLOB NOT NULL,
    rating INTEGER,
    PRIMARY KEY (guild, game, user)
) WITHOUT ROWID;
CREATE INDEX records_by_rating ON records (guild, game, rating DESC);

CREATE TRIGGER keep_latest_record AFTER UPDATE OF record ON results BEGIN
    DELETE FROM records WHERE guild = old.guild AND game = old.game AND user = old.user;
    INSERT INTO records SELECT guild, game, user, record, rating FROM results
        WHERE guild = old.guild AND game = old.game AND user = old.user AND record IS NOT NULL
        ORDER BY ended_at DESC, table_id DESC LIMIT 1;
END;
