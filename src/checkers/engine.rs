//! The opponent.

use super::moves::wrapped;
use super::{Game, Move, Strength};
use crate::{Budget, draughts};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best: Move,
    /// Hundredths of a man, for the mover. A forced win is 30,000 less the plies it takes.
    pub score: i32,
    /// The depth of the last pass that finished, in plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The moves expected, starting with `best`.
    pub line: Vec<Move>,
}

/// The move to play in `game`, or `None` if there is no legal one.
///
/// `seed` chooses among moves that look nearly equal. A unit of `budget` is one position. Unless the
/// budget's stop signal ends the search, the same arguments give the same answer.
pub fn best_move(
    game: &Game,
    strength: Strength,
    seed: u64,
    budget: Budget<'_>,
) -> Option<Analysis> {
    let analysis = draughts::best_move(&game.inner, strength, seed, budget)?;
    Some(Analysis {
        best: Move(analysis.best),
        score: analysis.score,
        depth: analysis.depth,
        nodes: analysis.nodes,
        line: wrapped(&analysis.line),
    })
}
