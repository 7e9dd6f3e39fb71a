//! Judges each move of a game.
//!
//! In each position, only the moves that were not played are searched. The one that was played is
//! worth what the next position is, so values flow back from the end, and a forced move changes none.

mod alternatives;
mod judgement;
#[cfg(test)]
mod tests;

use super::{Engine, Game, Move};
use crate::Budget;
use alternatives::search_other_moves;
use judgement::judge_moves;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// One move of a game, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position after it, in hundredths of a man for White, from -1,000 to 1,000.
    pub white_score: i32,
    /// What it gave up against the best move, on the same scale.
    pub loss: i32,
    /// How good it was, by the chance of winning.
    pub verdict: Verdict,
    /// The best move, and what would follow.
    pub line: Vec<Move>,
}

/// A judgement of a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move.
    pub moves: Vec<ReviewedMove>,
    /// The index of the move after which the side that ends up losing never recovered.
    pub losing_ply: Option<usize>,
    /// How many moves at the start there was no time to judge. They count as best. It is 0 unless the game is composed of
    /// positions with very many ways to capture.
    pub skipped_plies: usize,
}

/// Reviews `game` until `budget` ends, of which a unit is one position.
///
/// ```
/// use tablero::Budget;
/// use tablero::draughts::{Game, Variant, Verdict, review};
///
/// let mut game = Game::new(Variant::International.opening());
/// for text in ["32-28", "18-23", "37-32"] {
///     game.play(text)?;
/// }
/// let review = review(&game, Budget::unlimited().at_most(100_000));
/// assert_eq!(review.moves[2].verdict, Verdict::Blunder);
/// # Ok::<(), tablero::draughts::MoveError>(())
/// ```
pub fn review(game: &Game, budget: Budget<'_>) -> Review {
    Engine::new().review(game, budget)
}

impl Engine {
    /// The same as [`review`], with what this engine remembers.
    pub fn review(&mut self, game: &Game, budget: Budget<'_>) -> Review {
        judge_moves(
            game,
            search_other_moves(self.search_of_game(game), game, budget),
        )
    }
}
