//! Bounds the memory that bodies hold, however many connections carry one, and shares it among clients.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::client::Client;
use super::lock;
use super::pool::overloaded;
use crate::ops::{ApiError, MIB};

/// Bodies up to this size are bounded well enough by the cap on connections.
const FREE_BYTES: usize = 32 * 1024;
/// An upload that has taken this long, not counting its waits for room, is evicted when room runs out.
const UPLOAD_GRACE: Duration = Duration::from_secs(1);
/// Long enough for any other upload to have used up its grace.
const MAX_WAIT_FOR_ROOM: Duration = Duration::from_secs(2);
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// Bodies of the two sizes are counted apart, so that files cannot crowd out ordinary requests.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Limit {
    for_all: usize,
    per_client: usize,
}

impl Limit {
    const SMALL: Self = Self {
        for_all: 32 * MIB,
        per_client: 16 * MIB,
    };
    /// One client can send the largest export while another sends the largest import.
    const LARGE: Self = Self {
        for_all: 48 * MIB,
        per_client: 32 * MIB,
    };

    fn of(bytes: usize) -> Self {
        if bytes <= MIB {
            Self::SMALL
        } else {
            Self::LARGE
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct MemoryQuota(Arc<Mutex<Usage>>);

#[derive(Default)]
struct Usage {
    next_id: u64,
    claims: HashMap<u64, Claim>,
}

#[derive(Clone)]
struct Claim {
    client: Client,
    bytes: usize,
    upload: Option<Upload>,
}

/// A body that is still arriving.
#[derive(Clone)]
struct Upload {
    /// The most that it can come to.
    expected_bytes: usize,
    /// When its grace runs out.
    slow_from: Instant,
    is_waiting_for_room: bool,
    evict: CancellationToken,
}

/// Bytes of a quota, given back when this is dropped.
pub(super) struct Reservation {
    quota: MemoryQuota,
    id: u64,
    claim: Claim,
}

impl MemoryQuota {
    /// An empty reservation for a body that is about to arrive. `evict` is cancelled if it is evicted.
    pub fn begin_upload(
        &self,
        client: Client,
        expected_bytes: usize,
        evict: CancellationToken,
    ) -> Reservation {
        self.reservation(Claim {
            client,
            bytes: 0,
            upload: Some(Upload {
                expected_bytes,
                slow_from: Instant::now() + UPLOAD_GRACE,
                is_waiting_for_room: false,
                evict,
            }),
        })
    }

    /// Charges a reply until it has been sent. Its memory is already in use, so waiting would not help.
    pub fn hold(&self, client: Client, reply: Bytes) -> Result<Bytes, ApiError> {
        if reply.len() <= FREE_BYTES {
            return Ok(reply);
        }
        // A reply that is larger than a client's share takes all of it.
        let bytes = reply.len().min(Limit::LARGE.per_client);
        let room = self.reservation(Claim {
            client,
            bytes,
            upload: None,
        });
        if !room.try_claim() {
            return Err(overloaded());
        }
        Ok(Bytes::from_owner(HeldReply { reply, _room: room }))
    }

    fn reservation(&self, claim: Claim) -> Reservation {
        let mut usage = lock(&self.0);
        usage.next_id += 1;
        Reservation {
            quota: self.clone(),
            id: usage.next_id,
            claim,
        }
    }
}

impl Reservation {
    /// Covers the bytes that have arrived so far, waiting briefly for room.
    pub async fn grow_to(&mut self, bytes: usize) -> Result<(), ApiError> {
        self.claim.bytes = bytes;
        let began = Instant::now();
        while bytes > FREE_BYTES && !self.try_claim() {
            if began.elapsed() > MAX_WAIT_FOR_ROOM {
                return Err(overloaded());
            }
            sleep(RETRY_INTERVAL).await;
            if let Some(upload) = &mut self.claim.upload {
                upload.slow_from += RETRY_INTERVAL;
            }
        }
        Ok(())
    }

    /// A body that has all arrived keeps its room.
    pub fn finish_upload(&self) {
        if let Some(claim) = lock(&self.quota.0).claims.get_mut(&self.id) {
            claim.upload = None;
        }
    }

    fn try_claim(&self) -> bool {
        lock(&self.quota.0).admit(self.id, &self.claim)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        lock(&self.quota.0).claims.remove(&self.id);
    }
}

impl Usage {
    /// Enters `wanted` if it fits, or if other uploads can be evicted to make room: the largest first, and only those of
    /// clients who hold at least as much.
    fn admit(&mut self, id: u64, wanted: &Claim) -> bool {
        let limit = Limit::of(wanted.bytes);
        let expected_bytes = wanted
            .upload
            .as_ref()
            .map_or(wanted.bytes, |upload| upload.expected_bytes);
        loop {
            let others = || {
                self.claims
                    .iter()
                    .filter(|&(&other, claim)| other != id && Limit::of(claim.bytes) == limit)
            };
            let held_by = |client: Client| -> usize {
                others()
                    .filter(|(_, claim)| claim.client == client)
                    .map(|(_, claim)| claim.bytes)
                    .sum()
            };
            let held_by_all: usize = others().map(|(_, claim)| claim.bytes).sum();
            let own = held_by(wanted.client);
            let is_over_share = own + wanted.bytes > limit.per_client;
            if !is_over_share && held_by_all + wanted.bytes <= limit.for_all {
                self.claims.insert(id, wanted.clone());
                return true;
            }

            let may_be_evicted = |other: u64, claim: &Claim| {
                // Uploads that each hold part of the room would wait for each other until all failed, so a
                // waiting one is evicted for a shorter one, or for an older one of its length.
                let is_evictable = claim.upload.as_ref().is_some_and(|upload| {
                    if upload.is_waiting_for_room {
                        (upload.expected_bytes, other) > (expected_bytes, id)
                    } else {
                        Instant::now() >= upload.slow_from
                    }
                });
                is_evictable
                    && (claim.client == wanted.client
                        || (!is_over_share && held_by(claim.client) >= own))
            };
            let weaker = others().filter(|&(&other, claim)| may_be_evicted(other, claim));
            let Some((&largest, _)) = weaker.max_by_key(|(_, claim)| claim.bytes) else {
                if let Some(Claim {
                    upload: Some(upload),
                    ..
                }) = self.claims.get_mut(&id)
                {
                    upload.is_waiting_for_room = true;
                }
                return false;
            };
            if let Some(upload) = self.claims.remove(&largest).and_then(|claim| claim.upload) {
                upload.evict.cancel();
            }
        }
    }
}

struct HeldReply {
    reply: Bytes,
    _room: Reservation,
}

impl AsRef<[u8]> for HeldReply {
    fn as_ref(&self) -> &[u8] {
        &self.reply
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(number: u8) -> Client {
        Client::at([10, 0, 0, number].into())
    }

    async fn upload(
        quota: &MemoryQuota,
        from: u8,
        bytes: usize,
    ) -> Option<(Reservation, CancellationToken)> {
        let evict = CancellationToken::new();
        let mut room = quota.begin_upload(client(from), 32 * MIB, evict.clone());
        room.grow_to(bytes).await.ok().map(|()| (room, evict))
    }

    #[test]
    fn a_slow_reader_leaves_room_for_other_clients_and_for_small_replies() {
        let quota = MemoryQuota::default();
        let hold = |from, bytes| quota.hold(client(from), vec![0; bytes].into());
        let slow = hold(1, 60 * MIB).unwrap();
        assert!(hold(1, 2 * MIB).is_err() && hold(1, MIB).is_ok() && hold(2, 16 * MIB).is_ok());
        drop(slow);
        assert!(hold(1, 2 * MIB).is_ok());
    }

    #[tokio::test(start_paused = true)]
    async fn the_largest_stalled_upload_is_evicted_and_a_finished_one_never() {
        let quota = MemoryQuota::default();
        let (_large, large_evicted) = upload(&quota, 1, 30 * MIB).await.unwrap();
        let (_modest, modest_evicted) = upload(&quota, 2, 10 * MIB).await.unwrap();
        let (newcomer, _) = upload(&quota, 3, 32 * MIB).await.unwrap();
        assert!(large_evicted.is_cancelled() && !modest_evicted.is_cancelled());

        newcomer.finish_upload();
        assert!(upload(&quota, 3, 2 * MIB).await.is_none() && !modest_evicted.is_cancelled());
    }

    #[tokio::test(start_paused = true)]
    async fn of_two_uploads_that_wait_for_each_other_the_older_goes_on() {
        let quota = MemoryQuota::default();
        let (mut older, older_evicted) = upload(&quota, 1, 15 * MIB).await.unwrap();
        let (mut newer, newer_evicted) = upload(&quota, 1, 15 * MIB).await.unwrap();
        let began = Instant::now();
        tokio::select! {
            biased;
            grown = older.grow_to(20 * MIB) => grown.unwrap(),
            _ = newer.grow_to(20 * MIB) => panic!("the newer upload ended first"),
        }
        assert!(newer_evicted.is_cancelled() && !older_evicted.is_cancelled());
        assert!(began.elapsed() < UPLOAD_GRACE);
    }
}
