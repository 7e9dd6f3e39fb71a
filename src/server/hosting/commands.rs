//! Creating a match, and acting in one so that a retry does no harm.

use std::sync::Arc;

use super::cache::{RecentTags, Stored};
use super::feed::new_events;
use super::limits::{too_many_stored, too_many_unfinished};
use super::timers::due_after;
use super::{Hosting, secrets};
use crate::matches::{Action, Change, Credential, Match, Millis, Right, TokenHash};
use crate::ops::{ApiError, Code};
use crate::server::client::Client;
use crate::store::{Insertion, Key, NewMatch};

/// What makes a second creation give the match of the first.
#[derive(Clone, Copy)]
pub(super) enum Sameness {
    Never,
    /// The hash of a request, or of whatever else identifies it.
    Request(TokenHash),
    /// The hash of a pool of quick play. It counts only while the match is waiting.
    Pool(TokenHash),
}

impl Sameness {
    fn key(&self) -> Option<Key<'_>> {
        match self {
            Self::Never => None,
            Self::Request(hash) => Some(Key::RequestHash(hash.as_str())),
            Self::Pool(hash) => Some(Key::Pool(hash.as_str())),
        }
    }
}

impl Hosting {
    /// Stores `new`, and returns it with its invite; or else the match that the same request made before.
    pub(super) async fn create(
        &self,
        mut new: Match,
        sameness: Sameness,
        client: Option<Client>,
    ) -> Result<(Stored, Option<String>), ApiError> {
        let (state, setup, creator) = (
            new.save(),
            new.setup(),
            client.map(|client| secrets::short_hash(&client.to_string())),
        );
        loop {
            if let Some(key) = sameness.key()
                && let Some(mut row) = self.find(key).await?
            {
                let invite = row.invite.take();
                return Ok((self.open(row).await?, invite));
            }
            self.limits.attempt(client)?;
            let (id, tag) = (secrets::new_secret(), secrets::new_tag());
            let invite = new.takes_invite().then(secrets::new_invite);
            let events = new_events(&new, None, &id);
            let players: Vec<_> = new.players().collect();
            let row = NewMatch {
                id: &id,
                invite: invite.as_deref(),
                same_as: sameness.key(),
                creator,
                game: new.game_name(),
                status: new.status(),
                tag,
                state: &state,
                setup: setup.as_deref(),
                events: &events,
                players: &players,
                due_after: due_after(&new, 0),
                created_at: new.updated(),
            };
            let insertion = self.store.insert(&row, self.limits.capacity(client)).await;
            if !matches!(insertion, Ok(Insertion::Stored { .. })) {
                self.limits.forgive(client);
            }
            match insertion.map_err(|error| self.unavailable(error))? {
                Insertion::Stored { number, turn_began } => {
                    new.begin_turn_at(turn_began);
                    let stored = Stored {
                        number,
                        id: id.into(),
                        creator,
                        current: Arc::new(new),
                        tags: RecentTags::default().then(tag),
                        has_setup: true,
                    };
                    self.statistics.created.inc();
                    self.adopt(&stored, !events.is_empty());
                    return Ok((stored, invite));
                }
                Insertion::Duplicate => {}
                Insertion::TooManyStored => return Err(too_many_stored()),
                Insertion::TooManyUnfinished => return Err(too_many_unfinished()),
                Insertion::StoreIsFull => {
                    let message = "the server holds as many matches as it may; \
                        try again once old ones have been deleted";
                    return Err(ApiError::new(Code::Overloaded, message).with_retry_after(60));
                }
            }
        }
    }

    /// The match at some version in which `credential` has a part. [`Self::act`] checks it again.
    pub(super) async fn match_for(
        &self,
        id: &str,
        credential: Credential,
    ) -> Result<Stored, ApiError> {
        let check = |stored: Stored| {
            stored
                .current
                .role_of(credential)
                .check(Right::TakePart)
                .map(|_| stored)
        };
        match self.cache.get(id).map(check) {
            Some(Ok(cached)) => Ok(cached),
            _ => check(self.fresh(id).await?),
        }
    }

    /// The match after the action, and the change, unless it made none or had been done before.
    pub(super) async fn act(
        self: &Arc<Self>,
        id: &Arc<str>,
        credential: Credential,
        action: Action,
        arrived: Option<Millis>,
    ) -> Result<(Stored, Option<Change>), ApiError> {
        let asked = action.clone();
        let (stored, decision) = self
            .change(id, arrived, move |current, now| {
                current.act(credential, &asked, now)
            })
            .await?;
        let refusal = match decision {
            // The rules refuse or ignore every action that has been done already, so only then is the log searched.
            Err(refusal) if refusal.status() == 409 => refusal,
            decision => return Ok((stored, decision?)),
        };
        let seat = Match::seat_in_log(stored.current.role_of(credential), &action);
        let logged = self
            .store
            .entries_of_action(stored.number, action.name(), seat, action.turn())
            .await;
        let logged = logged.map_err(|error| self.unavailable(error))?;
        if logged
            .iter()
            .any(|logged| stored.current.is_record_of(&logged.entry, &action))
        {
            Ok((stored, None))
        } else {
            Err(refusal)
        }
    }
}
