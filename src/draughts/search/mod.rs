//! The opponent, for every variant.

mod analysis;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod dimensions;
mod endings;
mod eval;
mod features;
#[cfg_attr(target_feature = "simd128", path = "layers_simd128.rs")]
mod layers;
mod network;
mod ordering;
mod principal_variation;
mod root;
mod score;
mod strength;
#[cfg(test)]
mod tests;
pub mod training;
mod transposition;
mod weights;

pub use analysis::Analysis;
pub(super) use principal_variation::{MAX_DEPTH, Search};
pub(super) use root::RootMove;
pub use score::Proof;
pub(super) use score::{final_score, shift_proven};
pub use strength::Strength;

use super::Game;
use crate::{Budget, Rng};

/// A forced move needs only a score to report.
const FORCED_MOVE_DEPTH: i32 = 8;
/// In a game's first plies, a seed chooses among the moves that are within this of the best.
const OPENING_NOISE: usize = 30;
const OPENING_PLIES: usize = 4;
/// Even the lowest level has this many positions for each line that is asked for.
const MIN_NODES_PER_LINE: u64 = 2000;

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
    let (position, strength) = (game.position(), strength.in_game(game));
    let is_opening =
        game.moves().len() < OPENING_PLIES && game.positions()[0] == game.variant().opening();
    let noise = if is_opening {
        strength.noise.max(OPENING_NOISE)
    } else {
        strength.noise
    };
    // Mixing in the position stops one seed from favouring the same place in the move list all game long.
    let mut rng = Rng::new(seed ^ transposition::key(&position));
    let (mut search, mut moves) = prepare(game, strength, budget.at_most(strength.nodes))?;
    for root_move in &mut moves {
        root_move.noise = rng.below(noise + 1) as i32;
    }
    let max_depth = if moves.len() == 1 {
        strength.depth.min(FORCED_MOVE_DEPTH)
    } else {
        strength.depth
    };
    let depth = search.choose(&mut moves, max_depth);
    Some(search.analysis_of_best(&moves, depth))
}

/// The `count` best moves of `game`, best first, or all that it has. No chance is involved.
pub fn best_lines(
    game: &Game,
    strength: Strength,
    count: usize,
    budget: Budget<'_>,
) -> Vec<Analysis> {
    let nodes = strength
        .nodes
        .max(MIN_NODES_PER_LINE.saturating_mul(count as u64));
    let Some((mut search, mut moves)) = prepare(game, strength, budget.at_most(nodes)) else {
        return Vec::new();
    };
    let depth = search.rank(&mut moves, count, strength.depth);
    search.analyses(&moves, count, depth)
}

/// Whether the outcome of the best of `game`'s moves, if it is a draw, is that of the position too.
#[cfg(feature = "ops")]
pub(crate) fn is_draw_provable(game: &Game) -> bool {
    let tables = super::endgame::EndgameTables::built_in(game.variant());
    game.position().legal_moves().len() == 1
        || tables.is_some_and(|tables| tables.probe(&game.position()).is_some())
}

fn prepare<'a>(
    game: &Game,
    strength: Strength,
    budget: Budget<'a>,
) -> Option<(Search<'a>, Vec<RootMove>)> {
    let moves: Vec<RootMove> = game
        .position()
        .legal_moves()
        .into_iter()
        .map(RootMove::new)
        .collect();
    let mut search = Search::new(game.variant(), budget);
    search.set_root(game.positions(), game.counts);
    if !strength.knows_endgames {
        search.endings = search.endings.up_to(0);
    }
    (!moves.is_empty()).then_some((search, moves))
}
