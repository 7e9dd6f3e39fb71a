//! What an operation needs from the program that runs it.

use std::time::Duration;

use crate::draughts::Knowledge;

/// The highest `time_ms` that a server allows by default.
pub const MAX_TIME_MS: u64 = 10_000;
/// An operator may raise that to an hour.
pub const RAISED_MAX_TIME_MS: u64 = 3_600_000;

/// What the host gives an operation while it prepares a request.
pub trait Context {
    /// Random bits, for a request that left out its `seed`.
    fn random(&self) -> u64;

    /// The longest search that a request may ask for.
    fn max_search_time(&self) -> Duration;

    /// The weights and the endgame tables for a search of draughts.
    fn knowledge(&self) -> Knowledge {
        Knowledge::default()
    }

    /// Whether the number of games in a file, and the size of its reply, are limited.
    fn limits_files(&self) -> bool {
        true
    }
}
