//! Every query but the one that changes a match.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use serde_json::value::RawValue;
use sqlx::QueryBuilder;

use super::{DatabasePool, Error, Location, Store, on_either, timed};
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

pub struct NewMatch<'a> {
    pub id: &'a str,
    pub invite: Option<&'a str>,
    pub request_hash: Option<&'a str>,
    pub creator: i64,
    pub state: &'a str,
    pub due_at: Option<Millis>,
    pub now: Millis,
}

pub enum Insertion {
    /// The match's number.
    Stored(i64),
    /// Its invite or its request is another match's.
    Duplicate,
    StoreIsFull,
    CreatorHasTooMany,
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
        let found: Option<MatchColumns> = on_either!(self.reader().await?, |pool| {
            timed(sqlx::query_as(query).bind(value).fetch_optional(pool)).await?
        });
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
        let rows: Vec<EntryColumns> = on_either!(self.reader().await?, |pool| {
            timed(
                sqlx::query_as(query)
                    .bind(number)
                    .bind(first)
                    .bind(second)
                    .fetch_all(pool),
            )
            .await?
        });
        rows.into_iter().map(entry).collect()
    }

    /// The versions of those of the matches that exist.
    pub async fn versions(&self, ids: &[Arc<str>]) -> Result<Vec<(String, i64)>, Error> {
        on_either!(self.reader().await?, |pool| {
            let mut query = QueryBuilder::new("SELECT id, version FROM matches WHERE id IN (");
            let mut list = query.separated(", ");
            for id in ids {
                list.push_bind(id.as_ref());
            }
            timed(
                query
                    .push(")")
                    .build_query_as()
                    .persistent(false)
                    .fetch_all(pool),
            )
            .await
        })
    }

    /// The id, the version and the time of the `limit` matches in which something is due soonest, by `time`.
    pub async fn due(&self, time: Millis, limit: u32) -> Result<Vec<(String, i64, Millis)>, Error> {
        let query =
            "SELECT id, version, due_at FROM matches WHERE due_at <= $1 ORDER BY due_at LIMIT $2";
        on_either!(self.reader().await?, |pool| {
            timed(
                sqlx::query_as(query)
                    .bind(time)
                    .bind(i64::from(limit))
                    .fetch_all(pool),
            )
            .await
        })
    }

    pub async fn count(&self) -> Result<i64, Error> {
        on_either!(self.reader().await?, |pool| timed(
            sqlx::query_scalar("SELECT matches FROM totals").fetch_one(pool)
        )
        .await)
    }

    /// Stores a match, unless there are `max_matches`, or its creator has `max_unfinished`.
    pub async fn insert(
        &self,
        new: &NewMatch<'_>,
        max_matches: i64,
        max_unfinished: Option<i64>,
    ) -> Result<Insertion, Error> {
        let either = self.writer().await?;
        on_either!(either, |pool| timed(async {
            let mut transaction = pool.begin_with(either.begin_statement()).await?;
            // This locks the row, so that no two replicas count at once.
            let counted = sqlx::query("UPDATE totals SET matches = matches + 1 WHERE matches < $1")
                .bind(max_matches);
            if counted.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(Insertion::StoreIsFull);
            }
            if let Some(max) = max_unfinished {
                let unfinished =
                    sqlx::query_scalar("SELECT count(*) FROM matches WHERE creator = $1")
                        .bind(new.creator);
                let unfinished: i64 = unfinished.fetch_one(&mut *transaction).await?;
                if unfinished >= max {
                    return Ok(Insertion::CreatorHasTooMany);
                }
            }
            let insert = sqlx::query_scalar(
                "INSERT INTO matches
                    (id, invite, request_hash, creator, version, state, due_at, touched_at)
                VALUES ($1, $2, $3, $4, 0, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING number",
            );
            let insert = insert
                .bind(new.id)
                .bind(new.invite)
                .bind(new.request_hash)
                .bind(new.creator);
            let insert = insert.bind(new.state).bind(new.due_at).bind(new.now);
            let Some(number) = insert.fetch_all(&mut *transaction).await?.pop() else {
                return Ok(Insertion::Duplicate);
            };
            transaction.commit().await?;
            Ok::<_, sqlx::Error>(Insertion::Stored(number))
        })
        .await)
    }

    /// Deletes the matches that have had no action since `time`, a few in each commit.
    pub async fn delete_older_than(&self, time: Millis) -> Result<(), Error> {
        const AT_ONCE: usize = 50;
        // An index would cost every move something, and this search is seldom made.
        let expired: Vec<i64> = on_either!(self.reader().await?, |pool| {
            timed(
                sqlx::query_scalar("SELECT number FROM matches WHERE touched_at < $1")
                    .bind(time)
                    .fetch_all(pool),
            )
            .await?
        });
        let either = self.writer().await?;
        for numbers in expired.chunks(AT_ONCE) {
            on_either!(either, |pool| timed(async {
                let mut transaction = pool.begin_with(either.begin_statement()).await?;
                let mut delete = QueryBuilder::new("DELETE FROM matches WHERE touched_at < ");
                let mut list = delete
                    .push_bind(time)
                    .push(" AND number IN (")
                    .separated(", ");
                for number in numbers {
                    list.push_bind(number);
                }
                let deleted = delete
                    .push(")")
                    .build()
                    .execute(&mut *transaction)
                    .await?
                    .rows_affected();
                let count =
                    sqlx::query("UPDATE totals SET matches = matches - $1").bind(deleted as i64);
                count.execute(&mut *transaction).await?;
                transaction.commit().await
            })
            .await?);
        }
        Ok(())
    }

    /// Writes a copy of an SQLite database to a new file, while servers go on using it.
    pub async fn back_up(&self, path: &Path) -> Result<(), Error> {
        let (Location::Default(Some(source)) | Location::Sqlite(source)) = &self.location else {
            return Err(Error::new("only SQLite is copied this way; use pg_dump"));
        };
        if !source.exists() {
            return Err(Error::new("there is no such file"));
        }
        if let DatabasePool::Sqlite(pool) = self.reader().await? {
            sqlx::query("VACUUM INTO $1")
                .bind(path.to_string_lossy().as_ref())
                .execute(pool)
                .await?;
        }
        Ok(())
    }
}
