//! Creating a match, and acting in one so that a retry does no harm.

use std::sync::Arc;

use super::limits::too_many_unfinished;
use super::repository::Stored;
use super::timers::due_at;
use super::{Hosting, now, secrets};
use crate::matches::{Action, Change, Match, Seat, TokenHash};
use crate::ops::{ApiError, Code};
use crate::server::client::Client;
use crate::store::{Insertion, Key, NewMatch};

impl Hosting {
    /// Stores `new`, and returns it with its invite; or else the match that the same request made before.
    pub(super) async fn create(
        self: &Arc<Self>,
        new: Match,
        request_hash: Option<&str>,
        client: Client,
    ) -> Result<(Stored, Option<String>), ApiError> {
        let (state, creator) = (new.save(), secrets::creator_hash(client));
        loop {
            if let Some(hash) = request_hash
                && let Some(mut row) = self.find(Key::RequestHash(hash)).await?
            {
                let invite = row.invite.take();
                return Ok((self.open(row).await?, invite));
            }
            self.limits.attempt(client)?;
            let (id, invite, now) = (
                secrets::new_secret(),
                new.has_open_seat().then(secrets::new_invite),
                now(),
            );
            let row = NewMatch {
                id: &id,
                invite: invite.as_deref(),
                request_hash,
                creator,
                state: &state,
                due_at: due_at(&new, now),
                now,
            };
            let insertion = self
                .store
                .insert(&row, self.max_matches, self.limits.max_unfinished())
                .await;
            if !matches!(insertion, Ok(Insertion::Stored(_))) {
                self.limits.forgive(client);
            }
            match insertion.map_err(|error| self.unavailable(error))? {
                Insertion::Stored(number) => {
                    let stored = Stored {
                        number,
                        id: id.into(),
                        creator: Some(creator),
                        current: Arc::new(new),
                    };
                    self.statistics.created.inc();
                    self.adopt(&stored);
                    return Ok((stored, invite));
                }
                Insertion::Duplicate => {}
                Insertion::CreatorHasTooMany => return Err(too_many_unfinished()),
                Insertion::StoreIsFull => {
                    let message = "the server holds as many matches as it may; try again once old ones have been deleted";
                    return Err(ApiError::new(Code::Overloaded, message).with_retry_after(60));
                }
            }
        }
    }

    /// The seat that `token` holds. A seat is never given up, so a cached match is enough to find one.
    pub(super) async fn seat(
        &self,
        id: &str,
        token: Option<TokenHash>,
    ) -> Result<(Stored, Seat), ApiError> {
        let with_seat = |stored: Stored| stored.current.seat_of(&token?).map(|seat| (stored, seat));
        if let Some(found) = self.cache.get(id).and_then(with_seat) {
            return Ok(found);
        }
        let message = "send the token of a seat of this match, as Authorization: Bearer TOKEN";
        with_seat(self.fresh(id).await?).ok_or_else(|| ApiError::new(Code::Unauthorized, message))
    }

    /// The match after `action`, and the change, unless it made none or had been done before.
    pub(super) async fn act(
        self: &Arc<Self>,
        id: &Arc<str>,
        seat: Seat,
        turn: Option<u32>,
        action: Action,
    ) -> Result<(Stored, Option<Change>), ApiError> {
        let asked = action.clone();
        let (stored, decision) = self
            .change(id, move |current, now| {
                current.act(seat, turn, &asked, now, secrets::chance())
            })
            .await?;
        match decision {
            // The rules refuse every action that has been done already, so only then is the log searched.
            Err(refusal) if refusal.status() == 409 => {
                let logged = self
                    .store
                    .entries_of_turn(stored.number, stored.current.turn_or_last(turn))
                    .await;
                let logged = logged.map_err(|error| self.unavailable(error))?;
                if logged
                    .iter()
                    .any(|entry| stored.current.is_record_of(entry, seat, turn, &action))
                {
                    Ok((stored, None))
                } else {
                    Err(refusal)
                }
            }
            decision => Ok((stored, decision?)),
        }
    }
}
