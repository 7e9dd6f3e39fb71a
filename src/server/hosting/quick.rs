//! Pairs strangers, across any number of replicas.
//!
//! The database allows a pool one waiting match. A caller finds or makes that match, points their ticket at it, and then
//! takes a seat. Whoever loses a race at any step starts again.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::cache::Stored;
use super::commands::Sameness;
use super::{Hosting, secrets};
use crate::matches::{Millis, Pool, Seat, Status, Stranger, TokenHash};
use crate::ops::ApiError;
use crate::server::client::Client;
use crate::store::Ticket;

/// A waiting caller must ask again within this time. It is a little over the 30 seconds that the manual gives.
const TICKET_MS: Millis = 31_000;
const EXPIRY_INTERVAL: Duration = Duration::from_secs(1);
/// The callers of one pool take turns within a replica, or most of them would lose each race.
const MAX_QUEUE_TIME: Duration = Duration::from_secs(20);

impl Hosting {
    /// The caller's match, and their seat in it.
    pub(super) async fn pair(
        self: &Arc<Self>,
        pool: Pool,
        stranger: Stranger,
        token: TokenHash,
        client: Option<Client>,
    ) -> Result<(Stored, Seat), ApiError> {
        let pool_hash = secrets::hash(&pool.description);
        let ticket = Ticket {
            number: secrets::short_hash(&format!("{} {}", pool_hash.as_str(), token.as_str())),
            token_hash: token.as_str(),
        };
        let unavailable = |error| self.unavailable(error);
        let (queue, mut turn) = (self.rooms.enter(&pool_hash.as_str().into()), None);
        loop {
            let (held_number, held_id) = self
                .store
                .renew_ticket(ticket)
                .await
                .map_err(unavailable)?
                .unzip();
            if let Some(id) = held_id
                && let Some(seated) = self.take_seat(id.into(), &stranger, token).await?
            {
                return Ok(seated);
            }
            if turn.is_none() {
                turn = Some(queue.lock_within(MAX_QUEUE_TIME).await?);
            }
            let (waiting, _) = self
                .create(pool.empty_match.clone(), Sameness::Pool(pool_hash), client)
                .await?;
            if self
                .store
                .move_ticket(ticket, held_number, waiting.number)
                .await
                .map_err(unavailable)?
                && let Some(seated) = self.take_seat(waiting.id, &stranger, token).await?
            {
                return Ok(seated);
            }
        }
    }

    /// `None` if that match is over, or has started without the caller.
    async fn take_seat(
        self: &Arc<Self>,
        id: Arc<str>,
        stranger: &Stranger,
        token: TokenHash,
    ) -> Result<Option<(Stored, Seat)>, ApiError> {
        let stranger = stranger.clone();
        let (stored, _) = self
            .change(&id, None, move |current, now| {
                Ok(current.seat_stranger(&stranger, token, now))
            })
            .await?;
        let seat = stored
            .current
            .seat_of(&token)
            .filter(|_| stored.current.status() != Status::Over);
        Ok(seat.map(|seat| (stored, seat)))
    }

    /// Opens the seats of callers who have stopped asking. This never ends.
    pub(super) async fn expire_tickets(self: &Arc<Self>) {
        loop {
            sleep(EXPIRY_INTERVAL).await;
            if !self.store.is_unmade() {
                // A failure has been logged, and the tickets are still there for the next round.
                let _ = self.expire_tickets_once().await;
            }
        }
    }

    async fn expire_tickets_once(self: &Arc<Self>) -> Result<(), ApiError> {
        let unavailable = |error| self.unavailable(error);
        for expired in self
            .store
            .expired_tickets(TICKET_MS)
            .await
            .map_err(unavailable)?
        {
            if let Some(token) = TokenHash::parse(&expired.token_hash) {
                self.change(&expired.match_id.into(), None, move |current, now| {
                    Ok(current.unseat_stranger(token, now))
                })
                .await?
                .1?;
            }
            self.store
                .delete_ticket(expired.number, TICKET_MS)
                .await
                .map_err(unavailable)?;
        }
        Ok(())
    }
}
