//! Reads stored matches, through the cache.

use std::sync::Arc;

use super::Hosting;
use super::cache::{RecentTags, Stored};
use super::rooms::Room;
use super::statistics::storage_unavailable;
use crate::matches::{Entry, Parts, RECENT_ENTRIES, Saved, Unreadable};
use crate::ops::{ApiError, Code};
use crate::store::{self, ErrorKind, Head, Key, Row, TaggedEntry};

pub(super) fn unknown_match() -> ApiError {
    ApiError::new(
        Code::UnknownMatch,
        "there is no such match, or it has been deleted",
    )
}

/// Why a row did not become a match.
enum OpenError {
    Database(store::Error),
    Unreadable(Unreadable),
}

impl From<store::Error> for OpenError {
    fn from(error: store::Error) -> Self {
        match error.kind {
            ErrorKind::DamagedRow => Self::Unreadable(Unreadable("row or log")),
            _ => Self::Database(error),
        }
    }
}

impl From<Unreadable> for OpenError {
    fn from(error: Unreadable) -> Self {
        Self::Unreadable(error)
    }
}

impl Hosting {
    pub(super) async fn find(&self, key: Key<'_>) -> Result<Option<Row>, ApiError> {
        match (self.store.find(key).await.map_err(OpenError::from), key) {
            (Ok(found), _) => Ok(found),
            (Err(OpenError::Database(error)), _) => Err(self.unavailable(error)),
            (Err(OpenError::Unreadable(error)), Key::Id(id)) => {
                Err(self.set_aside(id, &error).await)
            }
            (Err(OpenError::Unreadable(_)), _) => Err(ApiError::internal()),
        }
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

    /// The match at `head` if the cache has that, or else as it is now. Of many followers that wake together, one
    /// reads it for all.
    pub(super) async fn at_or_after(&self, room: &Room, head: Head) -> Result<Stored, ApiError> {
        let cached = || {
            self.cache
                .get(&room.id)
                .filter(|cached| cached.head() == head)
        };
        if let Some(cached) = cached() {
            return Ok(cached);
        }
        let _guard = room.lock().await?;
        match cached() {
            Some(cached) => Ok(cached),
            None => self.fresh(&room.id).await,
        }
    }

    /// The match of `row`. Only what the cache lacks is read.
    pub(super) async fn open(&self, row: Row) -> Result<Stored, ApiError> {
        let cached = self.cache.get(row.id.as_str());
        if let Some(cached) = cached
            .clone()
            .filter(|cached| cached.head() == row.head && !row.is_unreadable)
        {
            return Ok(cached);
        }
        let stored = match self.try_open(&row, cached.as_ref()).await {
            Ok(stored) => stored,
            Err(OpenError::Database(error)) => return Err(self.unavailable(error)),
            Err(OpenError::Unreadable(error)) => {
                // The row and its log are read apart, so a deletion or a failover may have come between them.
                return Err(match self.find(Key::Id(&row.id)).await? {
                    None => unknown_match(),
                    Some(now) if now.head != row.head => storage_unavailable(),
                    Some(_) => self.set_aside(&row.id, &error).await,
                });
            }
        };
        if row.is_unreadable {
            let repaired = self.store.mark_unreadable(&row.id, false).await;
            repaired.map_err(|error| self.unavailable(error))?;
        }
        self.cache.insert(stored.id.clone(), stored.clone());
        Ok(stored)
    }

    async fn try_open(&self, row: &Row, cached: Option<&Stored>) -> Result<Stored, OpenError> {
        let saved = Saved::parse(&row.state)?;
        if self.clock.try_now().is_none() {
            self.read_clock().await?;
        }
        let (earlier, log) = if saved.replays_log() {
            self.log_to_replay(row, cached).await?
        } else {
            let known = row.head.version.saturating_sub(RECENT_ENTRIES as u32);
            (cached, self.log_from(row.number, known, row.head).await?)
        };
        let setup = match earlier {
            None if saved.has_setup() => self.store.setup(row.number).await?,
            _ => None,
        };
        let has_setup = saved.is_current();
        let current = saved.open(&Parts {
            version: row.head.version,
            turn_began: row.turn_began,
            updated: row.updated_at,
            earlier: earlier.map(|earlier| earlier.current.as_ref()),
            setup: setup.as_deref(),
            entries: &log.entries,
        })?;
        Ok(Stored {
            number: row.number,
            id: row.id.as_str().into(),
            creator: row.creator,
            has_setup,
            current: Arc::new(current),
            tags: log.tags,
        })
    }

    /// `cached` and the entries after it if it is part of the row's history, or else the whole log.
    async fn log_to_replay<'a>(
        &self,
        row: &Row,
        cached: Option<&'a Stored>,
    ) -> Result<(Option<&'a Stored>, Log), OpenError> {
        if let Some(Head { version, tag }) = cached.map(Stored::head)
            && version <= row.head.version
        {
            let log = self.log_from(row.number, version, row.head).await?;
            if log.follows(tag) {
                return Ok((cached, log));
            }
        }
        Ok((None, self.log_from(row.number, 0, row.head).await?))
    }

