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
/// An upload that has taken this long, not counting its waits for room, gives way when room runs out.
const UPLOAD_GRACE: Duration = Duration::from_secs(1);
/// Long enough for any other upload to have used up its grace.
const MAX_WAIT_FOR_ROOM: Duration = Duration::from_secs(2);
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// Bodies of the two sizes are counted apart, so that files cannot crowd out ordinary requests.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Quota {
    for_all: usize,
    per_client: usize,
}

impl Quota {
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
pub(super) struct Allowance(Arc<Mutex<Ledger>>);

#[derive(Default)]
struct Ledger {
    next_id: u64,
    holdings: HashMap<u64, Holding>,
}

#[derive(Clone)]
struct Holding {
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
    give_way: CancellationToken,
}

/// Bytes of an allowance, given back when this is dropped.
pub(super) struct Reservation {
    allowance: Allowance,
    id: u64,
    holding: Holding,
}

impl Allowance {
    /// An empty reservation for a body that is about to arrive. `give_way` is cancelled if it loses its room.
    pub fn begin_upload(
        &self,
        client: Client,
        expected_bytes: usize,
        give_way: CancellationToken,
    ) -> Reservation {
        self.reservation(Holding {
            client,
            bytes: 0,
            upload: Some(Upload {
                expected_bytes,
                slow_from: Instant::now() + UPLOAD_GRACE,
                is_waiting_for_room: false,
                give_way,
            }),
        })
    }

    /// Charges a reply until it has been sent. Its memory is already in use, so waiting would not help.
    pub fn hold(&self, client: Client, reply: Bytes) -> Result<Bytes, ApiError> {
        if reply.len() <= FREE_BYTES {
            return Ok(reply);
        }
        // A reply that is larger than a client's share takes all of it.
        let bytes = reply.len().min(Quota::LARGE.per_client);
        let room = self.reservation(Holding {
            client,
            bytes,
            upload: None,
        });
        if !room.try_claim() {
            return Err(overloaded());
        }
        Ok(Bytes::from_owner(HeldReply { reply, _room: room }))
    }

    fn reservation(&self, holding: Holding) -> Reservation {
        let mut ledger = lock(&self.0);
        ledger.next_id += 1;
        Reservation {
            allowance: self.clone(),
            id: ledger.next_id,
            holding,
        }
    }
}

impl Reservation {
    /// Covers the bytes that have arrived so far, waiting briefly for room.
    pub async fn grow_to(&mut self, bytes: usize) -> Result<(), ApiError> {
        self.holding.bytes = bytes;
        let began = Instant::now();
        while bytes > FREE_BYTES && !self.try_claim() {
            if began.elapsed() > MAX_WAIT_FOR_ROOM {
                return Err(overloaded());
            }
            sleep(RETRY_INTERVAL).await;
            if let Some(upload) = &mut self.holding.upload {
                upload.slow_from += RETRY_INTERVAL;
            }
        }
        Ok(())
    }

    /// A body that has all arrived keeps its room.
    pub fn finish_upload(&self) {
        if let Some(holding) = lock(&self.allowance.0).holdings.get_mut(&self.id) {
            holding.upload = None;
        }
    }

