//! Stores a change to a match, on condition that the match is still the one that the change was made from.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::cache::Stored;
use super::feed::new_events;
use super::rooms::Room;
use super::statistics::storage_unavailable;
use super::timers::due_after;
use super::{Hosting, moment, secrets};
use crate::matches::{Change, Decision, Match, Millis, Moment};
use crate::ops::ApiError;
use crate::store::{self, Write};

/// How long to wait before writing a match again that another transaction has locked. A flag waits longer than an
/// action, so that an action that is waiting at another replica is stored first.
const ACTION_RETRY: Duration = Duration::from_millis(20);
const FLAG_RETRY: Duration = Duration::from_millis(250);

impl Hosting {
    /// Stores what `decide` makes of the match as it is now, and returns that with the match after it.
    ///
    /// It counts as done when it `arrived`, however long it then waits. A flag that had fallen by then comes first.
    pub(super) async fn change(
        self: &Arc<Self>,
        id: &Arc<str>,
        arrived: Option<Millis>,
        decide: impl Fn(&Match, Moment) -> Decision + Send + Sync + 'static,
    ) -> Result<(Stored, Decision), ApiError> {
        let (hosting, room) = (self.clone(), self.rooms.enter(id));
        let guard = room.lock().await?;
        // Once begun it must end, and followers must hear of it, even if the client leaves.
        let task = tokio::spawn(async move {
            let _guard = guard;
            hosting.change_while_locked(&room, arrived, &decide).await
        });
        task.await.map_err(|_| ApiError::internal())?
    }

    async fn change_while_locked(
        &self,
        room: &Room,
        arrived: Option<Millis>,
        decide: &(dyn Fn(&Match, Moment) -> Decision + Sync),
    ) -> Result<(Stored, Decision), ApiError> {
        let began = Instant::now();
        let (mut stored, mut is_guess) = match self.cache.get(&room.id) {
            Some(cached) => (cached, true),
            None => (self.fresh(&room.id).await?, false),
        };
        while began.elapsed() < store::TIMEOUT {
            let now = moment(self.time_of_action(&stored.current, arrived).await?);
            let mut retry = Duration::ZERO;
            if let Some(mut flag) = stored.current.flag(now) {
                if let Some(ended) = self.commit(room, &stored, &mut flag).await? {
                    (stored, is_guess) = (ended, false);
                    continue;
                }
                retry = FLAG_RETRY;
            } else {
                match decide(&stored.current, now) {
                    Ok(Some(mut change)) => match self.commit(room, &stored, &mut change).await? {
                        Some(changed) => return Ok((changed, Ok(Some(change)))),
                        None => retry = ACTION_RETRY,
                    },
                    unchanged if !is_guess => return Ok((stored, unchanged)),
                    _ => {}
                }
            }
            let tried = stored.head();
            (stored, is_guess) = (self.fresh(&room.id).await?, false);
            if stored.head() == tried && !retry.is_zero() {
                sleep(retry).await;
            }
        }
        Err(storage_unavailable())
    }

    /// When an action counts as done. It is late only if the database confirms that its time had run out.
    async fn time_of_action(
        &self,
        current: &Match,
        arrived: Option<Millis>,
    ) -> Result<Millis, ApiError> {
        // If an outage has been given back since it arrived, match time is now earlier than it was then.
        let time = self.clock.now().min(arrived.unwrap_or(Millis::MAX));
        match current.flag_time() {
            Some(deadline) if deadline <= time => {
                let confirmed = self.confirm_time(deadline).await;
                confirmed.map_err(|error| self.unavailable(error))
            }
            _ => Ok(time),
        }
    }

    /// `None` if the match is no longer as `stored` has it, or is locked.
    async fn commit(
        &self,
        room: &Room,
        stored: &Stored,
        change: &mut Change,
    ) -> Result<Option<Stored>, ApiError> {
        if !stored.has_setup
            && let Some(setup) = stored.current.setup()
        {
            let added = self.store.add_setup(&stored.id, &setup).await;
            added.map_err(|error| self.unavailable(error))?;
        }
        let (next, tag) = (&change.next, secrets::new_tag());
        let turn_began = (!change.begins_turn).then(|| next.turn_began());
        let elapsed = turn_began.map_or(0, |began| (self.clock.now() - began).max(0));
        let write = Write {
            number: stored.number,
            old_tag: stored.head().tag,
            tag,
            entry: change.entry.clone(),
            state: next.save(),
            turn_began,
            due_after: due_after(next, elapsed),
            status: next.status(),
            updated_at: next.updated(),
            events: new_events(next, Some(&stored.current), &stored.id),
        };
        let has_events = !write.events.is_empty();
        let committed = self.store.commit(write).await;
        let Some(turn_began) = committed.map_err(|error| self.unavailable(error))? else {
            return Ok(None);
        };
        Arc::make_mut(&mut change.next).begin_turn_at(turn_began);
        let changed = Stored {
            current: change.next.clone(),
            tags: stored.tags.then(tag),
            has_setup: true,
            ..stored.clone()
        };
        self.statistics.entries.inc();
        self.adopt(&changed, has_events);
        room.announce(changed.head());
        Ok(Some(changed))
    }

    /// Takes on a match that this replica has just stored.
    pub(super) fn adopt(&self, stored: &Stored, has_events: bool) {
        if has_events {
            self.news.send_replace(());
        }
        self.cache.insert(stored.id.clone(), stored.clone());
        if let Some(due) = stored.current.due() {
            if due.time().is_some() {
                self.clock.ensure_running();
            }
            self.timers
                .set(&stored.id, stored.head(), due, self.clock.now());
        }
    }
}
