//! Puzzles: positions in which one line wins, found in a game or made from a seed.
//!
//! A wrong puzzle is worse than none. So each of the solver's moves must win clearly, while the next best clearly does not.

mod finder;
mod from_game;
mod from_seed;
mod shots;
#[cfg(test)]
mod tests;
mod themes;

use super::rules::Goal;
use super::{Move, Position, Variant};

pub(crate) use from_game::{GamePuzzle, MAX_GAME_NODES, puzzles_in};
pub(crate) use from_seed::{MAX_SEED_NODES, new_puzzle};
pub(crate) use themes::Theme;

pub(crate) const MAX_DIFFICULTY: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    /// The solver is to move, and has a choice.
    pub start: Position,
    /// The solver's moves and the best defence, in turn. It starts and ends with the solver's.
    pub solution: Vec<Move>,
    pub themes: Vec<Theme>,
    /// From 1 to [`MAX_DIFFICULTY`].
    pub difficulty: u8,
}

/// A puzzle ends with a gain of material, which is no gain in antidraughts.
pub(crate) fn has_puzzles(variant: Variant) -> bool {
    variant.rules().goal != Goal::NoMove
}
