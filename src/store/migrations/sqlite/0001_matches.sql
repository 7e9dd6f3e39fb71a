-- Times are milliseconds since 1970.

CREATE TABLE matches (
    -- Matches that are being played lie together in this order, so a commit writes few pages.
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    invite TEXT UNIQUE,
    -- A hash of the request that made it, if that had a token.
    request_hash TEXT UNIQUE,
    -- A hash of the creator's address, until the match is over.
    creator INTEGER,
    -- The number of its entries.
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- When a flag falls or a bot is late.
    due_at INTEGER,
    touched_at INTEGER NOT NULL
) STRICT;

CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_unfinished ON matches (creator) WHERE creator IS NOT NULL;

CREATE TABLE entries (
    match_number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    version INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    action TEXT NOT NULL,
    choice TEXT,
    by_bot INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (match_number, version)
) STRICT, WITHOUT ROWID;

-- One row, so that nothing has to count the matches.
CREATE TABLE totals (matches INTEGER NOT NULL) STRICT;
INSERT INTO totals VALUES (0);
