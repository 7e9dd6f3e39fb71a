//! Tests of the real program, through a real socket.

#![cfg(feature = "server")]

mod analysis;
mod checkers;
mod documents;
mod errors;
mod fairness;
#[cfg(unix)]
mod faults;
mod harness;
mod matches;
mod operating;
mod party;
mod robozzle;
mod stored;
mod train;
mod variants;
