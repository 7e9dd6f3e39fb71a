//! The feed of events. An event is stored in the transaction of its cause, and has a position in the order of the commits.

use sqlx::AssertSqlSafe;

use super::pools::DatabasePool;
use super::session::Session;
use super::{Error, Store, on_either};
use crate::matches::Millis;

/// What the database keeps of events.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Recording {
    pub feed: bool,
    pub webhook: bool,
}

pub struct NewEvent {
    pub id: String,
    /// Its JSON.
    pub body: String,
}

/// Names one event. After a failover a position can be used twice, but an id cannot.
#[derive(Clone, PartialEq, Eq)]
pub struct Cursor {
    pub position: i64,
    pub id: String,
}

pub struct Page {
    /// The JSON of each event.
    pub events: Vec<String>,
    pub next: Cursor,
}

/// The two statements that store the rows of `new_events (id, body, place)`, if the database records them. The id tells
/// PostgreSQL's planner that `feed` has one row.
macro_rules! insert_events {
    () => {
        "INSERT INTO events (id, body, created_at) SELECT new_events.id, body, wall_time
        FROM new_events, feed, match_clock WHERE feed.id = 1 AND records_events ORDER BY place"
    };
}
macro_rules! insert_deliveries {
    () => {
        "INSERT INTO deliveries (id, body, created_at, due_at) SELECT new_events.id, body, wall_time, wall_time
        FROM new_events, feed, match_clock WHERE feed.id = 1 AND has_webhook ORDER BY place"
    };
}
pub(super) use {insert_deliveries, insert_events};

/// Stores `events` in a transaction of either database.
macro_rules! record_events {
    ($transaction:ident, $events:expr) => {
        if !$events.is_empty() {
            for statement in [
                $crate::store::feed::insert_events!(),
                $crate::store::feed::insert_deliveries!(),
            ] {
                let mut query = sqlx::QueryBuilder::new("WITH new_events (id, body, place) AS (");
                query.push_values($events.iter().zip(0_i64..), |mut row, (event, place)| {
                    row.push_bind(&event.id)
                        .push_bind(&event.body)
                        .push_bind(place);
                });
                query
                    .push(") ")
                    .push(statement)
                    .build()
                    .execute(&mut *$transaction)
                    .await?;
            }
        }
    };
}
pub(super) use record_events;

/// Gives positions to events that have been committed. It locks the row of `feed` first, and is one statement, so positions
/// become visible in their order. One match's events keep their order, because each began after the one before was committed.
const PLACE_EVENTS: &str = "
    WITH unplaced AS (
        SELECT number, row_number() OVER (ORDER BY number) AS place
        FROM events WHERE feed_position IS NULL ORDER BY number LIMIT 2000
    ), reserved AS (
        UPDATE feed SET last_position = last_position + (SELECT count(*) FROM unplaced)
        WHERE EXISTS (SELECT 1 FROM unplaced) RETURNING last_position - (SELECT count(*) FROM unplaced) AS base
    )
    UPDATE events SET feed_position = base + place FROM unplaced, reserved
    WHERE events.number = unplaced.number AND feed_position IS NULL";
const HAS_UNPLACED: &str =
    "SELECT EXISTS (SELECT 1 FROM events WHERE feed_position IS NULL AND number <= $1)";
/// An erasure searches this many events in each query, so that each ends in time.
const SEARCHED_AT_ONCE: i64 = 20_000;

impl Session {
    /// Changes what is recorded. It writes nothing if that stays the same.
    pub(super) async fn set_recording(
        &self,
        change: impl Fn(Recording) -> Recording,
    ) -> Result<(), Error> {
        let session = self;
        let query = "SELECT records_events, has_webhook FROM feed";
        let (feed, webhook) =
            on_either!(session.reader, |pool| sqlx::query_as(query).fetch_one(pool))?;
        let wanted = change(Recording { feed, webhook });
        if wanted == (Recording { feed, webhook }) {
            return Ok(());
        }
        let query = "UPDATE feed SET records_events = $1, has_webhook = $2";
        on_either!(session.background, |pool| async {
            sqlx::query(query)
                .bind(wanted.feed)
                .bind(wanted.webhook)
                .execute(pool)
                .await
                .map(drop)
        })
    }
}

impl Store {
    /// Turns on again what this server needs, in case one with other settings has started since.
    pub async fn keep_recording(&self) -> Result<(), Error> {
        let Some(own) = self.recording.filter(|own| own.feed) else {
            return Ok(());
        };
        let widen = |current: Recording| Recording {
            feed: true,
            webhook: current.webhook || own.webhook,
        };
        self.session().await?.set_recording(widen).await
    }

