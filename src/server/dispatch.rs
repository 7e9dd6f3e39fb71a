//! Runs an operation: on the spot if it is quick, and otherwise in the pool.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;

use super::pool::overloaded;
use super::{Shared, body};
use crate::Budget;
use crate::ops::{ApiError, Context, Operation, Work};

/// The context on a thread that serves requests. It refuses slow work, and notes what was asked for.
struct OnTheSpot {
    max_search_time: Duration,
    refused: Cell<Option<Work>>,
}

impl Context for OnTheSpot {
    fn random(&self) -> u64 {
        fastrand::u64(..)
    }

    fn max_search_time(&self) -> Duration {
        self.max_search_time
    }

    fn budget(&self, work: Work) -> Result<Budget<'_>, ApiError> {
        self.refused.set(Some(work));
        Err(overloaded())
    }
}

/// The context on a thread of the pool.
struct InPool<'a> {
    max_search_time: Duration,
    stop: &'a dyn Fn() -> bool,
}

impl Context for InPool<'_> {
    fn random(&self) -> u64 {
        fastrand::u64(..)
    }

    fn max_search_time(&self) -> Duration {
        self.max_search_time
    }

    fn budget(&self, _: Work) -> Result<Budget<'_>, ApiError> {
        Ok(Budget::until(self.stop))
    }
}

pub(super) async fn answer(
    operation: &'static Operation,
    request: Request,
    shared: Arc<Shared>,
) -> Result<Vec<u8>, ApiError> {
    let (body, room) = body::read(request.into_body(), operation, &shared).await?;
    let max_search_time = shared.max_search_time;
    let work = {
        let context = OnTheSpot { max_search_time, refused: Cell::new(None) };
        let outcome = operation.call(&body, &context);
        let Some(work) = context.refused.get() else { return outcome };
        work
    };
    let time = if let Work::Timed(time) = work { Some(time) } else { None };
    let job = move |stop: &dyn Fn() -> bool| {
        let _held_until_done = room;
        operation.call(&body, &InPool { max_search_time, stop })
    };
    shared.pool.run(time, job).await?
}
