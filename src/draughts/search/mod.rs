//! The opponent, for every variant.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod eval;
pub mod network;
mod ordering;
mod principal_variation;
mod square_values;
mod strength;
mod table;
#[cfg(test)]
mod tests;

pub use strength::Strength;

use super::{Game, Move};
use crate::{Budget, Rng};
use principal_variation::{RootMove, Search};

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
///
/// ```
/// use tablero::Budget;
/// use tablero::draughts::{Game, Strength, Variant, best_move};
///
/// let mut game = Game::new(Variant::Frisian.opening());
/// let analysis = best_move(&game, Strength::level(4).unwrap(), 7, Budget::unlimited()).unwrap();
/// game.play_move(&analysis.best)?;
/// # Ok::<(), tablero::draughts::MoveError>(())
/// ```
pub fn best_move(
    game: &Game,
    strength: Strength,
    seed: u64,
    budget: Budget<'_>,
) -> Option<Analysis> {
    let position = game.position();
    // Mixing in the position stops one seed from favouring the same place in the move list all game long.
    let mut rng = Rng::new(seed ^ table::key(&position));
    let with_noise = |played| RootMove {
        played,
        noise: rng.below(strength.noise + 1) as i32,
    };
    let moves: Vec<RootMove> = position.legal_moves().into_iter().map(with_noise).collect();
    (!moves.is_empty())
        .then(|| Search::new(game, budget.at_most(strength.nodes)).run(moves, strength.depth))
}
