//! The tickets of quick play. A caller's ticket names one match, so a request that is sent twice takes one seat.

use super::{Error, Store, on_either};
use crate::matches::Millis;

/// Who a caller is, within one pool.
#[derive(Clone, Copy)]
pub struct Ticket<'a> {
    pub number: i64,
    pub token_hash: &'a str,
}

/// A caller who has stopped asking.
pub struct ExpiredTicket {
    pub number: i64,
    pub token_hash: String,
    pub match_id: String,
}

impl Store {
    /// Notes that the caller is still there, and returns the number and the id of their match, if they have one.
    pub async fn renew_ticket(&self, ticket: Ticket<'_>) -> Result<Option<(i64, String)>, Error> {
        let query =
            "UPDATE tickets SET seen_at = (SELECT wall_time FROM match_clock) WHERE ticket = $1
            RETURNING match_number, (SELECT id FROM matches WHERE number = match_number)";
        let session = self.session().await?;
        let mut found = on_either!(session.background, |pool| sqlx::query_as(query)
            .bind(ticket.number)
            .fetch_all(pool))?;
        Ok(found.pop())
    }

    /// Points a ticket at the match `to`, unless another request has pointed it away from `from`. Says whether it did.
    pub async fn move_ticket(
        &self,
        ticket: Ticket<'_>,
        from: Option<i64>,
        to: i64,
    ) -> Result<bool, Error> {
        let query = "INSERT INTO tickets (ticket, match_number, token_hash, seen_at)
            SELECT $1, number, $3, wall_time FROM matches, match_clock WHERE number = $2
            ON CONFLICT (ticket) DO UPDATE SET match_number = excluded.match_number, seen_at = excluded.seen_at
            WHERE tickets.match_number = $4";
        let session = self.session().await?;
        on_either!(session.background, |pool| async {
            let query = sqlx::query(query)
                .bind(ticket.number)
                .bind(to)
                .bind(ticket.token_hash)
                .bind(from);
            Ok(query.execute(pool).await?.rows_affected() > 0)
        })
    }

    /// Some tickets of waiting matches that have not been renewed for `age`.
    pub async fn expired_tickets(&self, age: Millis) -> Result<Vec<ExpiredTicket>, Error> {
        let query =
            "SELECT ticket, token_hash, id FROM matches JOIN tickets ON match_number = number
            WHERE pool IS NOT NULL AND status = 'waiting' AND NOT is_unreadable
                AND seen_at < (SELECT wall_time FROM match_clock) - $1 LIMIT 1000";
        let session = self.session().await?;
        let rows = on_either!(session.reader, |pool| sqlx::query_as(query)
            .bind(age)
            .fetch_all(pool))?;
        let expired = |(number, token_hash, match_id)| ExpiredTicket {
            number,
            token_hash,
            match_id,
        };
        Ok(rows.into_iter().map(expired).collect())
    }

    /// Deletes a ticket, unless it has been renewed within `age`.
    pub async fn delete_ticket(&self, number: i64, age: Millis) -> Result<(), Error> {
        let query = "DELETE FROM tickets WHERE ticket = $1 AND seen_at < (SELECT wall_time FROM match_clock) - $2";
        let session = self.session().await?;
        on_either!(session.background, |pool| async {
            sqlx::query(query)
                .bind(number)
                .bind(age)
                .execute(pool)
                .await
                .map(drop)
        })
    }
}
