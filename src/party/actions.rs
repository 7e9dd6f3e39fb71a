//! What a player can do. A refused action changes nothing.

use super::game::Stage;
use super::{CellId, Dice, Event, Game, Pending, Prompt, Seat};

/// Why an action was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ActionError {
    #[error("the game is waiting for a {action} from player {player}")]
    NotPending { action: &'static str, player: Seat },
    #[error("the game is over")]
    GameOver,
    #[error("the dice cannot reach cell {to}; the destinations are {options:?}")]
    Unreachable { to: CellId, options: Vec<CellId> },
    #[error("{value} is not an answer; it must be from {min} to {max}")]
    OutOfRange { value: u32, min: u32, max: u32 },
    #[error("{0} is already taken")]
    Taken(u32),
}

impl Game {
    /// Throws the dice, or takes `thrown` where real ones were used.
    ///
    /// # Errors
    ///
    /// No roll is pending.
    pub fn roll(&mut self, thrown: Option<Dice>) -> Result<Vec<Event>, ActionError> {
        let Stage::Roll(player) = self.stage else {
            return Err(self.not_pending());
        };
        let dice = thrown.unwrap_or_else(|| Dice::throw(&mut self.rng));
        self.stage = Stage::Move(player, dice);
        Ok(vec![Event::Rolled {
            player,
            dice: dice.faces(),
        }])
    }

    /// Moves to one of the destinations, and plays out what happens there.
    ///
    /// # Errors
    ///
    /// No move is pending, or `to` is not among its options.
    pub fn move_to(&mut self, to: CellId) -> Result<Vec<Event>, ActionError> {
        let Stage::Move(player, dice) = self.stage else {
            return Err(self.not_pending());
        };
        let options = self.options(player, dice);
        match options.iter().find(|option| option.to == to) {
            Some(destination) => Ok(self.take_turn(player, destination)),
            None => Err(ActionError::Unreachable {
                to,
                options: options.iter().map(|option| option.to).collect(),
            }),
        }
    }

    /// Gives the pending player's answer to a minigame or a duel. The last answer scores it.
    ///
    /// # Errors
    ///
    /// No answer is pending, or `value` is out of range or taken.
    pub fn answer(&mut self, value: u32) -> Result<Vec<Event>, ActionError> {
        let Stage::Contest(contest) = &self.stage else {
            return Err(self.not_pending());
        };
        contest.prompt(&self.phrases).check(value)?;
        Ok(self.take_answer(contest.clone(), value))
    }

    fn not_pending(&self) -> ActionError {
        match self.pending() {
            Pending::Roll { player } => ActionError::NotPending {
                action: "roll",
                player,
            },
            Pending::Move { player, .. } => ActionError::NotPending {
                action: "move",
                player,
            },
            Pending::Minigame { player, .. } => ActionError::NotPending {
                action: "minigame answer",
                player,
            },
            Pending::Over { .. } => ActionError::GameOver,
        }
    }
}

impl Prompt {
    pub(crate) fn check(&self, value: u32) -> Result<(), ActionError> {
        if self.allows(value) {
            Ok(())
        } else if self.taken.contains(&value) {
            Err(ActionError::Taken(value))
        } else {
            Err(ActionError::OutOfRange {
                value,
                min: self.min,
                max: self.max,
            })
        }
    }
}
