//! Move generation, written once and compiled for each variant's rules.

mod captures;
mod single_jumps;
mod steps;

use super::moves::RawMove;
use super::rules::{Fixed, Goal};
use super::{Move, Position};
use captures::{Query, capturers};

/// The most jumps that are tried in one position. Finding the longest capture is a longest-path
/// problem, so a lattice of pieces that is composed for the purpose could take hours. This many take
/// about 5 ms, and are thirty times what the hardest of the published test positions needs.
const MAX_JUMPS_TRIED: u64 = 20_000;
/// What any position may try, even when a shared [`JumpBudget`] has run out.
const MIN_JUMPS_TRIED: u64 = 200;

/// A position has too many ways to capture for all of them to be compared. Only composed positions,
/// with a lattice of pieces around a king, do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the position has too many ways to capture for all of them to be compared")]
pub struct TooComplex;

/// The jumps that may still be tried, so that a whole file of positions takes bounded time.
pub(crate) struct JumpBudget(u64);

impl JumpBudget {
    /// Bounded only by the limit for each position.
    pub fn unlimited() -> Self {
        Self(u64::MAX)
    }

    /// For one game: its start, a move that is as hard as any may be, and the position after that.
    #[cfg(feature = "ops")]
    pub fn for_game() -> Self {
        Self(3 * MAX_JUMPS_TRIED)
    }

    /// For the line that a search reports, which ends early at a composed position.
    pub(super) fn for_line() -> Self {
        Self(MAX_JUMPS_TRIED / 10)
    }

    /// For the work that a review still does after its time has ended.
    pub(super) fn for_overtime() -> Self {
        Self(10 * MAX_JUMPS_TRIED)
    }

    /// Real games try about one jump for each ten bytes of their text.
    pub fn for_file(bytes: usize) -> Self {
        Self(25 * MAX_JUMPS_TRIED + bytes as u64)
    }

    /// Takes the price of other work, in jumps, and says whether there was enough.
    pub(super) fn spend(&mut self, jumps: u64) -> bool {
        self.0 = self.0.saturating_sub(jumps);
        self.0 > 0
    }
}

/// One variant's compiled move generation.
pub(super) struct Generator {
    capturers: fn(&Position) -> u64,
    can_step: fn(&Position) -> bool,
    add_steps: fn(&Position, &mut Vec<RawMove>),
    search_captures: fn(&Position, Query<'_>) -> u64,
    add_legal: fn(&Position, &mut Vec<RawMove>) -> u64,
    perft: fn(&Position, u32, &mut Vec<RawMove>) -> u64,
}

impl Generator {
    pub const fn new<R: Fixed>() -> Self {
        Self {
            capturers: |position| {
                if is_over::<R>(position) {
                    0
                } else {
                    capturers::<R>(position)
                }
            },
            can_step: |position| !is_over::<R>(position) && steps::any::<R>(position),
            add_steps: steps::add::<R>,
            search_captures: captures::search::<R>,
            add_legal: add_legal::<R>,
            perft: perft::<R>,
        }
    }
}

/// Whether the game has ended although pieces could move.
#[inline(always)]
fn is_over<R: Fixed>(position: &Position) -> bool {
    R::RULES.goal == Goal::FirstKing && position.kings != 0
}

#[inline(always)]
fn add_legal<R: Fixed>(position: &Position, moves: &mut Vec<RawMove>) -> u64 {
    if is_over::<R>(position) {
        return 0;
    }
    let from = capturers::<R>(position);
    let mut jumps_tried = 0;
    if from != 0 && single_jumps::are_all::<R>(position) {
        single_jumps::add::<R>(position, from, moves);
    } else if from != 0 {
        let query = Query {
            from,
            to: u64::MAX,
            max_jumps: MAX_JUMPS_TRIED,
            moves,
            routes: None,
        };
        jumps_tried = captures::search::<R>(position, query);
    }
    if from == 0 || !R::RULES.capture_is_compulsory {
        steps::add::<R>(position, moves);
    }
    jumps_tried
}

/// The number of legal moves, if it can be had without listing them, as it mostly can.
#[inline(always)]
fn count_unlisted<R: Fixed>(position: &Position) -> Option<u32> {
    if is_over::<R>(position) {
        Some(0)
    } else if capturers::<R>(position) == 0 {
        Some(steps::count::<R>(position))
    } else if R::RULES.capture_is_compulsory && single_jumps::are_all::<R>(position) {
        Some(single_jumps::count::<R>(position))
    } else {
        None
    }
}

/// `depth` is at least 1. All plies share `stack` for their moves.
fn perft<R: Fixed>(position: &Position, depth: u32, stack: &mut Vec<RawMove>) -> u64 {
    let first = stack.len();
    add_legal::<R>(position, stack);
    let mut leaves = 0;
    if depth == 1 {
        leaves = (stack.len() - first) as u64;
    } else {
        for index in first..stack.len() {
            let next = position.after_raw(stack[index], &R::RULES);
            let counted = if depth == 2 {
                count_unlisted::<R>(&next)
            } else {
                None
            };
            leaves += counted.map_or_else(|| perft::<R>(&next, depth - 1, stack), u64::from);
        }
    }
    stack.truncate(first);
    leaves
}

impl Position {
    /// Every legal move. In English and casual checkers there is one for each distinct path. In the
    /// others, routes with the same ends and the same captures are one move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves_within(&mut JumpBudget::unlimited())
            .expect("no public constructor or move gives a position that is too complex")
    }

