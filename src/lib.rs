//! The rules of four games, an opponent or solver for each, and an HTTP service over them.
//!
//! The game modules are pure: they use no clock, thread or I/O. A search is told when to stop by a
//! [`Budget`], and chance comes from a seed. With `default-features = false` they are the whole crate.
//! `examples/` has a short program for each game.

pub mod checkers;
pub mod draughts;
pub mod party;
pub mod robozzle;
pub mod train;

mod budget;
#[cfg(feature = "server")]
mod cli;
mod grid;
mod rng;
#[cfg(feature = "server")]
mod store;
#[cfg(test)]
mod testing;
mod text;

// These are for the hosts, tools and fuzz targets in this repository. They are not part of the stable interface.
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "matches")]
#[doc(hidden)]
pub mod matches;
#[cfg(feature = "ops")]
#[doc(hidden)]
pub mod ops;
#[cfg(feature = "server")]
pub mod server;

pub use budget::Budget;
pub use grid::{Heading, Point};
pub use rng::{MAX_SEED, Rng};
