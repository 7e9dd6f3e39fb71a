//! Runs an operation: on the spot if it is quick, and otherwise in the pool.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::Response;

use super::allowance::Reservation;
use super::client::Client;
use super::pool::overloaded;
use super::reply::{json_response, picture_response};
use super::{Shared, body};
use crate::Budget;
use crate::ops::{ApiError, Context, Input, Operation, Work};

/// A larger request is not worth comparing with others.
const MAX_SHARED_BODY_BYTES: usize = 32 * 1024;

/// A path and a body.
pub(super) type SearchKey = (&'static str, Vec<u8>);

pub(super) async fn answer(
    operation: &'static Operation,
    query: String,
    body: Body,
    client: Client,
    shared: Arc<Shared>,
) -> Result<Response, ApiError> {
    let (body, room) = body::read(body, operation.max_body_bytes, client, &shared).await?;
    let attempt = attempt(
        operation,
        Input {
            query: &query,
            body: &body,
        },
        &shared,
    );
    let reply = match attempt {
        Attempt::Done(outcome) => outcome?.into(),
        Attempt::Deferred { work, may_share } => {
            let job = Job {
                operation,
                query,
                body,
                room,
                client,
                work,
            };
            Box::pin(defer(job, may_share, &shared)).await?
        }
    };
    let reply = shared.replies.hold(client, reply)?;
    Ok(match operation.picture_type {
        Some(media_type) => picture_response(media_type, reply),
        None => json_response(reply),
    })
}

enum Attempt {
    Done(Result<Vec<u8>, ApiError>),
    Deferred { work: Work, may_share: bool },
}

/// Calls the operation with no budget to give, so a bad request is refused without waiting in any queue.
fn attempt(operation: &Operation, input: Input<'_>, shared: &Shared) -> Attempt {
    let host = Host::new(shared.max_search_time, None);
    let outcome = operation.call(input, &host);
    let Some(work) = host.asked_for.get() else {
        return Attempt::Done(outcome);
    };
    let may_share = match work {
        Work::Timed(_) => true,
        // Players who leave out the seed expect games of their own.
        Work::Fixed(_) => !host.gave_seed.get(),
        Work::File { .. } => false,
    };
    Attempt::Deferred {
        work,
        may_share: may_share && input.query.is_empty() && input.body.len() <= MAX_SHARED_BODY_BYTES,
    }
}

struct Job {
    operation: &'static Operation,
    query: String,
    body: Bytes,
    /// What `body` is charged to, until the job is done.
    room: Option<Reservation>,
    client: Client,
    work: Work,
}

async fn defer(job: Job, may_share: bool, shared: &Arc<Shared>) -> Result<Bytes, ApiError> {
    if may_share {
        let key = (job.operation.path.as_str(), job.body.to_vec());
        shared
            .searches
            .join(key, run_in_pool(job, shared.clone()))
            .await
    } else {
        run_in_pool(job, shared.clone()).await
    }
}

async fn run_in_pool(job: Job, shared: Arc<Shared>) -> Result<Bytes, ApiError> {
    let Job {
        operation,
        query,
        body,
        room,
        client,
        work,
    } = job;
    let max_search_time = shared.max_search_time;
    let call = move |stop: &dyn Fn() -> bool| {
        let _room = room;
        operation.call(
            Input {
                query: &query,
                body: &body,
            },
            &Host::new(max_search_time, Some(stop)),
        )
    };
    shared.pool.run(client, work, call).await?.map(Bytes::from)
}

/// The server's side of one call of an operation.
struct Host<'a> {
    max_search_time: Duration,
    /// The stop signal of a job in the pool. Without one, slow work is refused.
    stop: Option<&'a dyn Fn() -> bool>,
    asked_for: Cell<Option<Work>>,
    gave_seed: Cell<bool>,
}

impl<'a> Host<'a> {
    fn new(max_search_time: Duration, stop: Option<&'a dyn Fn() -> bool>) -> Self {
        Self {
            max_search_time,
            stop,
            asked_for: Cell::new(None),
            gave_seed: Cell::new(false),
        }
    }
}

impl Context for Host<'_> {
    fn random(&self) -> u64 {
        self.gave_seed.set(true);
        fastrand::u64(..)
    }

    fn max_search_time(&self) -> Duration {
        self.max_search_time
    }

    fn budget(&self, work: Work) -> Result<Budget<'_>, ApiError> {
        self.asked_for.set(Some(work));
        self.stop.map(Budget::until).ok_or_else(overloaded)
    }
}
