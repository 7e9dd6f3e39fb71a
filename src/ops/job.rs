//! What preparing a request gives: its reply, or a job that will make the reply.

use std::marker::PhantomData;
use std::time::Duration;

use serde::Serialize;

use super::{ApiError, json};
use crate::Budget;
use crate::draughts::{OneThread, Threads};

/// The result of an operation.
pub(super) type Answer<Reply> = Result<Reply, ApiError>;

/// A request that has been read and checked.
pub enum Prepared {
    /// The body of the reply. The work was quick, so it is already done.
    Reply(Vec<u8>),
    /// The work is slow, so the host decides where and when to do it.
    Job(Job),
}

/// Slow work, together with its checked input.
pub struct Job {
    cost: Cost,
    threads: usize,
    run: Box<Run>,
}

type Run = dyn FnOnce(&dyn Threads, Budget<'_>) -> Answer<Vec<u8>> + Send;

/// What a job needs from its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// A search that runs until it is stopped. The host must stop it after this long.
    Timed(Duration),
    /// Work that ends by itself, in about this long at most.
    Fixed(Duration),
    /// Reading or writing a file, which needs memory and time in proportion to its size.
    File {
        /// The size of the request.
        bytes: usize,
    },
}

impl Cost {
    /// How long after its start the host must stop the job, if it must.
    pub fn time_limit(self) -> Option<Duration> {
        match self {
            Self::Timed(time) => Some(time),
            Self::Fixed(_) | Self::File { .. } => None,
        }
    }
}

impl Job {
    /// A job whose function returns the body of the reply.
    pub(super) fn new(
        cost: Cost,
        run: impl FnOnce(Budget<'_>) -> Answer<Vec<u8>> + Send + 'static,
    ) -> Self {
        Self {
            cost,
            threads: 1,
            run: Box::new(|_, budget| run(budget)),
        }
    }

    /// What it needs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The most threads that it can use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Does the work, and returns the body of the reply.
    ///
    /// A job with a [time limit](Cost::time_limit) gives its best answer when `budget` ends. Any other job that is
    /// stopped gives an incomplete reply, so a host should stop one only when nobody waits for it.
    ///
    /// # Errors
    ///
    /// The request has a mistake that only the work could find, such as an illegal move in a file.
    pub fn run(self, budget: Budget<'_>) -> Answer<Vec<u8>> {
        self.run_on(&OneThread, budget)
    }

    /// The same with as many of its [threads](Self::threads) as the host can give.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`].
    pub fn run_on(self, threads: &dyn Threads, budget: Budget<'_>) -> Answer<Vec<u8>> {
        (self.run)(threads, budget)
    }
}

/// A prepared request whose reply is the JSON of a `Reply`. The OpenAPI document is made from that type.
pub(super) struct PreparedJson<Reply>(Prepared, PhantomData<Reply>);

impl<Reply: Serialize> PreparedJson<Reply> {
    pub fn reply(reply: &Reply) -> Self {
        Self(Prepared::Reply(json::write(reply)), PhantomData)
    }

    pub fn job(cost: Cost, run: impl FnOnce(Budget<'_>) -> Answer<Reply> + Send + 'static) -> Self {
        Self::parallel_job(cost, 1, |_, budget| run(budget))
    }

    /// A job that can use up to `threads`.
    pub fn parallel_job(
        cost: Cost,
        threads: usize,
        run: impl FnOnce(&dyn Threads, Budget<'_>) -> Answer<Reply> + Send + 'static,
    ) -> Self {
        let run: Box<Run> = Box::new(|threads, budget| Ok(json::write(&run(threads, budget)?)));
        let job = Job { cost, threads, run };
        Self(Prepared::Job(job), PhantomData)
    }
}

impl<Reply> From<PreparedJson<Reply>> for Prepared {
    fn from(prepared: PreparedJson<Reply>) -> Self {
        prepared.0
    }
}
