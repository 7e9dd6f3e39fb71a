//! The queries that read matches.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde_json::value::RawValue;
use sqlx::QueryBuilder;

use super::{Error, Location, Store, on_either, sqlite};
use crate::matches::{Entry, Millis};

/// What a match can be looked up by.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Id(&'a str),
    Invite(&'a str),
    RequestHash(&'a str),
}

/// A match without its log.
pub struct Row {
    pub number: i64,
    pub id: String,
    pub invite: Option<String>,
    pub creator: Option<i64>,
    pub version: u32,
    pub state: String,
}

type MatchColumns = (i64, String, Option<String>, Option<i64>, i64, String);
type EntryColumns = (i64, i64, i64, String, Option<String>, bool, String);

fn entry(
    (version, turn, seat, action, choice, by_bot, events): EntryColumns,
) -> Result<Arc<Entry>, Error> {
    Ok(Arc::new(Entry {
        version: version as u32,
        turn: turn as u32,
        seat: seat as usize,
        action,
        choice,
        by_bot,
        events: RawValue::from_string(events).map_err(Error::new)?,
    }))
}

macro_rules! select_match {
    ($column:literal) => {
        concat!(
            "SELECT number, id, invite, creator, version, state FROM matches WHERE ",
            $column,
            " = $1"
        )
    };
}

macro_rules! select_entries {
    ($condition:literal) => {
        concat!(
            "SELECT version, turn, seat, action, choice, by_bot, events FROM entries WHERE match_number = $1 AND ",
            $condition,
            " ORDER BY version"
        )
    };
}

impl Store {
    pub async fn find(&self, key: Key<'_>) -> Result<Option<Row>, Error> {
        if self.is_unmade() {
            return Ok(None);
        }
        let (query, value) = match key {
            Key::Id(id) => (select_match!("id"), id),
            Key::Invite(invite) => (select_match!("invite"), invite),
            Key::RequestHash(hash) => (select_match!("request_hash"), hash),
        };
        let session = self.session().await?;
        let found: Option<MatchColumns> = on_either!(session.reader, |pool| {
            sqlx::query_as(query).bind(value).fetch_optional(pool)
        })?;
        Ok(
            found.map(|(number, id, invite, creator, version, state)| Row {
                number,
                id,
                invite,
                creator,
                version: version as u32,
                state,
            }),
        )
    }

    pub async fn entries(
        &self,
        number: i64,
        versions: RangeInclusive<u32>,
    ) -> Result<Vec<Arc<Entry>>, Error> {
        if versions.is_empty() {
            return Ok(Vec::new());
        }
        self.select_entries(
            select_entries!("version BETWEEN $2 AND $3"),
            number,
            [*versions.start(), *versions.end()],
        )
        .await
    }

    pub async fn entries_of_turn(&self, number: i64, turn: u32) -> Result<Vec<Arc<Entry>>, Error> {
        // Every earlier turn has an entry, so the search can start there.
        self.select_entries(
            select_entries!("version > $2 AND turn = $3"),
            number,
            [turn, turn],
        )
        .await
    }

    async fn select_entries(
        &self,
        query: &'static str,
        number: i64,
        values: [u32; 2],
    ) -> Result<Vec<Arc<Entry>>, Error> {
        let [first, second] = values.map(i64::from);
        let session = self.session().await?;
        let rows: Vec<EntryColumns> = on_either!(session.reader, |pool| {
            sqlx::query_as(query)
                .bind(number)
                .bind(first)
                .bind(second)
                .fetch_all(pool)
        })?;
        rows.into_iter().map(entry).collect()
    }

    /// The versions of those of the matches that exist.
    pub async fn versions(&self, ids: &[Arc<str>]) -> Result<Vec<(String, i64)>, Error> {
        let session = self.session().await?;
        on_either!(session.reader, |pool| async {
            let mut query = QueryBuilder::new("SELECT id, version FROM matches WHERE id IN (");
            let mut list = query.separated(", ");
            for id in ids {
                list.push_bind(id.as_ref());
            }
            query
                .push(")")
                .build_query_as()
                .persistent(false)
                .fetch_all(pool)
                .await
        })
    }

    /// The id, the version and the time of the `limit` matches in which something is due soonest, by `time`.
    pub async fn due(&self, time: Millis, limit: u32) -> Result<Vec<(String, i64, Millis)>, Error> {
        let query =
            "SELECT id, version, due_at FROM matches WHERE due_at <= $1 ORDER BY due_at LIMIT $2";
        let session = self.session().await?;
        on_either!(session.reader, |pool| {
            sqlx::query_as(query)
                .bind(time)
                .bind(i64::from(limit))
                .fetch_all(pool)
        })
    }

    pub async fn count(&self) -> Result<i64, Error> {
        let session = self.session().await?;
        on_either!(session.reader, |pool| {
            sqlx::query_scalar("SELECT matches FROM totals").fetch_one(pool)
        })
    }

    /// Writes a copy of an SQLite database to a new file, while servers go on using it.
    pub async fn back_up(&self, path: &Path) -> Result<(), Error> {
        let (Location::Default(Some(source)) | Location::Sqlite(source)) = &self.location else {
            return Err(Error::new("only SQLite is copied this way; use pg_dump"));
        };
        sqlite::back_up(source, path).await
    }
}
