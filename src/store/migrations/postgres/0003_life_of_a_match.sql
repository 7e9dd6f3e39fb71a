-- These three are null in an entry that an earlier release stored.
ALTER TABLE entries ADD COLUMN made_by TEXT;
ALTER TABLE entries ADD COLUMN made_at BIGINT;
ALTER TABLE entries ADD COLUMN remaining_ms BIGINT;

-- Matches are listed by these two. Quotes inside a name are escaped, so a name cannot match the patterns.
ALTER TABLE matches ADD COLUMN game TEXT NOT NULL DEFAULT 'checkers';
ALTER TABLE matches ADD COLUMN status TEXT NOT NULL DEFAULT 'over';
UPDATE matches SET game = 'party' WHERE state LIKE '%"table":{"party"%';
UPDATE matches
SET status = CASE WHEN state LIKE '%["open"%' OR state LIKE '%,"open"%' THEN 'waiting' ELSE 'playing' END
WHERE NOT is_over;
CREATE INDEX matches_game ON matches (game, number);
CREATE INDEX matches_unfinished ON matches (status, number) WHERE status <> 'over';

-- A replica of the second format writes this column in every change, so one that is left running can change no match.
DROP INDEX matches_creator;
ALTER TABLE matches DROP COLUMN is_over;
CREATE INDEX matches_creator ON matches (creator, status) WHERE creator IS NOT NULL;