    /// Up to `limit` events after `cursor`, or from the oldest. `None` if the feed no longer has that cursor's place.
    pub async fn events(&self, cursor: Option<&Cursor>, limit: u32) -> Result<Option<Page>, Error> {
        let session = self.session().await?;
        if let DatabasePool::Postgres(pool) = &session.pools.background {
            session
                .health
                .watch(sqlx::query(PLACE_EVENTS).execute(pool))
                .await?;
        }
        // The cursor's own event comes first, which proves that nothing after it has been deleted.
        let query = "SELECT feed_position, id, body FROM events WHERE feed_position >= $1 ORDER BY feed_position LIMIT $2";
        let from = cursor.map_or(0, |cursor| cursor.position);
        let rows: Vec<(i64, String, String)> =
            on_either!(session.reader, |pool| sqlx::query_as(query)
                .bind(from)
                .bind(i64::from(limit) + 1)
                .fetch_all(pool))?;
        let mut rows = rows
            .into_iter()
            .map(|(position, id, body)| (Cursor { position, id }, body))
            .peekable();
        let mut next = match rows.next_if(|(first, _)| Some(first) == cursor) {
            Some((own, _)) => own,
            None => {
                let query = "SELECT trimmed_position, trimmed_id FROM feed";
                let (position, id) =
                    on_either!(session.reader, |pool| sqlx::query_as(query).fetch_one(pool))?;
                Cursor { position, id }
            }
        };
        if cursor.is_some_and(|cursor| *cursor != next) {
            return Ok(None);
        }
        let mut events = Vec::new();
        for (place, body) in rows.take(limit as usize) {
            events.push(body);
            next = place;
        }
        Ok(Some(Page { events, next }))
    }

    /// Gives a position to every event that has been committed so far.
    pub(super) async fn place_events(&self) -> Result<(), Error> {
        let session = self.session().await?;
        let DatabasePool::Postgres(pool) = &session.pools.background else {
            return Ok(());
        };
        let last = sqlx::query_scalar("SELECT max(number) FROM events").fetch_one(pool);
        let last: Option<i64> = session.health.watch(last).await?;
        while session
            .health
            .watch(sqlx::query_scalar(HAS_UNPLACED).bind(last).fetch_one(pool))
            .await?
        {
            session
                .health
                .watch(sqlx::query(PLACE_EVENTS).execute(pool))
                .await?;
        }
        Ok(())
    }

    /// Deletes the events from before `time`, from the start of the feed.
    pub async fn trim_events(&self, time: Millis) -> Result<(), Error> {
        self.place_events().await?;
        let session = self.session().await?;
        let find = "SELECT feed_position, id FROM (
                SELECT feed_position, id, created_at FROM events WHERE feed_position > 0 ORDER BY feed_position LIMIT 2000
            ) AS oldest WHERE created_at < $1 ORDER BY feed_position DESC LIMIT 1";
        while let Some::<(i64, String)>((position, id)) =
            on_either!(session.reader, |pool| sqlx::query_as(find)
                .bind(time)
                .fetch_optional(pool))?
        {
            on_either!(session.background, |pool| async {
                let mark = "UPDATE feed SET trimmed_position = $1, trimmed_id = $2 WHERE trimmed_position < $1";
                sqlx::query(mark)
                    .bind(position)
                    .bind(&id)
                    .execute(pool)
                    .await?;
                sqlx::query("DELETE FROM events WHERE feed_position <= $1")
                    .bind(position)
                    .execute(pool)
                    .await?;
                // These are left only if no server has had a webhook since.
                sqlx::query("DELETE FROM deliveries WHERE due_at < $1")
                    .bind(time)
                    .execute(pool)
                    .await
                    .map(drop)
            })?;
        }
        Ok(())
    }

    /// Gives `rewrite` each event and undelivered webhook whose JSON has `text`, and stores what it returns.
    ///
    /// This reads them all. An index would cost every move something, and it is seldom needed.
    pub async fn rewrite_events(
        &self,
        text: &str,
        rewrite: impl Fn(&str) -> Option<String>,
    ) -> Result<(), Error> {
        self.place_events().await?;
        let session = self.session().await?;
        for (table, key) in [("events", "feed_position"), ("deliveries", "number")] {
            let ends = format!(
                "SELECT coalesce((SELECT min({key}) FROM {table}), 1), coalesce((SELECT max({key}) FROM {table}), 0)"
            );
            let search = format!(
                "SELECT {key}, body FROM {table} WHERE {key} BETWEEN $1 AND $2 AND replace(body, $3, '') <> body"
            );
            // Two erasures may be at work on one event. The slower one then searches again.
            let update = format!("UPDATE {table} SET body = $3 WHERE {key} = $1 AND body = $2");
            let (mut first, last): (i64, i64) =
                on_either!(session.reader, |pool| sqlx::query_as(AssertSqlSafe(&*ends))
                    .fetch_one(pool))?;
            while first <= last {
                let found: Vec<(i64, String)> = on_either!(session.reader, |pool| {
                    sqlx::query_as(AssertSqlSafe(&*search))
                        .bind(first)
                        .bind(first + SEARCHED_AT_ONCE - 1)
                        .bind(text)
                        .fetch_all(pool)
                })?;
                let rewritten: Vec<_> = found
                    .iter()
                    .filter_map(|(number, old)| Some((number, old, rewrite(old)?)))
                    .collect();
                for (number, old, new) in &rewritten {
                    on_either!(session.background, |pool| async {
                        sqlx::query(AssertSqlSafe(&*update))
                            .bind(number)
                            .bind(old)
                            .bind(new)
                            .execute(pool)
                            .await
                            .map(drop)
                    })?;
                }
                if rewritten.is_empty() {
                    first += SEARCHED_AT_ONCE;
                }
            }
        }
        Ok(())
    }
}
