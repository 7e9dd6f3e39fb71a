//! New puzzles. The engine plays itself, and the positions that the players could have reached are tried for a shot.

use super::finder::Finder;
use super::shots::has_shot;
use super::themes::{MAN, balance};
use super::{Puzzle, Theme};
use crate::draughts::{Engine, Game, Position, Strength, Variant};
use crate::{Budget, Rng};

/// The most work for one puzzle.
pub(crate) const MAX_SEED_NODES: u64 = 48_000_000;
/// Up to this much work, only the difficulty that was asked for will do.
const STRICT_NODES: u64 = 24_000_000;
/// After that, each time that this much has found nothing, a puzzle may be one step further from it.
const NODES_PER_CONCESSION: u64 = 4_000_000;
/// Long shots are rare, so each position of a game is followed for a few plies, until there are enough positions to try.
const MAX_STEPS_AWAY: usize = 4;
const ENOUGH_NEAR_POSITIONS: usize = 60;
/// Positions that are so alike mostly have the same shot, so only this many are sketched for each move of a game.
const SKETCHES_PER_PLY: usize = 2;
/// The engine's first look at a shot.
const SCREEN_NODES: u64 = 3000;
/// It plays natural moves, and other ones with each seed.
const PLAYING_LEVEL: u8 = 6;
/// That level spends about this much on a move, with its set-up.
const MOVE_COST: u64 = 1000;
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
                self.sketch_shots_near(game.position());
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

    /// How many steps a puzzle may now be from what was asked for.
    fn concessions(&self) -> usize {
        let overdue = self.finder.budget.spent().saturating_sub(STRICT_NODES);
        overdue.div_ceil(NODES_PER_CONCESSION) as usize
    }

    fn sketch_shots_near(&mut self, position: Position) {
        // The depth that is needed to see a shot may add a step to its difficulty.
        let most_moves = usize::from(self.difficulty) + 1;
        let fewest_moves = (most_moves - 1).saturating_sub(self.concessions()).max(2);
        let mut starts = level_positions_near(position);
        self.rng.shuffle(&mut starts);
        let mut sketches_left = SKETCHES_PER_PLY;
        for start in starts {
            if sketches_left > 0
                && has_shot(&start, fewest_moves, most_moves, &mut self.finder.budget)
            {
                sketches_left -= 1;
                if self.finder.may_be_puzzle(start, SCREEN_NODES) {
                    self.sketches.extend(self.finder.sketch(start));
                }
            }
        }
    }

    fn prove_the_nearest(&mut self) -> Option<Puzzle> {
        let allowed = self.concessions();
        let wanted = self.difficulty;
        let is_near = |puzzle: &Puzzle| {
            let lacks_sacrifice = !puzzle.themes.contains(&Theme::Sacrifice);
            usize::from(puzzle.difficulty.abs_diff(wanted)) + usize::from(lacks_sacrifice)
                <= allowed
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

/// The quiet positions with level material that a few steps lead to.
fn level_positions_near(position: Position) -> Vec<Position> {
    let mut near = vec![position];
    for _ in 0..MAX_STEPS_AWAY {
        if near.len() >= ENOUGH_NEAR_POSITIONS {
            break;
        }
        let after_each_step = |position: Position| {
            position
                .legal_steps()
                .into_iter()
                .map(move |step| position.after_unchecked(step))
        };
        near = near.into_iter().flat_map(after_each_step).collect();
        near.retain(|position| !position.can_capture());
        // Steps in another order give the same position.
        near.sort_unstable_by_key(|position| (position.own, position.enemy, position.kings));
        near.dedup();
    }
    near.retain(|position| balance(position, position.turn).abs() < MAN);
    near
}
