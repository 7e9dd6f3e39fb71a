//! Creates and deletes matches, and keeps their count in the one row of `totals`.

use std::sync::Arc;

use sqlx::QueryBuilder;
use tokio::sync::SemaphorePermit;

use super::session::Session;
use super::{Error, Store, TIMEOUT, on_either};
use crate::matches::Millis;

const DELETED_AT_ONCE: usize = 50;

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

impl Store {
    async fn begin_creating(&self) -> Result<(SemaphorePermit<'_>, Arc<Session>), Error> {
        let permit = tokio::time::timeout(TIMEOUT, self.creating.acquire()).await;
        let permit = permit.or(Err(Error::timeout()))?.map_err(Error::new)?;
        Ok((permit, self.session().await?))
    }

    /// Stores a match, unless there are `max_matches`, or its creator has `max_unfinished`.
    pub async fn insert(
        &self,
        new: &NewMatch<'_>,
        max_matches: i64,
        max_unfinished: Option<i64>,
    ) -> Result<Insertion, Error> {
        let (_permit, session) = self.begin_creating().await?;
        let begin = session.pools.creator.begin_statement();
        on_either!(session.creator, |pool| async {
            let mut transaction = pool.begin_with(begin).await?;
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
            Ok(Insertion::Stored(number))
        })
    }

    /// Deletes the matches that have had no action since `time`, a few in each commit.
    pub async fn delete_older_than(&self, time: Millis) -> Result<(), Error> {
        let session = self.session().await?;
        // An index would cost every move something, and this search is seldom made.
        let expired: Vec<i64> = on_either!(session.reader, |pool| {
            sqlx::query_scalar("SELECT number FROM matches WHERE touched_at < $1")
                .bind(time)
                .fetch_all(pool)
        })?;
        for numbers in expired.chunks(DELETED_AT_ONCE) {
            self.delete(numbers, time).await?;
        }
        Ok(())
    }

    async fn delete(&self, numbers: &[i64], older_than: Millis) -> Result<(), Error> {
        let (_permit, session) = self.begin_creating().await?;
        let begin = session.pools.creator.begin_statement();
        on_either!(session.creator, |pool| async {
            let mut transaction = pool.begin_with(begin).await?;
            let mut delete = QueryBuilder::new("DELETE FROM matches WHERE touched_at < ");
            let mut list = delete
                .push_bind(older_than)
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
    }
}
