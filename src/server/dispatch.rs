//! Answers a stateless request: at once if it is quick, and otherwise from a job in the pool.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::Response;

use super::client::Client;
use super::quota::Reservation;
use super::reply::{json_response, picture_response};
use super::{AppState, body};
use crate::Budget;
use crate::draughts::Knowledge;
use crate::engine::ScopedThreads;
use crate::ops::{ApiError, Context, Cost, Input, Job, MAX_TIME_MS, Operation, Prepared, Query};

/// A larger request is not worth comparing with others.
const MAX_SHARED_BODY_BYTES: usize = 32 * 1024;

/// A path and a body.
pub(super) type SearchKey = (&'static str, Vec<u8>);

pub(super) async fn answer(
    operation: &'static Operation,
    query: String,
    body: Body,
    client: Client,
    state: Arc<AppState>,
) -> Result<Response, ApiError> {
    let (body, reservation) = body::read(body, operation.max_body_bytes, client, &state).await?;
    let reply = match prepare(operation, Query(&query), body, &state)? {
        (Prepared::Reply(reply), _) => reply.into(),
        (Prepared::Job(job), key) => {
            // Boxed, so that the future of a quick request stays small.
            let run = Box::pin(run_in_pool(job, reservation, client, state.clone()));
            match key {
                Some(key) => state.searches.join(key, run).await?,
                None => run.await?,
            }
        }
    };
    let reply = state.replies.hold(client, reply)?;
    Ok(match operation.picture_type {
        Some(media_type) => picture_response(media_type, reply),
        None => json_response(reply),
    })
}

/// A job comes with a key if identical requests may share its reply.
fn prepare(
    operation: &'static Operation,
    query: Query<'_>,
    body: Bytes,
    state: &AppState,
) -> Result<(Prepared, Option<SearchKey>), ApiError> {
    let context = RequestContext {
        state,
        gave_seed: Cell::new(false),
    };
    let input = Input {
        query,
        body: body.clone(),
    };
    let prepared = operation.prepare(input, &context)?;
    let may_share = match &prepared {
        Prepared::Reply(_) => false,
        Prepared::Job(job) => match job.cost() {
            Cost::Timed(_) => true,
            // Players who leave out the seed expect games of their own.
            Cost::Fixed(_) => !context.gave_seed.get(),
            Cost::File { .. } => false,
        },
    };
    let has_key = may_share && query.0.is_empty() && body.len() <= MAX_SHARED_BODY_BYTES;
    let key = has_key.then(|| (operation.path.as_str(), body.to_vec()));
    Ok((prepared, key))
}

/// The job holds the request's data, so the memory reserved for the body is released only when the job ends.
async fn run_in_pool(
    job: Job,
    reservation: Option<Reservation>,
    client: Client,
    state: Arc<AppState>,
) -> Result<Bytes, ApiError> {
    let (cost, wanted) = (job.cost(), job.threads());
    let permit = state.pool.acquire(client, cost).await?;
    let helpers = state.pool.take_free_threads(cost, wanted - 1);
    // A server that is stopping waits only for searches within the default limit. A longer one answers at once.
    let is_long = cost.time_limit() > Some(Duration::from_millis(MAX_TIME_MS));
    let stopping = state.stopping.clone();
    let run = move |stop: &dyn Fn() -> bool| {
        let _reservation = reservation;
        let stop = &|| stop() || (is_long && stopping.is_cancelled());
        job.run_on(&ScopedThreads(1 + helpers.len()), Budget::until(stop))
    };
    permit.run(cost.time_limit(), run).await?.map(Bytes::from)
}

struct RequestContext<'a> {
    state: &'a AppState,
    gave_seed: Cell<bool>,
}

impl Context for RequestContext<'_> {
    fn random(&self) -> u64 {
        self.gave_seed.set(true);
        fastrand::u64(..)
    }

    fn max_search_time(&self) -> Duration {
        self.state.max_search_time
    }

    fn knowledge(&self) -> Knowledge {
        self.state.knowledge.clone()
    }
}
