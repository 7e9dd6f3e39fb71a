-- One row. The servers set its flags, so that the operator's commands record events too.
CREATE TABLE feed (
    id INTEGER PRIMARY KEY,
    records_events INTEGER NOT NULL,
    has_webhook INTEGER NOT NULL,
    -- The last event that has been deleted for its age.
    trimmed_position INTEGER NOT NULL,
    trimmed_id TEXT NOT NULL
) STRICT;
INSERT INTO feed (id, records_events, has_webhook, trimmed_position, trimmed_id) VALUES (1, FALSE, FALSE, 0, 'start');

CREATE TABLE events (
    -- SQLite has one writer at a time, so rows become visible in this order.
    feed_position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

-- The events that the webhook has not accepted yet. Its times are by the database's clock.
CREATE TABLE deliveries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX deliveries_due ON deliveries (due_at);
