//! The cap on connections, and the lobby in which further ones wait.
//!
//! Waiting connections are accepted rather than left in the kernel's backlog, so that a health probe can be
//! told from the rest and answered. Otherwise a server that is merely busy would be restarted.

use std::sync::{Arc, Mutex};

use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lock;

const LOBBY_SIZE: usize = 1024;
const HEALTH_PROBES: [&[u8]; 3] = [b"GET /health ", b"GET /health?", b"HEAD /health "];
const LONGEST_PROBE: usize = HEALTH_PROBES[2].len();

#[derive(Clone)]
pub(super) struct Places {
    inside: Arc<Semaphore>,
    lobby: Arc<Semaphore>,
}

/// A connection's place, given back when this is dropped.
pub(super) struct Place {
    pub is_in_lobby: bool,
    _permit: OwnedSemaphorePermit,
}

impl Places {
    pub fn new(max_connections: usize) -> Self {
        Self {
            inside: Arc::new(Semaphore::new(max_connections)),
            lobby: Arc::new(Semaphore::new(LOBBY_SIZE)),
        }
    }

    /// Whether any connection is waiting.
    pub fn is_crowded(&self) -> bool {
        self.lobby.available_permits() < LOBBY_SIZE
    }

    /// A place inside if there is one, or else in the lobby.
    pub async fn arrive(&self) -> Place {
        match self.inside.clone().try_acquire_owned() {
            Ok(permit) => Place {
                is_in_lobby: false,
                _permit: permit,
            },
            Err(_) => Place {
                is_in_lobby: true,
                _permit: acquire(&self.lobby).await,
            },
        }
    }

    /// Waits for a place inside, unless the connection is a health probe, which keeps the place that it has.
    pub async fn admit(&self, stream: &TcpStream, place: Place) -> Place {
        if !place.is_in_lobby {
            return place;
        }
        tokio::select! {
            permit = acquire(&self.inside) => Place { is_in_lobby: false, _permit: permit },
            true = needs_no_place(stream) => place,
        }
    }
}

/// A connection's hold on its place. One that only waits for a match to change is counted as a
/// stream instead, and leaves its place to others.
pub(super) struct Tenancy {
    places: Places,
    place: Mutex<Option<Place>>,
}

impl Tenancy {
    pub fn new(places: Places, place: Place) -> Self {
        Self {
            places,
            place: Mutex::new(Some(place)),
        }
    }

    pub fn has_place(&self) -> bool {
        lock(&self.place).is_some()
    }

    pub fn leave(&self) {
        *lock(&self.place) = None;
    }

    /// Takes a place again if one is free. Otherwise the connection must close after its reply.
    pub fn come_back(&self) -> bool {
        let permit = self.places.inside.clone().try_acquire_owned().ok();
        *lock(&self.place) = permit.map(|permit| Place {
            is_in_lobby: false,
            _permit: permit,
        });
        self.has_place()
    }
}

async fn acquire(semaphore: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    semaphore
        .clone()
        .acquire_owned()
        .await
        .expect("the semaphore is never closed")
}

/// Whether it is a health probe, or has closed without a word.
async fn needs_no_place(stream: &TcpStream) -> bool {
    let mut start = [0; LONGEST_PROBE];
    match stream.peek(&mut start).await {
        Ok(0) | Err(_) => true,
        Ok(length) => HEALTH_PROBES
            .iter()
            .any(|probe| start[..length].starts_with(probe)),
    }
}
