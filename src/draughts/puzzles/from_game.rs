//! The puzzles that arose in a game.

use super::Puzzle;
use super::finder::Finder;
use crate::Budget;
use crate::draughts::{Engine, Game};

/// The most work for one game, unless it is given a time. A real game needs a tenth of it.
pub(crate) const MAX_GAME_NODES: u64 = 40_000_000;
/// The first look at a position.
const SCREEN_NODES: u64 = 20_000;

pub(crate) struct GamePuzzle {
    pub puzzle: Puzzle,
    /// The number of moves that were played before it.
    pub ply: usize,
    /// Whether the player made its first move.
    pub was_found: bool,
}

pub(crate) struct GamePuzzles {
    pub puzzles: Vec<GamePuzzle>,
    /// How many positions at the end there was no time to look at.
    pub skipped_plies: usize,
}

pub(crate) fn puzzles_in(game: &Game, engine: Engine, budget: Budget<'_>) -> GamePuzzles {
    let (positions, moves) = (game.positions(), game.moves());
    let mut finder = Finder { engine, budget };
    let (mut puzzles, mut ply) = (Vec::<GamePuzzle>::new(), 0);
    while let Some(&start) = positions.get(ply) {
        let is_likely = finder.may_be_puzzle(start, SCREEN_NODES) && finder.sketch(start).is_some();
        let proved = is_likely.then(|| finder.prove(start)).flatten();
        if proved.is_none() && finder.is_late() {
            break;
        }
        let Some(puzzle) = proved else {
            ply += 1;
            continue;
        };
        let followed = puzzle
            .solution
            .iter()
            .zip(&moves[ply..])
            .take_while(|(best, played)| best.raw == played.raw)
            .count();
        // A shot that both players overlook may stay on the board for several moves.
        let is_repeated =
            |earlier: &GamePuzzle| earlier.puzzle.solution[..3] == puzzle.solution[..3];
        if !puzzles.iter().any(is_repeated) {
            puzzles.push(GamePuzzle {
                puzzle,
                ply,
                was_found: followed > 0,
            });
        }
        // The rest of a solution is not another puzzle.
        ply += followed + 1;
    }
    GamePuzzles {
        puzzles,
        skipped_plies: positions.len().saturating_sub(ply),
    }
}
