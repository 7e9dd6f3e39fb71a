//! The SQL that stores a batch of changes.

use std::collections::HashMap;
use std::sync::Arc;

use sqlx::{PgPool, QueryBuilder, SqlitePool};

use super::feed::{NewEvent, insert_deliveries, insert_events, record_events};
use super::pools::DatabasePool;
use super::postgres::CHANNEL;
use crate::matches::{By, Entry, Millis, Status};

/// A match's next entry, and its row after that.
pub struct Write {
    pub number: i64,
    /// It is stored only if the match still has this tag, and the version before the entry's.
    pub old_tag: i64,
    pub tag: i64,
    pub entry: Arc<Entry>,
    pub state: String,
    /// `None` starts a turn. The database then reads the time once it holds its locks, so that no wait for them is
    /// charged to the next player.
    pub turn_began: Option<Millis>,
    /// How long after the start of the turn something is due.
    pub due_after: Option<Millis>,
    pub status: Status,
    pub updated_at: Millis,
    pub events: Vec<NewEvent>,
}

/// The start of the turn in each match that was changed, by its number.
type Stored = HashMap<i64, Millis>;

/// Applies the table `changes`.
macro_rules! update_matches {
    () => {
        "UPDATE matches SET
            version = changes.version, tag = changes.tag, state = changes.state,
            turn_began = coalesce(changes.turn_began, clock.match_time),
            due_at = coalesce(changes.turn_began, clock.match_time) + changes.due_after,
            status = changes.status, is_unreadable = FALSE, updated_at = changes.updated_at
        FROM changes, match_clock AS clock
        WHERE matches.number = changes.number
            AND matches.version = changes.version - 1 AND matches.tag = changes.old_tag"
    };
}

/// One statement holds no lock while it waits for its client, so a replica that freezes blocks no match. A match that
/// something else has locked is skipped, so that it delays no other.
const POSTGRES_COMMIT: &str = concat!(
    "WITH unlocked AS MATERIALIZED (
        SELECT number FROM matches WHERE number = ANY($1) FOR NO KEY UPDATE SKIP LOCKED
    ), changes AS (
        SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18) AS batch (
            number, version, old_tag, tag, state, turn_began, due_after, status, updated_at,
            turn, seat, action, choice, by_bot, events, made_by, made_at, remaining_ms
        ) JOIN unlocked USING (number)
    ), changed AS (",
    update_matches!(),
    " AND matches.number = ANY($1) RETURNING matches.number, matches.id, matches.turn_began
    ), logged AS (
        INSERT INTO entries (match_number, version, tag, turn, seat, action, choice, by_bot, events, made_by, made_at, remaining_ms)
        SELECT number, version, tag, turn, seat, action, choice, by_bot, events, made_by, made_at, remaining_ms
        FROM changes JOIN changed USING (number)
    ), new_events AS (
        SELECT event.id, body, place FROM unnest($20, $21, $22) WITH ORDINALITY AS event (number, id, body, place)
        JOIN changed USING (number)
    ), recorded AS (",
    insert_events!(),
    "), queued AS (",
    insert_deliveries!(),
    ")
    SELECT number, changed.turn_began, pg_notify($19, id || ':' || version || ':' || tag)::TEXT
    FROM changes JOIN changed USING (number)"
);

pub(super) async fn commit(pool: &DatabasePool, writes: &[&Write]) -> Result<Stored, sqlx::Error> {
    match pool {
        DatabasePool::Postgres(pool) => commit_to_postgres(pool, writes).await,
        DatabasePool::Sqlite(sqlite) => {
            commit_to_sqlite(sqlite, pool.begin_statement(), writes).await
        }
    }
}

fn column<'a, T>(writes: &[&'a Write], value: impl Fn(&'a Write) -> T) -> Vec<T> {
    writes.iter().map(|write| value(write)).collect()
}

