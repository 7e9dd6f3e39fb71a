//! Reads and changes stored matches, through a cache.
//!
//! The cache is only ever a guess. A change is stored on condition that the guess was right, and
//! anything else that is told to a client is checked against the database first.

use std::sync::Arc;

use quick_cache::Weighter;
use tokio::sync::OwnedMutexGuard;
use tokio::time::timeout;

use super::rooms::Room;
use super::statistics::storage_unavailable;
use super::timers::due_at;
use super::{Hosting, now};
use crate::matches::{Change, Entry, Match, Millis, Unreadable};
use crate::ops::{ApiError, Code, MIB};
use crate::store::{self, Key, Row, Write};

const CACHE_BYTES: usize = 96 * MIB;
const USUAL_MATCH_BYTES: usize = 12 * 1024;

pub(super) type Cache = quick_cache::sync::Cache<Arc<str>, Stored, ByMemory>;

pub(super) fn new_cache() -> Cache {
    Cache::with_weighter(
        CACHE_BYTES / USUAL_MATCH_BYTES,
        CACHE_BYTES as u64,
        ByMemory,
    )
}

#[derive(Clone)]
pub(super) struct ByMemory;

impl Weighter<Arc<str>, Stored> for ByMemory {
    fn weight(&self, _: &Arc<str>, stored: &Stored) -> u64 {
        stored.current.weight_in_bytes() as u64
    }
}

/// A match as it was at some version, and its place in the database.
#[derive(Clone)]
pub(super) struct Stored {
    pub number: i64,
    pub id: Arc<str>,
    pub creator: Option<i64>,
    pub current: Arc<Match>,
}

/// What a caller's rule made of a match.
pub(super) type Decision = Result<Option<Change>, ApiError>;

pub(super) fn unknown_match() -> ApiError {
    ApiError::new(
        Code::UnknownMatch,
        "there is no such match, or it has been deleted",
    )
}

impl Hosting {
    pub(super) async fn find(&self, key: Key<'_>) -> Result<Option<Row>, ApiError> {
        self.store
            .find(key)
            .await
            .map_err(|error| self.unavailable(error))
    }

    /// The match as the database has it now.
    pub(super) async fn fresh(&self, id: &str) -> Result<Stored, ApiError> {
        match self.find(Key::Id(id)).await? {
            Some(row) => self.open(row).await,
            None => {
                self.cache.remove(id);
                Err(unknown_match())
            }
        }
    }

    /// The match of `row`, for which only the entries that the cache lacks are read.
    pub(super) async fn open(&self, row: Row) -> Result<Stored, ApiError> {
        let cached = self
            .cache
            .get(row.id.as_str())
            .filter(|cached| cached.current.version() <= row.version);
        let known = cached.as_ref().map_or(0, |cached| cached.current.version());
        if let Some(cached) = cached.clone().filter(|_| known == row.version) {
            return Ok(cached);
        }
        let entries = self
            .store
            .entries(row.number, known + 1..=row.version)
            .await
            .map_err(|error| self.unavailable(error))?;
        // Entries only go when their match does.
        if known + entries.len() as u32 != row.version {
            return Err(unknown_match());
        }
        let earlier = cached.as_ref().map(|cached| cached.current.as_ref());
        let current = Match::open(&row.state, earlier, &entries).map_err(|error: Unreadable| {
            tracing::error!(%error, number = row.number as u64, "cannot open a match");
            ApiError::internal()
        })?;
        let stored = Stored {
            number: row.number,
            id: row.id.into(),
            creator: row.creator,
            current: Arc::new(current),
        };
        self.cache.insert(stored.id.clone(), stored.clone());
        Ok(stored)
    }

    /// The match at `version` or later. Of many followers that wake together, one reads it for all.
    pub(super) async fn at_least(&self, room: &Room, version: u32) -> Result<Stored, ApiError> {
        let cached = || {
            self.cache
                .get(&room.id)
                .filter(|cached| cached.current.version() >= version)
        };
        if let Some(cached) = cached() {
            return Ok(cached);
        }
        let _guard = lock_match(room).await?;
        match cached() {
            Some(cached) => Ok(cached),
            None => self.fresh(&room.id).await,
        }
    }

    pub(super) async fn entries_after(
        &self,
        stored: &Stored,
        version: u32,
    ) -> Result<Vec<Arc<Entry>>, ApiError> {
        match stored.current.entries_after(version) {
            Some(recent) => Ok(recent.to_vec()),
            None => self
                .store
                .entries(stored.number, version + 1..=stored.current.version())
                .await
                .map_err(|error| self.unavailable(error)),
        }
    }

    /// Stores what `decide` makes of the match as it is now, and returns that with the match after it.
    /// A flag that is due falls first.
    pub(super) async fn change(
        self: &Arc<Self>,
        id: &Arc<str>,
        decide: impl Fn(&Match, Millis) -> Decision + Send + Sync + 'static,
    ) -> Result<(Stored, Decision), ApiError> {
        let (hosting, room) = (self.clone(), self.rooms.enter(id));
        let guard = lock_match(&room).await?;
        // Once begun it must end, and followers must hear of it, even if the client leaves.
        let task = tokio::spawn(async move {
            let _guard = guard;
            hosting.change_while_locked(&room, decide).await
        });
        task.await.map_err(|_| ApiError::internal())?
    }

    async fn change_while_locked(
        self: &Arc<Self>,
        room: &Room,
        decide: impl Fn(&Match, Millis) -> Decision,
    ) -> Result<(Stored, Decision), ApiError> {
        let mut guess = self.cache.get(&room.id);
        loop {
            let is_guess = guess.is_some();
            let stored = match guess.take() {
                Some(cached) => cached,
                None => self.fresh(&room.id).await?,
            };
            let now = now();
            if let Some(flag) = stored.current.flag(now) {
                self.commit(room, &stored, &flag, now).await?;
                continue;
            }
            match decide(&stored.current, now) {
                Ok(Some(change)) => {
                    if let Some(changed) = self.commit(room, &stored, &change, now).await? {
                        return Ok((changed, Ok(Some(change))));
                    }
                }
                unchanged if !is_guess => return Ok((stored, unchanged)),
                _ => {}
            }
        }
    }

    /// `None` if the match is no longer as `stored` has it.
    async fn commit(
        self: &Arc<Self>,
        room: &Room,
        stored: &Stored,
        change: &Change,
        now: Millis,
    ) -> Result<Option<Stored>, ApiError> {
        let write = Write {
            number: stored.number,
            id: stored.id.clone(),
            entry: change.entry.clone(),
            state: change.next.save(),
            due_at: due_at(&change.next, now),
            is_over: change.next.is_over(),
            now,
        };
        if !self
            .store
            .commit(write)
            .await
            .map_err(|error| self.unavailable(error))?
        {
            return Ok(None);
        }
        let changed = Stored {
            current: change.next.clone(),
            ..stored.clone()
        };
        self.statistics.entries.inc();
        self.adopt(&changed);
        room.announce(changed.current.version());
        Ok(Some(changed))
    }

    /// Takes on a match that this replica has just stored.
    pub(super) fn adopt(&self, stored: &Stored) {
        self.cache.insert(stored.id.clone(), stored.clone());
        self.timers.set(&stored.id, &stored.current, now());
    }
}

async fn lock_match(room: &Room) -> Result<OwnedMutexGuard<()>, ApiError> {
    timeout(store::TIMEOUT, room.lock.clone().lock_owned())
        .await
        .map_err(|_| storage_unavailable())
}
