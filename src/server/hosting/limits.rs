//! How many matches and streams one client, and all of them, may have.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::ops::{ApiError, Code};
use crate::server::client::Client;
use crate::server::lock;
use crate::server::pool::overloaded;
use crate::store::{Capacity, CreatorCapacity};

const WINDOW: Duration = Duration::from_secs(60);
const MAX_UNFINISHED_PER_CLIENT: i64 = 1000;
/// One client may hold one in this many of the stored matches.
const CLIENTS_TO_FILL_STORE: u32 = 10;
const MAX_STREAMS_PER_CLIENT: u32 = 200;

/// A client of `None` has the service key, and no limit on an address applies to it.
pub(super) struct Limits {
    /// `None` turns off every limit on a client.
    per_minute: Option<u32>,
    max_matches: u32,
    max_streams: u32,
    /// When each client's minute began, and its attempts in that.
    attempts: Mutex<HashMap<Client, (Instant, u32)>>,
    streams: Arc<Mutex<Streams>>,
}

#[derive(Default)]
struct Streams {
    total: u32,
    by_client: HashMap<Option<Client>, u32>,
}

/// A permit for one stream or waiting request, given back when this is dropped.
pub(super) struct StreamPermit {
    client: Option<Client>,
    streams: Arc<Mutex<Streams>>,
}

impl Limits {
    pub fn new(per_minute: u32, max_matches: u32, max_streams: u32) -> Self {
        Self {
            per_minute: (per_minute > 0).then_some(per_minute),
            max_matches,
            max_streams,
            attempts: Mutex::default(),
            streams: Arc::default(),
        }
    }

    pub fn capacity(&self, client: Option<Client>) -> Capacity {
        Capacity {
            in_all: self.max_matches.into(),
            for_creator: self.per_minute.and(client).map(|_| CreatorCapacity {
                stored: (self.max_matches / CLIENTS_TO_FILL_STORE).max(1).into(),
                unfinished: MAX_UNFINISHED_PER_CLIENT,
            }),
        }
    }

    /// Counts a creation or a guess. It is counted before it is known to be one, so that many at
    /// once cannot pass the limit.
    pub fn attempt(&self, client: Option<Client>) -> Result<(), ApiError> {
        let Some((per_minute, client)) = self.per_minute.zip(client) else {
            return Ok(());
        };
        let mut attempts = lock(&self.attempts);
        let (began, count) = attempts.entry(client).or_insert((Instant::now(), 0));
        if began.elapsed() >= WINDOW {
            (*began, *count) = (Instant::now(), 0);
        }
        if *count >= per_minute {
            let message = format!(
                "an address may create {per_minute} matches a minute, counting wrong invites"
            );
            return Err(too_many(message, WINDOW.saturating_sub(began.elapsed())));
        }
        *count += 1;
        Ok(())
    }

    /// Takes back an attempt that turned out to be neither.
    pub fn forgive(&self, client: Option<Client>) {
        if let Some(client) = client
            && let Some((_, count)) = lock(&self.attempts).get_mut(&client)
        {
            *count = count.saturating_sub(1);
        }
    }

    pub fn forget_old_attempts(&self) {
        lock(&self.attempts).retain(|_, (began, _)| began.elapsed() < WINDOW);
    }

    pub fn open_stream(&self, client: Option<Client>) -> Result<StreamPermit, ApiError> {
        let mut streams = lock(&self.streams);
        if self.per_minute.and(client).is_some()
            && streams.by_client.get(&client) >= Some(&MAX_STREAMS_PER_CLIENT)
        {
            let message = format!(
                "an address may have {MAX_STREAMS_PER_CLIENT} streams and waiting requests"
            );
            return Err(too_many(message, Duration::from_secs(5)));
        }
        if streams.total >= self.max_streams {
            return Err(overloaded());
        }
        streams.total += 1;
        *streams.by_client.entry(client).or_default() += 1;
        Ok(StreamPermit {
            client,
            streams: self.streams.clone(),
        })
    }

    pub fn open_streams(&self) -> u32 {
        lock(&self.streams).total
    }
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let mut streams = lock(&self.streams);
        streams.total -= 1;
        match streams.by_client.get_mut(&self.client) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(streams.by_client.remove(&self.client)),
        }
    }
}

fn too_many(message: String, wait: Duration) -> ApiError {
    ApiError::new(Code::TooManyRequests, message)
        .with_retry_after(wait.as_secs_f64().ceil().max(1.0) as u32)
}

pub(super) fn too_many_unfinished() -> ApiError {
    too_many(
        format!("an address may have {MAX_UNFINISHED_PER_CLIENT} unfinished matches"),
        WINDOW,
    )
}

pub(super) fn too_many_stored() -> ApiError {
    let message = "an address may hold a tenth of this server's matches, counting finished ones; \
        try again once its old ones have been deleted";
    too_many(message.into(), Duration::from_hours(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_client_cannot_take_all_the_streams() {
        let client = |number| Some(Client::at([10, 0, 0, number].into()));
        let limits = Limits::new(60, 10, 201);
        let status = |number| {
            limits
                .open_stream(client(number))
                .err()
                .map(|error| error.status())
        };
        let mut held: Vec<_> = (0..200)
            .map(|_| limits.open_stream(client(1)).unwrap())
            .collect();
        assert_eq!([status(1), status(2)], [Some(429), None]);
        held.push(limits.open_stream(client(2)).unwrap());
        assert_eq!(status(3), Some(503));
        held.clear();
        assert!(status(1).is_none() && lock(&limits.streams).by_client.is_empty());
    }
}
