//! The rules of a hosted match: seats, turns, clocks, what each action does, and what may be shown.
//!
//! It is pure. The time and the chance are passed in, and every change gives a new [`Match`] with one
//! more entry in its log, for the caller to store.

mod action;
mod clock;
mod games;
mod name;
mod referee;
mod requests;
mod saved;
#[cfg(test)]
mod tests;
mod view;

pub use action::{Action, Entry};
pub use referee::{BotTurn, Change, Due, Match, RECENT_ENTRIES};
pub use requests::{ActionRequest, CreateRequest, JoinRequest};
pub use saved::{Parts, Saved, Unreadable};
pub use view::{ActionReply, CreateReply, JoinReply, MatchPdnReply, MatchReply, ViewContext};

/// Milliseconds since 1970, or a length of time in them.
pub type Millis = i64;
/// A player's place, from 0.
pub type Seat = usize;
/// What is kept of a seat's token.
pub type TokenHash = [u8; 32];
