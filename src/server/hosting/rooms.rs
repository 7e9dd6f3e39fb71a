//! Where the requests and streams of one match meet, within this replica.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{OwnedMutexGuard, watch};
use tokio::time::timeout;

use super::statistics::storage_unavailable;
use crate::ops::ApiError;
use crate::server::lock;
use crate::store::{self, Head};

type Directory = Arc<Mutex<HashMap<Arc<str>, Weak<Room>>>>;

#[derive(Default)]
pub(super) struct Rooms(Directory);

/// It lasts while anything holds it.
pub(super) struct Room {
    pub id: Arc<str>,
    /// Held while the match is changed or read again, so that this replica does so once at a time.
    lock: Arc<tokio::sync::Mutex<()>>,
    /// The latest head that has been heard of.
    pub head: watch::Sender<Option<Head>>,
    directory: Directory,
}

impl Rooms {
    pub fn enter(&self, id: &Arc<str>) -> Arc<Room> {
        let mut directory = lock(&self.0);
        if let Some(room) = directory.get(id).and_then(Weak::upgrade) {
            return room;
        }
        let room = Arc::new(Room {
            id: id.clone(),
            lock: Arc::default(),
            head: watch::Sender::new(None),
            directory: self.0.clone(),
        });
        directory.insert(id.clone(), Arc::downgrade(&room));
        room
    }

    /// The room of a match, if anything holds it.
    pub fn find(&self, id: &str) -> Option<Arc<Room>> {
        lock(&self.0).get(id).and_then(Weak::upgrade)
    }

    /// The ids of the matches that are being followed.
    pub fn followed(&self) -> Vec<Arc<str>> {
        // A room takes the lock when it is dropped, so none may be dropped under it.
        let rooms: Vec<Arc<Room>> = lock(&self.0).values().filter_map(Weak::upgrade).collect();
        rooms
            .iter()
            .filter(|room| !room.head.is_closed())
            .map(|room| room.id.clone())
            .collect()
    }
}

impl Room {
    pub async fn lock(&self) -> Result<OwnedMutexGuard<()>, ApiError> {
        self.lock_within(store::TIMEOUT).await
    }

    pub async fn lock_within(&self, time: Duration) -> Result<OwnedMutexGuard<()>, ApiError> {
        let guard = timeout(time, self.lock.clone().lock_owned()).await;
        guard.map_err(|_| storage_unavailable())
    }

    /// Wakes the followers if `head` is news. News can arrive out of order, so an earlier version is not.
    pub fn announce(&self, head: Head) {
        self.replace_head_if(head, |known| known.version <= head.version);
    }

    /// The same for a head that the database has just given. After a failover, that can be an earlier version.
    pub fn correct(&self, head: Head) {
        self.replace_head_if(head, |_| true);
    }

    fn replace_head_if(&self, head: Head, is_replaced: impl Fn(Head) -> bool) {
        self.head.send_if_modified(|known| {
            let is_news = known.is_none_or(|known| known != head && is_replaced(known));
            if is_news {
                *known = Some(head);
            }
            is_news
        });
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let mut directory = lock(&self.directory);
        // Another may have taken its place already.
        if directory
            .get(&self.id)
            .is_some_and(|room| room.strong_count() == 0)
        {
            directory.remove(&self.id);
        }
    }
}
