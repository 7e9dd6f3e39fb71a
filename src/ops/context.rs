//! What an operation needs from the program that runs it.

use std::time::Duration;

use super::ApiError;
use crate::Budget;

/// The highest `time_ms` that any host allows.
pub const MAX_TIME_MS: u64 = 10_000;

/// The host's side of an operation: chance, and leave to spend time.
pub trait Context {
    /// Random bits, for a request that left out its `seed`.
    fn random(&self) -> u64;

    /// The longest search that a request may ask for.
    fn max_search_time(&self) -> Duration;

    /// The budget for `work`. An operation asks at most once, after it has checked its request and before it
    /// does anything slow.
    ///
    /// # Errors
    ///
    /// The host may refuse, and the operation then returns that error at once. As operations are pure, a host
    /// can refuse on a thread that must not block, and call the operation again on one that may.
    fn budget(&self, work: Work) -> Result<Budget<'_>, ApiError>;
}

/// Something too slow to do without asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A search that only its budget ends. The host must stop it after this long.
    Timed(Duration),
    /// Work that ends by itself, in about this long at most.
    Fixed(Duration),
    /// Reading or writing a file, which needs memory and time in proportion to its size.
    File {
        /// The size of the request.
        bytes: usize,
    },
}
