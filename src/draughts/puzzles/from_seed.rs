//! New puzzles. The engine plays itself, and each move that it could have made is tried as the mistake that allows one.

use super::finder::Finder;
use super::{Puzzle, Theme};
use crate::draughts::{Engine, Game, Position, Strength, Variant};
use crate::{Budget, Rng};

/// The most work for one puzzle.
pub(crate) const MAX_SEED_NODES: u64 = 30_000_000;
/// Each time that this much work has found nothing, a puzzle may be one step further from what was asked for.
const NODES_PER_CONCESSION: u64 = 6_000_000;
/// The first look at a position, for each step of difficulty.
const SCREEN_NODES: u64 = 700;
/// It plays natural moves, and other ones with each seed.
const PLAYING_LEVEL: u8 = 7;
/// Level 7 spends about this much on a move, with its set-up.
const MOVE_COST: u64 = 3000;
/// A game is given up when one side is this far ahead, in hundredths of a man.
const MAX_LEAD: i32 = 100;
const MAX_GAME_PLIES: usize = 120;
const MIN_PIECES: u32 = 5;

/// A puzzle with a sacrifice, of `difficulty` if one is found in time, and else the nearest. The same arguments give the
/// same puzzle. It is `None` if `budget` ends first, or the variant's games have next to no puzzles.
pub(crate) fn new_puzzle(
    variant: Variant,
    difficulty: u8,
    seed: u64,
    budget: Budget<'_>,
) -> Option<Puzzle> {
    let mut maker = Maker {
        finder: Finder {
            engine: Engine::new(),
            budget: budget.at_most(MAX_SEED_NODES),
        },
        difficulty,
        // One seed must not give the same game at each difficulty.
        rng: Rng::new(seed ^ u64::from(difficulty).rotate_right(u8::BITS)),
        sketches: Vec::new(),
    };
    while !maker.finder.is_late() {
        if let Some(puzzle) = maker.search_a_game(variant) {
            return Some(puzzle);
        }
    }
    None
}

struct Maker<'a> {
    finder: Finder<'a>,
    difficulty: u8,
    rng: Rng,
    /// Those that have not been near enough to be proved.
    sketches: Vec<Puzzle>,
}

impl Maker<'_> {
    fn search_a_game(&mut self, variant: Variant) -> Option<Puzzle> {
        let (mut game, strength) = (
            Game::new(variant.opening()),
            Strength::level(PLAYING_LEVEL)?,
        );
        // Otherwise most puzzles would come from the opening, and many seeds would share them.
        let pieces = variant.opening().piece_count() as usize;
        let first_ply = pieces / 2 + self.rng.below(pieces);
        while game.moves().len() < MAX_GAME_PLIES && game.position().piece_count() >= MIN_PIECES {
            if game.moves().len() >= first_ply {
                self.sketch_mistakes(game.position());
                if let Some(puzzle) = self.prove_the_nearest() {
                    return Some(puzzle);
                }
            }
            let (seed, budget) = (self.rng.next_u64(), Budget::unlimited());
            let analysis = self
                .finder
                .engine
                .best_move(&game, strength, seed, budget)?;
            if !self.finder.budget.spend(MOVE_COST.max(analysis.nodes))
                || analysis.score.abs() > MAX_LEAD
            {
                return None;
            }
            game.play_move(&analysis.best).ok()?;
        }
        None
    }

    fn sketch_mistakes(&mut self, position: Position) {
        for mistake in position.legal_moves() {
            if let Ok(start) = position.play_move(&mistake)
                && self
                    .finder
                    .may_be_puzzle(start, SCREEN_NODES * u64::from(self.difficulty))
            {
                self.sketches.extend(self.finder.sketch(start));
            }
        }
    }

    fn prove_the_nearest(&mut self) -> Option<Puzzle> {
        let allowed = self.finder.budget.spent() / NODES_PER_CONCESSION;
        let wanted = self.difficulty;
        let is_near = |puzzle: &Puzzle| {
            let lacks_sacrifice = !puzzle.themes.contains(&Theme::Sacrifice);
            u64::from(puzzle.difficulty.abs_diff(wanted)) + u64::from(lacks_sacrifice) <= allowed
        };
        while let Some(index) = self.sketches.iter().position(is_near) {
            let sketch = self.sketches.swap_remove(index);
            if let Some(puzzle) = self.finder.prove(sketch.start).filter(is_near) {
                return Some(puzzle);
            }
        }
        None
    }
}
