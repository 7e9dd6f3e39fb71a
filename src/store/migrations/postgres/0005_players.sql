-- Finds the matches of an app's user. A row stays when they give up their seat, until they are erased.
CREATE TABLE players (
    match_number BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (match_number, seat)
);
CREATE UNIQUE INDEX players_matches ON players (player, match_number);