async fn commit_to_postgres(pool: &PgPool, writes: &[&Write]) -> Result<Stored, sqlx::Error> {
    let events = || {
        writes
            .iter()
            .flat_map(|write| write.events.iter().map(|event| (write.number, event)))
    };
    let query = sqlx::query_as(POSTGRES_COMMIT)
        .bind(column(writes, |write| write.number))
        .bind(column(writes, |write| i64::from(write.entry.version)))
        .bind(column(writes, |write| write.old_tag))
        .bind(column(writes, |write| write.tag))
        .bind(column(writes, |write| write.state.as_str()))
        .bind(column(writes, |write| write.turn_began))
        .bind(column(writes, |write| write.due_after))
        .bind(column(writes, |write| write.status.as_str()))
        .bind(column(writes, |write| write.updated_at))
        .bind(column(writes, |write| i64::from(write.entry.turn)))
        .bind(column(writes, |write| write.entry.seat as i64))
        .bind(column(writes, |write| write.entry.action.as_str()))
        .bind(column(writes, |write| write.entry.choice.as_deref()))
        .bind(column(writes, |write| write.entry.by == By::Bot))
        .bind(column(writes, |write| write.entry.events.get()))
        .bind(column(writes, |write| write.entry.by.as_str()))
        .bind(column(writes, |write| write.entry.at))
        .bind(column(writes, |write| write.entry.remaining_ms))
        .bind(CHANNEL)
        .bind(Vec::from_iter(events().map(|(number, _)| number)))
        .bind(Vec::from_iter(events().map(|(_, event)| event.id.as_str())))
        .bind(Vec::from_iter(
            events().map(|(_, event)| event.body.as_str()),
        ));
    let rows: Vec<(i64, Millis)> = query.fetch_all(pool).await?;
    Ok(rows.into_iter().collect())
}

async fn commit_to_sqlite(
    pool: &SqlitePool,
    begin: &'static str,
    writes: &[&Write],
) -> Result<Stored, sqlx::Error> {
    let mut transaction = pool.begin_with(begin).await?;
    let mut update = QueryBuilder::new(
        "WITH changes (
            number, version, old_tag, tag, state, turn_began, due_after, status, updated_at
        ) AS (",
    );
    update.push_values(writes, |mut row, write| {
        row.push_bind(write.number)
            .push_bind(i64::from(write.entry.version))
            .push_bind(write.old_tag)
            .push_bind(write.tag)
            .push_bind(&write.state)
            .push_bind(write.turn_began)
            .push_bind(write.due_after)
            .push_bind(write.status.as_str())
            .push_bind(write.updated_at);
    });
    update.push(concat!(
        ") ",
        update_matches!(),
        " RETURNING number, turn_began"
    ));
    let rows: Vec<(i64, Millis)> = update.build_query_as().fetch_all(&mut *transaction).await?;
    let stored: Stored = rows.into_iter().collect();
    if stored.is_empty() {
        return Ok(stored);
    }

    let mut insert = QueryBuilder::new(
        "INSERT INTO entries
            (match_number, version, tag, turn, seat, action, choice, by_bot, events, made_by, made_at, remaining_ms) ",
    );
    let changed = writes
        .iter()
        .filter(|write| stored.contains_key(&write.number));
    let events: Vec<&NewEvent> = changed.clone().flat_map(|write| &write.events).collect();
    insert.push_values(
        changed,
        |mut row,
         Write {
             number, tag, entry, ..
         }| {
            row.push_bind(number)
                .push_bind(i64::from(entry.version))
                .push_bind(tag)
                .push_bind(i64::from(entry.turn))
                .push_bind(entry.seat as i64)
                .push_bind(&entry.action)
                .push_bind(&entry.choice)
                .push_bind(entry.by == By::Bot)
                .push_bind(entry.events.get())
                .push_bind(entry.by.as_str())
                .push_bind(entry.at)
                .push_bind(entry.remaining_ms);
        },
    );
    insert.build().execute(&mut *transaction).await?;
    record_events!(transaction, events);
    transaction.commit().await?;
    Ok(stored)
}
