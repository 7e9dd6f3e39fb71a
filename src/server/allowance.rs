//! Bounds the memory that large bodies hold, however many connections carry one.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::pool::{overloaded, take};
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

    /// For memory that is already in use, which waiting would only hold longer.
    pub(super) fn reserve_now(&self, bytes: usize) -> Result<Reservation, ApiError> {
        let permit = self.left.clone().try_acquire_many_owned(self.share(bytes)).map_err(|_| overloaded())?;
        Ok(Reservation { bytes, _permit: permit })
    }

    fn share(&self, bytes: usize) -> u32 {
        if bytes <= FREE_BYTES { 0 } else { bytes.min(self.total) as u32 }
    }
}