    /// The entries after version `known`, up to `head`.
    async fn log_from(&self, number: i64, known: u32, head: Head) -> Result<Log, OpenError> {
        let versions = known.max(1)..=head.version;
        let read = self.store.entries(number, versions.clone()).await?;
        if read.len() != versions.count() || read.last().is_some_and(|last| last.tag != head.tag) {
            return Err(Unreadable("log").into());
        }
        Ok(Log::new(read, known, head))
    }

    /// The entries after version `known`. It is `None` if `stored` has no such version, or has one with another `tag`.
    pub(super) async fn entries_after(
        &self,
        stored: &Stored,
        known: u32,
        tag: Option<i64>,
    ) -> Result<Option<Vec<Arc<Entry>>>, ApiError> {
        if known > stored.current.version() {
            return Ok(None);
        }
        if let Some(recent) = stored.current.entries_after(known)
            && (tag.is_none() || tag == stored.tag_at(known))
        {
            return Ok(Some(recent.to_vec()));
        }
        match self.log_from(stored.number, known, stored.head()).await {
            Ok(log) => Ok(tag
                .is_none_or(|tag| log.follows(tag))
                .then_some(log.entries)),
            Err(OpenError::Database(error)) => Err(self.unavailable(error)),
            Err(OpenError::Unreadable(_)) => match self.find(Key::Id(&stored.id)).await? {
                Some(now) if now.head == stored.head() => Err(ApiError::internal()),
                Some(_) => Err(storage_unavailable()),
                None => Err(unknown_match()),
            },
        }
    }

    /// Takes a match off the list of those that are due, so that it starves no other. Only the replica that does so
    /// reports it. It is taken back when a request finds that it can be read again.
    async fn set_aside(&self, id: &str, error: &Unreadable) -> ApiError {
        self.cache.remove(id);
        match self.store.mark_unreadable(id, true).await {
            Ok(Some(number)) => {
                tracing::error!(%error, number = number as u64, "cannot open a match, so it is set aside")
            }
            Ok(None) => {}
            Err(error) => return self.unavailable(error),
        }
        ApiError::internal()
    }
}

/// The end of a match's log.
struct Log {
    /// The tag of the version before `entries`. Version 0 is part of every history, so it has none here.
    start_tag: Option<i64>,
    entries: Vec<Arc<Entry>>,
    tags: RecentTags,
}

impl Log {
    /// `read` starts with the entry of version `known`, unless that is 0.
    fn new(read: Vec<TaggedEntry>, known: u32, head: Head) -> Self {
        let before_head = &read[..read.len().saturating_sub(1)];
        let tags = before_head
            .iter()
            .fold(RecentTags::default(), |tags, read| tags.then(read.tag));
        let mut read = read.into_iter();
        Self {
            start_tag: if known > 0 {
                read.next().map(|first| first.tag)
            } else {
                None
            },
            entries: read.map(|read| read.entry).collect(),
            tags: tags.then(head.tag),
        }
    }

    fn follows(&self, tag: i64) -> bool {
        self.start_tag.is_none_or(|start| start == tag)
    }
}
