//! The Datos Party operations.

mod actions;
mod events;
mod layout;
mod new;
mod roll;
mod view;

pub(super) use actions::{auto, minigame, move_to, view};
pub(super) use layout::classic;
pub(super) use new::new;
pub(super) use roll::roll;

#[cfg(feature = "matches")]
pub(crate) use {
    actions::{AnswerValue, last_walk},
    events::Events,
    layout::{CellNumber, LayoutInput},
    new::{Rounds, RulesInput, set_up},
    view::PartyGame,
};

use super::{ApiError, Code};
use crate::party::{ActionError, Dice, Game, LoadError, Pending, Policy, Setup};

fn load(state: &str) -> Result<Game, ApiError> {
    Game::load(state).map_err(|error| match error {
        LoadError::Version(_) => ApiError::at("state", Code::UnsupportedStateVersion, error),
        _ => ApiError::at("state", Code::InvalidState, error),
    })
}

pub(crate) fn refusal(error: ActionError) -> ApiError {
    match error {
        ActionError::NotPending { .. } => ApiError::at("state", Code::WrongAction, error),
        ActionError::GameOver => ApiError::at("state", Code::GameOver, error),
        ActionError::Unreachable { .. } => ApiError::at("to", Code::InvalidDestination, error),
        ActionError::OutOfRange { .. } => ApiError::at("value", Code::InvalidAnswer, error),
        ActionError::Taken(_) => ApiError::at("value", Code::AlreadyTaken, error),
    }
}

/// Real states for the examples in the OpenAPI document.
struct Examples {
    before_roll: String,
    after_rolling_three: String,
    before_answer: String,
}

impl Examples {
    fn new() -> Self {
        let fresh = Game::new(Setup::new(["Ana", "Bo"], 1)).expect("the default setup is sound");
        let (mut rolled, mut waiting) = (fresh.clone(), fresh.clone());
        rolled
            .roll(Dice::try_from([1, 2]).ok())
            .expect("a game starts with a roll");
        while let Pending::Roll { player } | Pending::Move { player, .. } = waiting.pending() {
            waiting.play_bots(&[player], Policy::Smart);
        }
        Self {
            before_roll: fresh.save(),
            after_rolling_three: rolled.save(),
            before_answer: waiting.save(),
        }
    }
}
