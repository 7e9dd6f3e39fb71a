-- Finds the matches of an app's user. A row stays when they give up their seat, until they are erased.
CREATE TABLE players (
    match_number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (match_number, seat)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX players_matches ON players (player, match_number);
