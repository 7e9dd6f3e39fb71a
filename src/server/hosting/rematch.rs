//! Makes a rematch. It changes two matches, and each step can be repeated, so a caller who sends it again finishes the work.

use std::sync::Arc;

use super::cache::Stored;
use super::commands::Sameness;
use super::{Hosting, moment, secrets};
use crate::matches::{Credential, Seat};
use crate::ops::ApiError;
use crate::server::client::Client;

impl Hosting {
    /// Returns the new match, and the caller's seat in it.
    pub(super) async fn rematch(
        self: &Arc<Self>,
        id: &Arc<str>,
        credential: Credential,
        client: Option<Client>,
    ) -> Result<(Stored, Seat), ApiError> {
        let old = self.fresh(id).await?.current;
        let seat = old.role_of(credential).player()?;
        let new_id: Arc<str> = match old.rematch_id() {
            Some(new_id) => new_id.into(),
            None => {
                // Callers who come together all find the match that the first of them made.
                let sameness = Sameness::Request(secrets::hash(&format!("rematch of {id}")));
                let new = old.new_rematch(moment(0))?;
                self.create(new, sameness, client).await?.0.id
            }
        };
        let new_seat = old.seat_in_rematch(seat);
        let (new, accepted) = self
            .change(&new_id, None, move |new, now| {
                new.accept_rematch(new_seat, credential, now)
            })
            .await?;
        accepted?;
        let (old, _) = self
            .change(id, None, move |old, now| {
                old.note_rematch(seat, &new_id, now)
            })
            .await?;
        // An erasure cannot find a rematch that was being made at that moment.
        for (_, player) in new.current.players() {
            if old.current.players().all(|(_, other)| other != player) {
                self.erase(player).await?;
            }
        }
        Ok((new, new_seat))
    }
}
