//! Bounds the memory that large bodies hold, however many connections carry one.

use std::sync::Arc;

use axum::body::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::pool::overloaded;
use crate::ops::ApiError;

/// Bodies up to this size are bounded well enough by the cap on connections.
const FREE_BYTES: usize = 32 * 1024;

/// A number of bytes that requests share. One that needs more than all of them takes all of them.
pub(crate) struct Allowance {
    total: usize,
    left: Arc<Semaphore>,
}

/// Bytes of an allowance, given back when this is dropped.
pub(crate) struct Reservation {
    bytes: usize,
    _permit: OwnedSemaphorePermit,
}

struct Held {
    reply: Bytes,
    _permit: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.reply
    }
}

impl Reservation {
    pub fn covers(&self, bytes: usize) -> bool {
        bytes <= self.bytes
    }
}

impl Allowance {
    pub(super) fn new(total: usize) -> Self {
        Self { total, left: Arc::new(Semaphore::new(total)) }
    }

    /// Waits briefly for room.
    pub async fn reserve(&self, bytes: usize) -> Result<Reservation, ApiError> {
        Ok(Reservation { bytes: bytes.max(FREE_BYTES), _permit: take(&self.left, self.share(bytes)).await? })
    }

    /// Charges a reply until it has been sent. Its memory is already in use, so waiting would not help.
    pub(super) fn hold(&self, reply: Bytes) -> Result<Bytes, ApiError> {
        if reply.len() <= FREE_BYTES {
            return Ok(reply);
        }
        let permit =
            self.left.clone().try_acquire_many_owned(self.share(reply.len())).map_err(|_| overloaded())?;
        Ok(Bytes::from_owner(Held { reply, _permit: permit }))
    }

    fn share(&self, bytes: usize) -> u32 {
        if bytes <= FREE_BYTES { 0 } else { bytes.min(self.total) as u32 }
    }
}

/// Takes `count` permits, waiting only briefly.
async fn take(semaphore: &Arc<Semaphore>, count: u32) -> Result<OwnedSemaphorePermit, ApiError> {
    let taken =
        tokio::time::timeout(std::time::Duration::from_secs(1), semaphore.clone().acquire_many_owned(count))
            .await;
    taken.ok().and_then(Result::ok).ok_or_else(overloaded)
}
