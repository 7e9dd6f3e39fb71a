//! What a game must do to be hosted.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Budget;
use crate::draughts::Knowledge;
use crate::matches::{Action, Seat};
use crate::ops::wire::Play;
use crate::ops::{ApiError, Code};
use crate::party::Event;

pub(in crate::matches) trait Hosted {
    /// The seats whose decision is due, ascending.
    fn waiting_for(&self) -> Vec<Seat>;

    /// Does `action`, whose seat and turn have been checked. `None` if it changes nothing.
    /// `chance` is 64 fresh random bits.
    fn act(&mut self, seat: Seat, action: &Action, chance: u64)
    -> Result<Option<Effect>, ApiError>;

    /// What the log has as its `choice`, if `action` was done in `turn`.
    fn choice(&self, action: &Action, turn: u32) -> Option<String>;

    /// What a bot of `level` does for a seat that is waited for.
    fn bot_action(
        &self,
        seat: Seat,
        level: u8,
        chance: u64,
        knowledge: &Knowledge,
        budget: Budget<'_>,
    ) -> Action;

    /// Tells the game the name of a seat that was open.
    fn name_seat(&mut self, _seat: Seat, _name: &str) {}
}

/// What an action did.
#[derive(Default)]
pub(in crate::matches) struct Effect {
    pub choice: Option<String>,
    pub events: Vec<Event>,
    pub play: Play,
    /// Whether the decision that was due has now been made.
    pub ends_turn: bool,
    pub ending: Option<MatchResult>,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(in crate::matches) struct MatchResult {
    /// Seats. It is empty for a draw.
    pub winners: Vec<usize>,
    /// The game's own reason, or `resigned`, `agreed`, `time`, `aborted`, `move_limit` or `finished`. More may be added.
    pub reason: String,
}

impl MatchResult {
    pub fn new(winners: impl IntoIterator<Item = Seat>, reason: &str) -> Self {
        Self {
            winners: winners.into_iter().collect(),
            reason: reason.to_owned(),
        }
    }
}

pub(in crate::matches) fn not_of_this_game(actions: &str) -> ApiError {
    ApiError::at(
        "action",
        Code::InvalidValue,
        format!("this game has no such action; its actions are {actions}"),
    )
}
