//! What a seat can do, and how the log records it.

use serde_json::value::RawValue;

use super::Seat;
use crate::party::CellId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A move of checkers, as it was written.
    Move(String),
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    Roll,
    MoveTo(CellId),
    Answer(u32),
}

impl Action {
    /// What the API and the log call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Move(_) | Self::MoveTo(_) => "move",
            Self::Resign => "resign",
            Self::OfferDraw => "offer_draw",
            Self::AcceptDraw => "accept_draw",
            Self::DeclineDraw => "decline_draw",
            Self::Roll => "roll",
            Self::Answer(_) => "answer",
        }
    }

    /// Whether only a seat that the game is waiting for may do it.
    pub(super) fn is_decision(&self) -> bool {
        matches!(
            self,
            Self::Move(_) | Self::Roll | Self::MoveTo(_) | Self::Answer(_)
        )
    }
}

/// One line of a match's log.
#[derive(Debug)]
pub struct Entry {
    /// From 1.
    pub version: u32,
    /// The match's turn when it was made.
    pub turn: u32,
    pub seat: Seat,
    /// An action's name, `join` or `time`.
    pub action: String,
    /// The move, the cell or the answer. An answer is a secret until it is scored.
    pub choice: Option<String>,
    pub by_bot: bool,
    /// The party's events as they were shown, so that no later release has to work them out again.
    pub events: Box<RawValue>,
}
