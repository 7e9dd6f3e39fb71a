//! The queue of webhooks. A replica claims a delivery by putting its due time off, so another takes it over if that one dies.

use sqlx::QueryBuilder;

use super::pools::DatabasePool;
use super::{Error, Store, on_either};
use crate::matches::Millis;

pub struct Delivery {
    pub number: i64,
    pub id: String,
    pub body: String,
    /// Including this one.
    pub attempts: i64,
    pub age: Millis,
}

macro_rules! claim {
    ($locking:literal) => {
        concat!(
            "UPDATE deliveries SET due_at = (SELECT wall_time FROM match_clock) + $2, attempts = attempts + 1
            WHERE number IN (
                SELECT number FROM deliveries WHERE due_at <= (SELECT wall_time FROM match_clock) ORDER BY due_at LIMIT $1",
            $locking,
            ") RETURNING number, id, body, attempts, due_at - $2 - created_at"
        )
    };
}

impl Store {
    /// Takes up to `limit` deliveries that are due, and keeps them from other replicas for `lease`.
    pub async fn claim_deliveries(
        &self,
        limit: usize,
        lease: Millis,
    ) -> Result<Vec<Delivery>, Error> {
        let session = self.session().await?;
        let query = match session.pools.background {
            DatabasePool::Sqlite(_) => claim!(""),
            DatabasePool::Postgres(_) => claim!(" FOR UPDATE SKIP LOCKED"),
        };
        let rows = on_either!(session.background, |pool| sqlx::query_as(query)
            .bind(limit as i64)
            .bind(lease)
            .fetch_all(pool))?;
        let delivery = |(number, id, body, attempts, age)| Delivery {
            number,
            id,
            body,
            attempts,
            age,
        };
        let mut deliveries: Vec<Delivery> = rows.into_iter().map(delivery).collect();
        deliveries.sort_by_key(|delivery| delivery.number);
        Ok(deliveries)
    }

    /// Makes deliveries due again after `retry_after`, or with none, takes them off the queue.
    pub async fn settle_deliveries(
        &self,
        numbers: &[i64],
        retry_after: Option<Millis>,
    ) -> Result<(), Error> {
        let session = self.session().await?;
        on_either!(session.background, |pool| async {
            let mut query = QueryBuilder::new("");
            match retry_after {
                Some(delay) => query
                    .push("UPDATE deliveries SET due_at = (SELECT wall_time FROM match_clock) + ")
                    .push_bind(delay),
                None => query.push("DELETE FROM deliveries"),
            };
            let mut list = query.push(" WHERE number IN (").separated(", ");
            for number in numbers {
                list.push_bind(number);
            }
            query.push(")").build().execute(pool).await.map(drop)
        })
    }
}