    /// Whether the side to move has a capture.
    #[inline]
    pub fn can_capture(&self) -> bool {
        (self.variant.generator().capturers)(self) != 0
    }

    /// Counts the move sequences of exactly `depth` plies, the usual check of a move generator.
    /// It counts too few if they pass through a position that is [`TooComplex`].
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        (self.variant.generator().perft)(self, depth, &mut Vec::new())
    }

    /// Appends the legal moves, in the order of [`Position::legal_moves`], and returns the jumps
    /// tried. In a position that is too complex, they are the best captures found so far.
    #[inline]
    #[doc(hidden)]
    pub fn add_raw_moves(&self, moves: &mut Vec<RawMove>) -> u64 {
        (self.variant.generator().add_legal)(self, moves)
    }

    /// Appends the moves that capture nothing, even if a capture is due.
    #[inline]
    pub(super) fn add_raw_steps(&self, moves: &mut Vec<RawMove>) {
        (self.variant.generator().add_steps)(self, moves);
    }

    #[inline]
    pub(super) fn can_step(&self) -> bool {
        (self.variant.generator().can_step)(self)
    }

    #[inline]
    pub(super) fn has_move(&self) -> bool {
        self.can_step() || self.can_capture()
    }

    #[inline]
    pub(crate) fn must_capture(&self) -> bool {
        self.variant.rules().capture_is_compulsory && self.can_capture()
    }

    pub(super) fn legal_moves_within(
        &self,
        jump_budget: &mut JumpBudget,
    ) -> Result<Vec<Move>, TooComplex> {
        let mut moves = self.captures_between(u64::MAX, u64::MAX, jump_budget)?;
        moves.extend(
            self.legal_steps()
                .into_iter()
                .map(|step| Move::step(self.variant, step)),
        );
        Ok(moves)
    }

    pub(super) fn legal_steps(&self) -> Vec<RawMove> {
        // Room for the steps of most positions.
        let mut steps = Vec::with_capacity(32);
        if self.can_step() && !self.must_capture() {
            self.add_raw_steps(&mut steps);
        }
        steps
    }

    /// Of the captures that start in the set `from` and end in `to`, those that precedence puts first.
    pub(super) fn captures_between(
        &self,
        from: u64,
        to: u64,
        jump_budget: &mut JumpBudget,
    ) -> Result<Vec<Move>, TooComplex> {
        let generator = self.variant.generator();
        let from = from & (generator.capturers)(self);
        if from == 0 {
            return Ok(Vec::new());
        }
        let max_jumps = jump_budget.0.clamp(MIN_JUMPS_TRIED, MAX_JUMPS_TRIED);
        let (mut moves, mut routes) = (Vec::new(), Vec::new());
        let query = Query {
            from,
            to,
            max_jumps,
            moves: &mut moves,
            routes: Some(&mut routes),
        };
        let jumps_tried = (generator.search_captures)(self, query);
        jump_budget.spend(jumps_tried);
        if jumps_tried > max_jumps {
            return Err(TooComplex);
        }
        let variant = self.variant;
        Ok(moves
            .into_iter()
            .zip(routes)
            .map(|(raw, route)| Move {
                raw,
                variant,
                route,
            })
            .collect())
    }

    /// Every position that a caller can hold has passed this check.
    pub(crate) fn check_complexity(&self, jump_budget: &mut JumpBudget) -> Result<(), TooComplex> {
        self.captures_between(u64::MAX, u64::MAX, jump_budget)
            .map(drop)
    }
}
