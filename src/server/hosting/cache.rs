//! The matches that this replica has in memory.
//!
//! The cache is only ever a guess. A change is stored on condition that the guess was right, and
//! anything else that is told to a client is checked against the database first.

use std::sync::Arc;

use quick_cache::Weighter;

use crate::matches::{Match, RECENT_ENTRIES};
use crate::ops::MIB;
use crate::store::Head;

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
    pub tags: RecentTags,
    /// Whether the database has the match's [setup](Match::setup), or it needs none.
    pub has_setup: bool,
}

/// The tags of a match's last few versions, the newest first.
#[derive(Clone, Copy, Default)]
pub(super) struct RecentTags([Option<i64>; RECENT_ENTRIES + 1]);

impl RecentTags {
    /// These, and then the tag of the next version.
    pub fn then(mut self, tag: i64) -> Self {
        self.0.rotate_right(1);
        self.0[0] = Some(tag);
        self
    }
}

impl Stored {
    pub fn head(&self) -> Head {
        let version = self.current.version();
        Head {
            version,
            tag: self
                .tag_at(version)
                .expect("a match is stored with its tag"),
        }
    }

    /// `None` if that version is not a recent one.
    pub fn tag_at(&self, version: u32) -> Option<i64> {
        let age = self.current.version().checked_sub(version)?;
        *self.tags.0.get(age as usize)?
    }
}