    fn try_claim(&self) -> bool {
        lock(&self.allowance.0).claim(self.id, &self.holding)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        lock(&self.allowance.0).holdings.remove(&self.id);
    }
}

impl Ledger {
    /// Enters `wanted` if it fits, or if other uploads can give way to it: the largest first, and only those of
    /// clients who hold at least as much.
    fn claim(&mut self, id: u64, wanted: &Holding) -> bool {
        let quota = Quota::of(wanted.bytes);
        let expected_bytes = wanted
            .upload
            .as_ref()
            .map_or(wanted.bytes, |upload| upload.expected_bytes);
        loop {
            let others = || {
                self.holdings
                    .iter()
                    .filter(|&(&other, holding)| other != id && Quota::of(holding.bytes) == quota)
            };
            let held_by = |client: Client| -> usize {
                others()
                    .filter(|(_, holding)| holding.client == client)
                    .map(|(_, holding)| holding.bytes)
                    .sum()
            };
            let held_by_all: usize = others().map(|(_, holding)| holding.bytes).sum();
            let own = held_by(wanted.client);
            let is_over_share = own + wanted.bytes > quota.per_client;
            if !is_over_share && held_by_all + wanted.bytes <= quota.for_all {
                self.holdings.insert(id, wanted.clone());
                return true;
            }

            let may_give_way = |other: u64, holding: &Holding| {
                // Uploads that each hold part of the room would wait for each other until all failed, so a
                // waiting one gives way to a shorter one, or to an older one of its length.
                let has_lost_its_claim = holding.upload.as_ref().is_some_and(|upload| {
                    if upload.is_waiting_for_room {
                        (upload.expected_bytes, other) > (expected_bytes, id)
                    } else {
                        Instant::now() >= upload.slow_from
                    }
                });
                has_lost_its_claim
                    && (holding.client == wanted.client
                        || (!is_over_share && held_by(holding.client) >= own))
            };
            let weaker = others().filter(|&(&other, holding)| may_give_way(other, holding));
            let Some((&largest, _)) = weaker.max_by_key(|(_, holding)| holding.bytes) else {
                if let Some(Holding {
                    upload: Some(upload),
                    ..
                }) = self.holdings.get_mut(&id)
                {
                    upload.is_waiting_for_room = true;
                }
                return false;
            };
            if let Some(upload) = self
                .holdings
                .remove(&largest)
                .and_then(|holding| holding.upload)
            {
                upload.give_way.cancel();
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
        allowance: &Allowance,
        from: u8,
        bytes: usize,
    ) -> Option<(Reservation, CancellationToken)> {
        let give_way = CancellationToken::new();
        let mut room = allowance.begin_upload(client(from), 32 * MIB, give_way.clone());
        room.grow_to(bytes).await.ok().map(|()| (room, give_way))
    }

    #[test]
    fn a_slow_reader_leaves_room_for_other_clients_and_for_small_replies() {
        let allowance = Allowance::default();
        let hold = |from, bytes| allowance.hold(client(from), vec![0; bytes].into());
        let slow = hold(1, 60 * MIB).unwrap();
        assert!(hold(1, 2 * MIB).is_err() && hold(1, MIB).is_ok() && hold(2, 16 * MIB).is_ok());
        drop(slow);
        assert!(hold(1, 2 * MIB).is_ok());
    }

    #[tokio::test(start_paused = true)]
    async fn the_largest_stalled_upload_gives_way_and_a_finished_one_never() {
        let allowance = Allowance::default();
        let (_large, large_gave_way) = upload(&allowance, 1, 30 * MIB).await.unwrap();
        let (_modest, modest_gave_way) = upload(&allowance, 2, 10 * MIB).await.unwrap();
        let (newcomer, _) = upload(&allowance, 3, 32 * MIB).await.unwrap();
        assert!(large_gave_way.is_cancelled() && !modest_gave_way.is_cancelled());

        newcomer.finish_upload();
        assert!(upload(&allowance, 3, 2 * MIB).await.is_none() && !modest_gave_way.is_cancelled());
    }

    #[tokio::test(start_paused = true)]
    async fn of_two_uploads_that_wait_for_each_other_the_older_goes_on() {
        let allowance = Allowance::default();
        let (mut older, older_gave_way) = upload(&allowance, 1, 15 * MIB).await.unwrap();
        let (mut newer, newer_gave_way) = upload(&allowance, 1, 15 * MIB).await.unwrap();
        let began = Instant::now();
        tokio::select! {
            biased;
            grown = older.grow_to(20 * MIB) => grown.unwrap(),
            _ = newer.grow_to(20 * MIB) => panic!("the newer upload ended first"),
        }
        assert!(newer_gave_way.is_cancelled() && !older_gave_way.is_cancelled());
        assert!(began.elapsed() < UPLOAD_GRACE);
    }
}
