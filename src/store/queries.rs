//! The queries that read matches.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde_json::value::RawValue;
use sqlx::QueryBuilder;

use super::{Error, ErrorKind, Head, Location, Store, on_either, sqlite};
use crate::matches::{By, Entry, Millis, Seat};

/// What a match can be looked up by.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Id(&'a str),
    Invite(&'a str),
    RequestHash(&'a str),
    /// The waiting match of a pool of quick play.
    Pool(&'a str),
}

/// A match without its log.
pub struct Row {
    pub number: i64,
    pub id: String,
    pub invite: Option<String>,
    pub creator: Option<i64>,
    pub head: Head,
    pub state: String,
    pub turn_began: Option<Millis>,
    pub updated_at: Millis,
    pub is_unreadable: bool,
}

/// An entry, and the tag of the version that it made.
pub struct TaggedEntry {
    pub entry: Arc<Entry>,
    pub tag: i64,
}

/// A match in which something is due.
pub struct DueMatch {
    pub id: String,
    pub head: Head,
    pub time: Millis,
}

pub struct Counts {
    pub stored: i64,
    pub unreadable: i64,
}

pub(super) type MatchColumns = (
    i64,
    String,
    Option<String>,
    Option<i64>,
    i64,
    i64,
    String,
    Option<i64>,
    i64,
    bool,
);
type EntryColumns = (
    i64,
    i64,
    i64,
    i64,
    String,
    Option<String>,
    bool,
    String,
    Option<String>,
    Option<i64>,
    Option<i64>,
);

pub(super) fn row(
    (number, id, invite, creator, version, tag, state, turn_began, updated_at, is_unreadable): MatchColumns,
) -> Row {
    Row {
        number,
        id,
        invite,
        creator,
        head: Head::from_columns(version, tag),
        state,
        turn_began,
        updated_at,
        is_unreadable,
    }
}

fn entry(
    (version, tag, turn, seat, action, choice, by_bot, events, made_by, at, remaining_ms): EntryColumns,
) -> Result<TaggedEntry, Error> {
    let events = RawValue::from_string(events)
        .map_err(|_| Error::of_kind(ErrorKind::DamagedRow, "an entry's events are not JSON"))?;
    let by = match made_by.as_deref() {
        Some(text) => By::parse(text)
            .ok_or_else(|| Error::of_kind(ErrorKind::DamagedRow, "an entry's maker is unknown"))?,
        None if by_bot => By::Bot,
        None if action == "time" => By::Clock,
        None => By::Seat,
    };
    let entry = Arc::new(Entry {
        version: version as u32,
        turn: turn as u32,
        seat: seat as usize,
        action,
        choice,
        by,
        events,
        at,
        remaining_ms,
    });
    Ok(TaggedEntry { entry, tag })
}

macro_rules! match_columns {
    () => {
        "number, id, invite, creator, version, tag, state, turn_began, updated_at, is_unreadable"
    };
}
pub(super) use match_columns;

macro_rules! select_match {
    ($column:literal) => {
        concat!(
            "SELECT ",
            match_columns!(),
            " FROM matches WHERE ",
            $column,
            " = $1"
        )
    };
}

macro_rules! select_entries {
    ($condition:literal) => {
        concat!(
            "SELECT version, tag, turn, seat, action, choice, by_bot, events, made_by, made_at, remaining_ms
            FROM entries WHERE match_number = $1 AND ",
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
            Key::Pool(hash) => (
                select_match!("status = 'waiting' AND NOT is_unreadable AND pool"),
                hash,
            ),
        };
        let session = self.session().await?;
        let found = on_either!(session.reader, |pool| sqlx::query_as(query)
            .bind(value)
            .fetch_optional(pool))?;
        Ok(found.map(row))
    }

    pub async fn setup(&self, number: i64) -> Result<Option<String>, Error> {
        let query = "SELECT setup FROM setups WHERE match_number = $1";
        let session = self.session().await?;
        on_either!(session.reader, |pool| sqlx::query_scalar(query)
            .bind(number)
            .fetch_optional(pool))
    }

    pub async fn entries(
        &self,
        number: i64,
        versions: RangeInclusive<u32>,
    ) -> Result<Vec<TaggedEntry>, Error> {
        if versions.is_empty() {
            return Ok(Vec::new());
        }
        let query = select_entries!("version BETWEEN $2 AND $3");
        let session = self.session().await?;
        let rows = on_either!(session.reader, |pool| {
            sqlx::query_as(query)
                .bind(number)
                .bind(i64::from(*versions.start()))
                .bind(i64::from(*versions.end()))
                .fetch_all(pool)
        })?;
        rows.into_iter().map(entry).collect()
    }

    /// The entries of one action, for one seat and in one turn if those are given.
    pub async fn entries_of_action(
        &self,
        number: i64,
        action: &str,
        seat: Option<Seat>,
        turn: Option<u32>,
    ) -> Result<Vec<TaggedEntry>, Error> {
        // Every earlier turn has an entry, so the search can start there.
        let query = select_entries!(
            "action = $2 AND seat = coalesce($3, seat) AND turn = coalesce($4, turn) AND version > coalesce($4, 0)"
        );
        let session = self.session().await?;
        let rows = on_either!(session.reader, |pool| {
            sqlx::query_as(query)
                .bind(number)
                .bind(action)
                .bind(seat.map(|seat| seat as i64))
                .bind(turn.map(i64::from))
                .fetch_all(pool)
        })?;
        rows.into_iter().map(entry).collect()
    }

    /// The heads of those of the matches that exist, by id.
    pub async fn heads(&self, ids: &[Arc<str>]) -> Result<HashMap<String, Head>, Error> {
        let session = self.session().await?;
        let rows = on_either!(session.reader, |pool| async {
            let mut query = QueryBuilder::new("SELECT id, version, tag FROM matches WHERE id IN (");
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
        })?;
        let head = |(id, version, tag)| (id, Head::from_columns(version, tag));
        Ok(rows.into_iter().map(head).collect())
    }

    /// The `limit` matches in which something is due soonest, by `time`.
    pub async fn due(&self, time: Millis, limit: u32) -> Result<Vec<DueMatch>, Error> {
        let query = "SELECT id, version, tag, due_at FROM matches
            WHERE due_at <= $1 AND NOT is_unreadable ORDER BY due_at LIMIT $2";
        let session = self.session().await?;
        let rows = on_either!(session.reader, |pool| {
            sqlx::query_as(query)
                .bind(time)
                .bind(i64::from(limit))
                .fetch_all(pool)
        })?;
        let due = |(id, version, tag, time)| DueMatch {
            id,
            head: Head::from_columns(version, tag),
            time,
        };
        Ok(rows.into_iter().map(due).collect())
    }

    pub async fn counts(&self) -> Result<Counts, Error> {
        let query =
            "SELECT matches, (SELECT count(*) FROM matches WHERE is_unreadable) FROM totals";
        let session = self.session().await?;
        let (stored, unreadable) =
            on_either!(session.reader, |pool| sqlx::query_as(query).fetch_one(pool))?;
        Ok(Counts { stored, unreadable })
    }

    /// Writes a copy of an SQLite database to a new file, while servers go on using it.
    pub async fn back_up(&self, path: &Path) -> Result<(), Error> {
        let (Location::Default(Some(source)) | Location::Sqlite(source)) = &self.location else {
            return Err(Error::new("only SQLite is copied this way; use pg_dump"));
        };
        sqlite::back_up(source, path).await
    }
}
