-- Earlier releases write this column in every change, creation and deletion. Under its new name they can do none of
-- those, so one that is left running cannot damage a match.
ALTER TABLE matches RENAME COLUMN touched_at TO updated_at;

-- A random number for each version of a match. After a failover a version's number can be used twice, but not its tag.
ALTER TABLE matches ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;

-- In match time, as `due_at` now is. It is null while the state has the first format, which holds it.
ALTER TABLE matches ADD COLUMN turn_began INTEGER;

-- `creator` is now kept until the match is deleted.
ALTER TABLE matches ADD COLUMN is_over INTEGER NOT NULL DEFAULT FALSE;
UPDATE matches SET is_over = TRUE WHERE creator IS NULL;
DROP INDEX matches_unfinished;
CREATE INDEX matches_creator ON matches (creator, is_over) WHERE creator IS NOT NULL;

-- Nothing is due in a match that cannot be read.
ALTER TABLE matches ADD COLUMN is_unreadable INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX matches_unreadable ON matches (number) WHERE is_unreadable;
DROP INDEX matches_due;
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL AND NOT is_unreadable;

-- What is large and never changes in a match, such as a party's own board.
CREATE TABLE setups (
    match_number INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    setup TEXT NOT NULL
) STRICT;

-- One row, which replicas write twice a second while anything is due.
CREATE TABLE heartbeat (
    id INTEGER PRIMARY KEY,
    beat_at INTEGER NOT NULL,
    match_time INTEGER NOT NULL
) STRICT;
INSERT INTO heartbeat SELECT 1, 0, coalesce(max(updated_at), 0) FROM matches;

-- Players' clocks run on match time. That follows the database's clock, but leaves out any gap of over two seconds
-- between heartbeats, when no replica could accept a move.
CREATE VIEW match_clock AS
SELECT
    wall_time,
    beat_at,
    match_time AS match_time_at_beat,
    match_time + CASE WHEN wall_time - beat_at BETWEEN 0 AND 2000 THEN wall_time - beat_at ELSE 0 END AS match_time
FROM heartbeat, (SELECT CAST((julianday('now') - julianday('1970-01-01')) * 86400000 AS INTEGER) AS wall_time) AS wall;
