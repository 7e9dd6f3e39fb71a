//! Iterative deepening at the root, for one best move or for several.

use std::ops::{ControlFlow, RangeInclusive};

use super::principal_variation::{Search, reduction};
use super::score::{PROVEN, Proof, WIN, plies_of};
use crate::draughts::endgame::TableMove;
use crate::draughts::{Move, RawMove};

/// Beyond any score, even with a move's noise added.
const INFINITY: i32 = 2 * WIN;
/// Half the width of the first aspiration window. It doubles whenever the score falls outside.
const ASPIRATION_MARGIN: i32 = 12;
/// Shallower passes swing too much for a window to hold them.
const ASPIRATION_MIN_DEPTH: i32 = 4;

/// Is given the moves in their order after each depth that is finished, and may end the search.
pub(in crate::draughts) type OnDepth<'a> =
    &'a mut dyn FnMut(&Search<'_>, &[RootMove], i32) -> ControlFlow<()>;

/// An [`OnDepth`] that only lets the search go on.
pub(in crate::draughts) fn go_on(_: &Search<'_>, _: &[RootMove], _: i32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

#[derive(Clone)]
pub(in crate::draughts) struct RootMove {
    pub played: Move,
    /// Added to the move's score when it is compared with the others.
    pub noise: i32,
    /// Without the noise. It is known only for the moves that were put first.
    pub score: i32,
    /// What the tables say of it, if they have the root.
    pub(super) in_tables: Option<TableMove>,
    /// The replies that the search expects.
    pub(super) replies: Vec<RawMove>,
}

impl RootMove {
    pub fn new(played: Move) -> Self {
        Self {
            played,
            noise: 0,
            score: 0,
            in_tables: None,
            replies: Vec::new(),
        }
    }

    pub(super) fn proof(&self) -> Option<Proof> {
        self.in_tables.map(|table_move| table_move.exact.proof)
    }
}

impl Search<'_> {
    /// Puts the `count` best of `moves` first, in order, and returns the depth that was finished.
    pub fn rank(
        &mut self,
        moves: &mut [RootMove],
        count: usize,
        max_depth: i32,
        on_depth: OnDepth<'_>,
    ) -> i32 {
        if self.rank_by_tables(moves, count) {
            return 1;
        }
        self.deepen(moves, count, 1..=max_depth, on_depth)
    }

    /// Like [`Self::rank`] for one move, but it also chooses well among moves that look alike to the tables.
    pub(super) fn choose(
        &mut self,
        moves: &mut Vec<RootMove>,
        max_depth: i32,
        on_depth: OnDepth<'_>,
    ) -> i32 {
        if !self.rank_by_tables(moves, 1) {
            return self.deepen(moves, 1, 1..=max_depth, on_depth);
        }
        let first = moves[0].clone();
        let Some(TableMove { exact, worth, .. }) = first.in_tables else {
            return 1;
        };
        if exact.plies.is_some() || (exact.proof != Proof::Draw && first.score == 0) {
            return 1;
        }
        // To the tables every draw is alike, even one that gives a piece away. And the quickest conversion of a large
        // table may be a needless sacrifice. So a search that does without those tables looks at the moves.
        moves.retain(|root_move| root_move.proof() == first.proof());
        let endings = self.endings;
        self.endings = match exact.proof {
            Proof::Draw => endings.up_to(0),
            Proof::Win | Proof::Loss => endings.with_plies(),
        };
        moves.iter_mut().for_each(|root_move| root_move.score = 0);
        let settle = |found: &mut RootMove| {
            let sees_the_end = plies_of(found.score).is_some() && exact.proof != Proof::Draw;
            if !sees_the_end {
                // Only the tables' best moves are sure to make progress.
                if found.in_tables.is_none_or(|it| it.worth < worth) {
                    found.clone_from(&first);
                }
                found.score = first.score;
            }
        };
        let depth = self.deepen(moves, 1, 1..=max_depth, &mut |search, moves, depth| {
            let mut best = [moves[0].clone()];
            settle(&mut best[0]);
            on_depth(search, &best, depth)
        });
        self.endings = endings;
        settle(&mut moves[0]);
        depth
    }

    /// Searches each of `depths` in turn, and returns the last that was finished.
    pub(super) fn deepen(
        &mut self,
        moves: &mut [RootMove],
        count: usize,
        depths: RangeInclusive<i32>,
        on_depth: OnDepth<'_>,
    ) -> i32 {
        let count = count.min(moves.len());
        let mut finished = 0;
        for depth in depths {
            self.memory.make_room(self.budget.spent());
            let earlier = (count > 1 && finished > 0).then(|| moves.to_vec());
            for first in 0..count {
                self.aspiration_search(&mut moves[first..], depth);
            }
            let is_unfinished = self.budget.is_exhausted();
            if is_unfinished && let Some(earlier) = earlier {
                // Scores from two depths cannot be put in one order.
                moves.clone_from_slice(&earlier);
            }
            moves[..count].sort_by_key(|best| -best.score);
            if is_unfinished {
                break;
            }
            finished = depth;
            // A forced result is searched to twice its length, in case there is a quicker one.
            let is_settled = |best: &RootMove| depth > 2 * (WIN - best.score.abs());
            if on_depth(self, moves, depth).is_break() || moves[..count].iter().all(is_settled) {
                break;
            }
        }
        finished
    }

    /// One pass, in a window around the last score that widens until it holds the new one.
    pub(super) fn aspiration_search(&mut self, moves: &mut [RootMove], depth: i32) {
        let mut margin = if depth < ASPIRATION_MIN_DEPTH {
            2 * INFINITY
        } else {
            ASPIRATION_MARGIN
        };
        let mut score = moves[0].score;
        let mut guess = score + moves[0].noise;
        loop {
            let (alpha, beta) = (
                (guess - margin).max(-INFINITY),
                (guess + margin).min(INFINITY),
            );
            let Some(found) = self.search_root(moves, depth, alpha, beta, score <= -PROVEN) else {
                break;
            };
            // A pass that failed high, or did not finish, only shows that the position is worth at least this much.
            // That proves no loss. Likewise, one that failed low proves no win.
            let is_unfinished = self.budget.is_exhausted();
            let bound = found - moves[0].noise;
            let is_sound = if found <= alpha {
                !is_unfinished && bound < PROVEN
            } else {
                bound > -PROVEN || (found < beta && !is_unfinished)
            };
            if is_sound {
                score = bound;
            }
            if is_unfinished || (alpha < found && found < beta) {
                break;
            }
            (guess, margin) = (found, 2 * margin);
        }
        moves[0].score = score;
    }

    /// Brings the best move to the front, and returns its score with its noise, if any move was finished.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        mut alpha: i32,
        beta: i32,
        is_lost: bool,
    ) -> Option<i32> {
        let mut best = None;
        for tried in 0..moves.len() {
            let RootMove { played, noise, .. } = moves[tried];
            let child = self.child(&self.root, played.raw);
            let reduction = if played.is_capture() {
                0
            } else {
                (reduction(depth, tried) - 1).max(0)
            };
            let scout = (tried > 0).then_some(reduction);
            let score =
                noise + self.search_move(&child, depth - 1, scout, alpha - noise, beta - noise);
            if self.budget.is_exhausted() {
                if !is_lost && best.is_some_and(|best| best <= -PROVEN) {
                    // The moves that were finished all lose, and this one may not.
                    moves[..=tried].rotate_right(1);
                    return None;
                }
                break;
            }
            best = best.max(Some(score));
            if score > alpha {
                alpha = score;
                if !self.lines[1].is_empty() {
                    moves[tried].replies.clone_from(&self.lines[1]);
                }
                moves[..=tried].rotate_right(1);
            }
            if score >= beta {
                break;
            }
        }
        best
    }
}
