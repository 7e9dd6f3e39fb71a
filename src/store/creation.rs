//! Creates and deletes matches, and keeps their count in the one row of `totals`.

use std::sync::Arc;

use sqlx::QueryBuilder;
use tokio::sync::SemaphorePermit;

use super::feed::{NewEvent, record_events};
use super::pools::DatabasePool;
use super::postgres::CHANNEL;
use super::session::Session;
use super::{Error, Head, Key, Store, TIMEOUT, on_either};
use crate::matches::{Millis, Seat, Status};

const DELETED_AT_ONCE: usize = 50;

pub struct NewMatch<'a> {
    pub id: &'a str,
    pub invite: Option<&'a str>,
    /// Its request's hash or its pool, if no second match may have the same.
    pub same_as: Option<Key<'a>>,
    pub creator: Option<i64>,
    pub game: &'a str,
    pub status: Status,
    pub tag: i64,
    pub state: &'a str,
    pub setup: Option<&'a str>,
    pub events: &'a [NewEvent],
    pub players: &'a [(Seat, &'a str)],
    /// How long after its start something is due.
    pub due_after: Option<Millis>,
    pub created_at: Millis,
}

/// The most matches that there may be.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub in_all: i64,
    pub for_creator: Option<CreatorCapacity>,
}

#[derive(Clone, Copy)]
pub struct CreatorCapacity {
    pub stored: i64,
    pub unfinished: i64,
}

pub enum Insertion {
    Stored {
        number: i64,
        turn_began: Millis,
    },
    /// Its invite or its request is another match's, or its pool has a waiting match.
    Duplicate,
    StoreIsFull,
    TooManyStored,
    TooManyUnfinished,
}

/// This locks the row, so that no two replicas count at once.
const COUNT_ONE_MORE: &str = "UPDATE totals SET matches = matches + 1 WHERE matches < $1";
const COUNT_CREATORS: &str = "SELECT count(*), count(*) FILTER (WHERE status <> 'over')
    FROM matches WHERE creator = $1";
const INSERT_MATCH: &str = "INSERT INTO matches
        (id, invite, request_hash, creator, version, tag, state, turn_began, due_at, updated_at, game, status, pool)
    SELECT $1, $2, $3, $4, 0, $5, $6, match_time, match_time + $7, $8, $9, $10, $11 FROM match_clock WHERE TRUE
    ON CONFLICT DO NOTHING RETURNING number, turn_began";
const INSERT_SETUP: &str = "INSERT INTO setups (match_number, setup) VALUES ($1, $2)";
/// A player who has two seats needs only one row.
const INSERT_PLAYER: &str =
    "INSERT INTO players (match_number, seat, player) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";

impl Store {
    async fn begin_creating(&self) -> Result<(SemaphorePermit<'_>, Arc<Session>), Error> {
        let permit = tokio::time::timeout(TIMEOUT, self.creating.acquire()).await;
        let permit = permit.or(Err(Error::timeout()))?.map_err(Error::new)?;
        Ok((permit, self.session().await?))
    }

    /// Stores a match, if there is room for it.
    pub async fn insert(&self, new: &NewMatch<'_>, capacity: Capacity) -> Result<Insertion, Error> {
        let (_permit, session) = self.begin_creating().await?;
        let begin = session.pools.creator.begin_statement();
        let (request_hash, pool_hash) = match new.same_as {
            Some(Key::RequestHash(hash)) => (Some(hash), None),
            Some(Key::Pool(hash)) => (None, Some(hash)),
            _ => (None, None),
        };
        on_either!(session.creator, |pool| async {
            let mut transaction = pool.begin_with(begin).await?;
            let count = sqlx::query(COUNT_ONE_MORE).bind(capacity.in_all);
            if count.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(Insertion::StoreIsFull);
            }
            if let Some(most) = capacity.for_creator {
                let count = sqlx::query_as(COUNT_CREATORS).bind(new.creator);
                let (stored, unfinished): (i64, i64) = count.fetch_one(&mut *transaction).await?;
                if stored >= most.stored {
                    return Ok(Insertion::TooManyStored);
                }
                if unfinished >= most.unfinished {
                    return Ok(Insertion::TooManyUnfinished);
                }
            }
            let insert = sqlx::query_as(INSERT_MATCH)
                .bind(new.id)
                .bind(new.invite)
                .bind(request_hash)
                .bind(new.creator)
                .bind(new.tag)
                .bind(new.state)
                .bind(new.due_after)
                .bind(new.created_at)
                .bind(new.game)
                .bind(new.status.as_str())
                .bind(pool_hash);
            let Some((number, turn_began)) = insert.fetch_all(&mut *transaction).await?.pop()
            else {
                return Ok(Insertion::Duplicate);
            };
            if let Some(setup) = new.setup {
                let insert = sqlx::query(INSERT_SETUP).bind(number).bind(setup);
                insert.execute(&mut *transaction).await?;
            }
            for &(seat, player) in new.players {
                let insert = sqlx::query(INSERT_PLAYER)
                    .bind(number)
                    .bind(seat as i64)
                    .bind(player);
                insert.execute(&mut *transaction).await?;
            }
            record_events!(transaction, new.events);
            transaction.commit().await?;
            Ok(Insertion::Stored { number, turn_began })
        })
    }

    /// Deletes the matches that have had no action since `time` and have nothing due, a few in each commit.
    pub async fn delete_older_than(&self, time: Millis) -> Result<(), Error> {
        let session = self.session().await?;
        // An index would cost every move something, and this search is seldom made.
        let expired: Vec<i64> = on_either!(session.reader, |pool| {
            sqlx::query_scalar("SELECT number FROM matches WHERE updated_at < $1 AND (due_at IS NULL OR is_unreadable)")
                .bind(time)
                .fetch_all(pool)
        })?;
        for numbers in expired.chunks(DELETED_AT_ONCE) {
            self.delete_if_older(numbers, time).await?;
        }
        Ok(())
    }

    /// Deletes a match, and tells the other replicas.
    pub async fn delete(&self, number: i64, id: &str) -> Result<(), Error> {
        self.delete_if_older(&[number], Millis::MAX).await?;
        let session = self.session().await?;
        if let DatabasePool::Postgres(pool) = &session.pools.creator {
            let Head { version, tag } = Head::DELETED;
            let notify = sqlx::query("SELECT pg_notify($1, $2)")
                .bind(CHANNEL)
                .bind(format!("{id}:{version}:{tag}"));
            session.health.watch(notify.execute(pool)).await?;
        }
        Ok(())
    }

    async fn delete_if_older(&self, numbers: &[i64], older_than: Millis) -> Result<(), Error> {
        let (_permit, session) = self.begin_creating().await?;
        let begin = session.pools.creator.begin_statement();
        on_either!(session.creator, |pool| async {
            let mut transaction = pool.begin_with(begin).await?;
            let mut delete = QueryBuilder::new("DELETE FROM matches WHERE updated_at < ");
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
