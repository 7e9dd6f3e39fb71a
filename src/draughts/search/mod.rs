//! The opponent, for every variant.

mod analysis;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod dimensions;
mod endings;
mod engine;
mod eval;
mod features;
mod knowledge;
#[cfg_attr(target_feature = "simd128", path = "layers_simd128.rs")]
mod layers;
mod memory;
mod network;
mod ordering;
mod principal_variation;
mod root;
mod score;
mod strength;
#[cfg(test)]
mod tests;
mod threads;
pub mod training;
mod transposition;
mod weights;

pub use analysis::Analysis;
pub use engine::{Engine, Findings, Request};
pub use knowledge::{Knowledge, TableSource};
pub(super) use principal_variation::{MAX_DEPTH, Search};
pub(super) use root::{RootMove, go_on};
pub use score::Proof;
pub(super) use score::{final_score, shift_proven};
pub use strength::Strength;
pub use threads::{OneThread, Task, Threads};

use super::Game;
use crate::Budget;

/// The move to play in `game`, or `None` if there is no legal one.
///
/// `seed` chooses among moves that look nearly equal. A unit of `budget` is one position. Unless the
/// budget's stop signal ends the search, the same arguments give the same answer. An [`Engine`] is
/// stronger over a whole game, as it remembers its earlier searches.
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
    Engine::new().best_move(game, strength, seed, budget)
}

/// The `count` best moves of `game`, best first, or all that it has. No chance is involved.
pub fn best_lines(
    game: &Game,
    strength: Strength,
    count: usize,
    budget: Budget<'_>,
) -> Vec<Analysis> {
    Engine::new().best_lines(game, strength, count, budget)
}
