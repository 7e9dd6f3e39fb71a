//! Iterative deepening at the root, for one best move or for several.

use super::principal_variation::{MAX_PLY, Search, reduction};
use super::score::{PROVEN, Proof, WIN, exact_score, final_score};
use super::{Analysis, transposition};
use crate::draughts::{JumpBudget, Move, Position, RawMove};

/// Beyond any score, even with a move's noise added.
const INFINITY: i32 = 2 * WIN;
/// Half the width of the first aspiration window. It doubles whenever the score falls outside.
const ASPIRATION_MARGIN: i32 = 12;
/// Shallower passes swing too much for a window to hold them.
const ASPIRATION_MIN_DEPTH: i32 = 4;
/// A drawn ending has no last move, so its line stops here.
const DRAWN_LINE_PLIES: usize = 8;

#[derive(Clone)]
pub(in crate::draughts) struct RootMove {
    pub played: Move,
    /// Added to the move's score when it is compared with the others.
    pub noise: i32,
    /// Without the noise. It is known only for the moves that were put first.
    pub score: i32,
    /// The replies that the search expects.
    replies: Vec<RawMove>,
}

impl RootMove {
    pub fn new(played: Move) -> Self {
        Self {
            played,
            noise: 0,
            score: 0,
            replies: Vec::new(),
        }
    }
}

impl Search<'_> {
    /// Puts the `count` best of `moves` first, in order, and returns the depth that was finished.
    pub fn rank(&mut self, moves: &mut [RootMove], count: usize, max_depth: i32) -> i32 {
        if self.is_root_exact() {
            for root_move in moves.iter_mut() {
                root_move.score = -self
                    .exact(&self.root.position.after(&root_move.played), 1)
                    .unwrap_or(0);
            }
            moves.sort_by_key(|root_move| (-root_move.score, -root_move.noise));
            return 1;
        }
        let count = count.min(moves.len());
        let mut depth = 0;
        // A forced result is searched to twice its length, in case there is a quicker one.
        let is_settled = |moves: &[RootMove], depth| {
            moves
                .iter()
                .all(|best| depth > 2 * (WIN - best.score.abs()))
        };
        while depth < max_depth && !is_settled(&moves[..count], depth) {
            self.table.grow_for(self.budget.spent());
            let finished = (count > 1 && depth > 0).then(|| moves.to_vec());
            for first in 0..count {
                self.aspiration_search(&mut moves[first..], depth + 1);
            }
            if self.budget.is_exhausted() {
                // Scores from two depths cannot be put in one order.
                if let Some(finished) = finished {
                    moves.clone_from_slice(&finished);
                }
                break;
            }
            depth += 1;
        }
        moves[..count].sort_by_key(|best| -best.score);
        depth
    }

    /// Grows the hash table for a search that is one of many, which have visited `nodes` so far.
    pub fn make_room(&mut self, nodes: u64) {
        self.table.grow_for(nodes);
    }

    pub fn is_root_exact(&self) -> bool {
        self.endgames
            .is_some_and(|tables| tables.probe(&self.root.position).is_some())
    }

    /// The score of a position that has ended or is in the tables.
    fn exact(&self, position: &Position, ply: i32) -> Option<i32> {
        if !position.has_move() {
            return Some(final_score(position, ply));
        }
        Some(exact_score(self.endgames?.probe(position)?, ply))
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

    /// What is known of a choice among `moves`, which [`Self::rank`] has put in order at `depth`.
    pub fn analysis_of_best(&self, moves: &[RootMove], depth: i32) -> Analysis {
        let mut analysis = self.analysis(&moves[0], depth);
        // One move that draws says nothing of the others.
        if !self.is_root_exact() && moves.len() > 1 {
            analysis.outcome = Proof::of(analysis.score, false);
        }
        analysis
    }

    /// What is known of a move that [`Self::rank`] put among the first, at `depth`.
    pub fn analysis(&self, ranked: &RootMove, depth: i32) -> Analysis {
        let is_exact = self
            .exact(&self.root.position.after(&ranked.played), 1)
            .is_some();
        let score = if is_exact && Proof::of(ranked.score, true) == Some(Proof::Draw) {
            0
        } else {
            ranked.score
        };
        let outcome = Proof::of(score, is_exact);
        let plies = WIN - score.abs();
        // A search may know that a win is forced long before it knows the quickest.
        let is_length_known = outcome != Some(Proof::Draw) && (is_exact || plies <= depth);
        Analysis {
            best: ranked.played,
            score,
            outcome,
            plies: is_length_known.then_some(plies as u32),
            depth: depth as u32,
            nodes: self.budget.spent(),
            line: self.line(ranked, depth),
        }
    }

    /// The principal variation, and on from its end by the endgame tables or the hash table.
    fn line(&self, ranked: &RootMove, depth: i32) -> Vec<Move> {
        let mut line = vec![ranked.played];
        let mut position = self.root.position.after(&ranked.played);
        let (mut replies, mut jump_budget) = (ranked.replies.iter(), JumpBudget::for_game());
        while line.len() < 2 * MAX_PLY as usize
            && let Ok(legal) = position.legal_moves_within(&mut jump_budget)
        {
            let next = match (self.exact(&position, 0), replies.next()) {
                (Some(0), _) if line.len() >= DRAWN_LINE_PLIES => None,
                (Some(_), _) => legal
                    .iter()
                    .min_by_key(|played| self.exact(&position.after(played), 1)),
                (None, Some(&reply)) => legal.iter().find(|played| played.raw == reply),
                (None, None) if line.len() < depth as usize => {
                    let index = self
                        .table
                        .get(transposition::key(&position))
                        .and_then(|entry| entry.best);
                    index.and_then(|index| legal.get(usize::from(index)))
                }
                (None, None) => None,
            };
            let Some(played) = next else {
                break;
            };
            line.push(*played);
            position = position.after(played);
        }
        line
    }
}
