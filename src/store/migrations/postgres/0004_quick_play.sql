-- A hash of what the callers of a quick match asked for. Each pool has one waiting match at most, so no two callers can be
-- left waiting side by side.
ALTER TABLE matches ADD COLUMN pool TEXT;
CREATE UNIQUE INDEX matches_pool ON matches (pool) WHERE pool IS NOT NULL AND status = 'waiting' AND NOT is_unreadable;

-- The match that each caller of quick play has been sent to.
CREATE TABLE tickets (
    -- A hash of the pool and the token.
    ticket BIGINT PRIMARY KEY,
    match_number BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    token_hash TEXT NOT NULL,
    -- When the caller last asked, by the database's clock.
    seen_at BIGINT NOT NULL
);
CREATE INDEX tickets_match ON tickets (match_number);
