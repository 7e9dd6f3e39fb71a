//! Judges each move of a game.
//!
//! In each position, only the moves that were not played are searched. The one that was played is
//! worth what the next position is, so values flow back from the end, and a forced move changes none.

mod alternatives;
mod judgement;
#[cfg(feature = "ops")]
mod notes;
#[cfg(test)]
mod tests;

use super::pdn::Outcome;
use super::{Engine, Game, Move};
use crate::Budget;
use alternatives::Alternatives;
use judgement::judge_moves;

/// Every position of a real game gets this much, however little time there is. Each later pass gets four times more.
const FIRST_PASS_NODES: u64 = 64;
const GROWTH: u64 = 4;
const MAX_NODES_PER_PLY: u64 = 20_000_000;
/// After each pass, a few positions are searched with this many times its work.
const CLOSER_LOOK: u64 = 16;
const MAX_CLOSER_LOOKS: usize = 4;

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
    /// The index of the move after which the side that ends up losing never recovered. It is `None` unless the last
    /// position is clearly lost.
    pub losing_ply: Option<usize>,
    /// How many moves at the start there was no time to judge. They count as best. It is 0 unless the game is composed of
    /// positions with very many ways to capture.
    pub skipped_plies: usize,
}

impl Review {
    /// How many of the moves that `side` made in `game` have `verdict`.
    #[cfg(feature = "ops")]
    pub(crate) fn count(&self, game: &Game, side: super::Side, verdict: Verdict) -> usize {
        let plies = self.moves.iter().zip(game.positions());
        plies
            .filter(|(judged, position)| judged.verdict == verdict && position.turn() == side)
            .count()
    }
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
        self.review_with_result(game, Outcome::Unknown, budget)
    }

    /// The same for a game whose result is known. Only its loser can have a losing move.
    pub(crate) fn review_with_result(
        &mut self,
        game: &Game,
        result: Outcome,
        budget: Budget<'_>,
    ) -> Review {
        let mut alternatives = Alternatives::new(self.search_of_game(game), game, budget);
        let mut nodes = FIRST_PASS_NODES;
        let mut is_unsettled = alternatives.search_all_in_any_case(nodes);
        // The search has no clock, so it goes over the game in passes.
        while is_unsettled && nodes * GROWTH <= MAX_NODES_PER_PLY && !alternatives.is_late() {
            nodes *= GROWTH;
            is_unsettled = alternatives.search_all(nodes);
            look_closer(&mut alternatives, game, result, nodes * CLOSER_LOOK);
        }
        judge_moves(game, &alternatives, result)
    }
}

/// The move that was played is judged with hindsight, and its alternatives are not. So they often look better than they
/// are, and the game seems to be lost later than it was. This searches deeper where the game seems to have been decided.
fn look_closer(alternatives: &mut Alternatives<'_>, game: &Game, result: Outcome, nodes: u64) {
    let mut searched = None;
    for _ in 0..MAX_CLOSER_LOOKS {
        let ply = judge_moves(game, alternatives, result)
            .losing_ply
            .unwrap_or(game.moves().len());
        if alternatives.is_late() || searched.replace(ply) == Some(ply) {
            return;
        }
        alternatives.search_one(ply, nodes);
    }
}
