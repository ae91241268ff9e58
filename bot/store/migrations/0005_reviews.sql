-- A finished game's review, which names seats and never people. The stamp says which ending of the
-- game it is of, and by which method.
CREATE TABLE reviews (table_id INTEGER PRIMARY KEY, stamp TEXT NOT NULL, body BLOB NOT NULL);
