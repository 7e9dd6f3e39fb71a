//! The rules of a hosted match: seats, turns, clocks, who may do what, and what may be shown.
//!
//! It is pure. The time and the chance are passed in, and every change gives a new [`Match`] with one
//! more entry in its log, for the caller to store. Only `games` knows which games there are.

mod access;
mod action;
mod clock;
mod due;
mod events;
mod games;
mod legacy;
mod lifecycle;
mod management;
mod name;
mod quick;
mod referee;
mod rematch;
mod replies;
mod requests;
mod saved;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use access::{Credential, Right, Role, TokenHash};
pub use action::{Action, By, Entry, GameAction};
pub use due::{BotTurn, Due};
pub use events::{FeedEvent, without_player};
pub use games::add_games_to;
pub use lifecycle::unknown_invite;
pub use quick::{Pool, Stranger};
pub use referee::{Change, Decision, Match, RECENT_ENTRIES};
pub use replies::{
    ActionReply, CreateReply, JoinReply, MatchPdnReply, MatchProgramsReply, MatchReply,
    RematchReply, ServiceCreateReply,
};
pub use requests::{
    ActionRequest, CreateRequest, EndRequest, Filter, InviteRequest, JoinRequest, QuickRequest,
    RenameRequest, ServiceCreateRequest, WithSettings, checked_player,
};
pub use saved::{Parts, Saved, Unreadable};
pub use summary::{ListReply, RowFacts, ServiceMatchReply, Summary};
pub use table::Status;
pub use view::ViewContext;

/// Milliseconds since 1970, or a length of time in them.
pub type Millis = i64;
/// A player's place, from 0.
pub type Seat = usize;

/// What a change needs from the world outside.
#[derive(Clone, Copy)]
pub struct Moment {
    /// In match time, which is the time that clocks run on. It stands still during an outage.
    pub time: Millis,
    /// The real time, for timestamps.
    pub wall_time: Millis,
    /// Fresh random bits.
    pub chance: u64,
}
