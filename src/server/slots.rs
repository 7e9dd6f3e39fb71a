//! The limit on open connections, and the queue in which further ones wait.
//!
//! Waiting connections are accepted rather than left in the kernel's backlog, so that a health probe can be
//! recognised and answered. Otherwise a server that is only busy would be restarted.

use std::sync::{Arc, Mutex};

use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lock;

const QUEUE_SIZE: usize = 1024;
const HEALTH_PROBES: [&[u8]; 3] = [b"GET /health ", b"GET /health?", b"HEAD /health "];
const LONGEST_PROBE: usize = HEALTH_PROBES[2].len();

#[derive(Clone)]
pub(super) struct ConnectionLimit {
    slots: Arc<Semaphore>,
    queue: Arc<Semaphore>,
}

/// A slot, or a place in the queue. It is given back when this is dropped.
pub(super) struct Permit {
    pub is_queued: bool,
    _permit: OwnedSemaphorePermit,
}

impl Permit {
    fn for_slot(permit: OwnedSemaphorePermit) -> Self {
        Self {
            is_queued: false,
            _permit: permit,
        }
    }
}

impl ConnectionLimit {
    pub fn new(max_connections: usize) -> Self {
        Self {
            slots: Arc::new(Semaphore::new(max_connections)),
            queue: Arc::new(Semaphore::new(QUEUE_SIZE)),
        }
    }

    /// Whether any connection is waiting.
    pub fn has_waiters(&self) -> bool {
        self.queue.available_permits() < QUEUE_SIZE
    }

    /// A slot if one is free, or else a place in the queue.
    pub async fn arrive(&self) -> Permit {
        match self.slots.clone().try_acquire_owned() {
            Ok(permit) => Permit::for_slot(permit),
            Err(_) => Permit {
                is_queued: true,
                _permit: acquire(&self.queue).await,
            },
        }
    }

    /// Waits for a slot. A health probe is answered from its place in the queue instead.
    pub async fn admit(&self, stream: &TcpStream, permit: Permit) -> Permit {
        if !permit.is_queued {
            return permit;
        }
        tokio::select! {
            slot = acquire(&self.slots) => Permit::for_slot(slot),
            true = needs_no_slot(stream) => permit,
        }
    }
}

/// One connection's slot. A connection that only waits for a match to change releases it, and is counted as a
/// stream instead.
pub(super) struct ConnectionSlot {
    limit: ConnectionLimit,
    permit: Mutex<Option<Permit>>,
}

impl ConnectionSlot {
    pub fn new(limit: ConnectionLimit, permit: Permit) -> Self {
        Self {
            limit,
            permit: Mutex::new(Some(permit)),
        }
    }

    pub fn is_held(&self) -> bool {
        lock(&self.permit).is_some()
    }

    pub fn release(&self) {
        *lock(&self.permit) = None;
    }

    /// Takes a slot again if one is free. Otherwise the connection must close after its reply.
    pub fn try_reacquire(&self) -> bool {
        let permit = self.limit.slots.clone().try_acquire_owned().ok();
        *lock(&self.permit) = permit.map(Permit::for_slot);
        self.is_held()
    }
}

async fn acquire(semaphore: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    semaphore
        .clone()
        .acquire_owned()
        .await
        .expect("the semaphore is never closed")
}

/// Whether it is a health probe, or has closed without sending anything.
async fn needs_no_slot(stream: &TcpStream) -> bool {
    let mut start = [0; LONGEST_PROBE];
    match stream.peek(&mut start).await {
        Ok(0) | Err(_) => true,
        Ok(length) => HEALTH_PROBES
            .iter()
            .any(|probe| start[..length].starts_with(probe)),
    }
}
