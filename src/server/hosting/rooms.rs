//! Where the requests and streams of one match meet, within this replica.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::watch;

use crate::server::lock;

type Directory = Arc<Mutex<HashMap<Arc<str>, Weak<Room>>>>;

#[derive(Default)]
pub(super) struct Rooms(Directory);

/// It lasts while anything holds it.
pub(super) struct Room {
    pub id: Arc<str>,
    /// Held while the match is changed or read again, so that this replica does so once at a time.
    pub lock: Arc<tokio::sync::Mutex<()>>,
    /// The highest version that has been heard of.
    pub version: watch::Sender<u32>,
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
            version: watch::Sender::new(0),
            directory: self.0.clone(),
        });
        directory.insert(id.clone(), Arc::downgrade(&room));
        room
    }

    /// Wakes the followers of a match, if it has any and `version` is news to them.
    pub fn announce(&self, id: &str, version: u32) {
        let room = lock(&self.0).get(id).and_then(Weak::upgrade);
        if let Some(room) = room {
            room.announce(version);
        }
    }

    /// The ids of the matches that are being followed.
    pub fn followed(&self) -> Vec<Arc<str>> {
        // A room takes the lock when it is dropped, so none may be dropped under it.
        let rooms: Vec<Arc<Room>> = lock(&self.0).values().filter_map(Weak::upgrade).collect();
        rooms
            .iter()
            .filter(|room| !room.version.is_closed())
            .map(|room| room.id.clone())
            .collect()
    }
}

impl Room {
    pub fn announce(&self, version: u32) {
        self.version.send_if_modified(|known| {
            let is_news = version > *known;
            *known = version.max(*known);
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
