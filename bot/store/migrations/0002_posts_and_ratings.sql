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
