//! Principal variation search with iterative deepening.

use std::ops::Range;

use super::Analysis;
use super::eval::Evaluation;
use super::ordering::Ordering;
use super::table::{self, Bound, Entry, Table};
use crate::Budget;
use crate::draughts::draws::{Counts, Draws};
use crate::draughts::rules::Rules;
use crate::draughts::{Allowance, Game, Move, Position, RawMove};

pub(super) const MAX_DEPTH: i32 = 64;
/// A forced move needs only a score to report.
const FORCED_MOVE_DEPTH: i32 = 8;
const MAX_PLY: i32 = 120;
const WIN: i32 = 30_000;
/// Scores beyond this are forced wins.
const PROVEN: i32 = WIN - 2 * MAX_PLY;
/// Beyond any score, even with a move's noise added.
const INFINITY: i32 = 2 * WIN;

// The pruning settings are a matter of judgement, scaled to a man of 100, and are measured only as a whole: after
// changing one, play `benches/checkers_match.rs` again.

/// Half the width of the first aspiration window. It doubles whenever the score falls outside.
const ASPIRATION_MARGIN: i32 = 12;
/// Shallower passes swing too much for a window to hold them.
const ASPIRATION_MIN_DEPTH: i32 = 4;
/// Reverse futility pruning: near the leaves, a calm position this far ahead is not searched.
const REVERSE_FUTILITY_MARGIN: Margin = Margin {
    base: 30,
    per_ply: 12,
};
const REVERSE_FUTILITY_MAX_DEPTH: i32 = 4;
/// ProbCut: a shallow search that is this far ahead is trusted in place of the deep one.
const PROBCUT_MARGIN: Margin = Margin {
    base: 25,
    per_ply: 2,
};
const PROBCUT_MIN_DEPTH: i32 = 3;
const PROBCUT_DEPTH_PERCENT: i32 = 40;
/// Late move reductions: plies = ln(depth) * ln(moves tried) * this / 100, rounded up from five eighths.
const REDUCTION_PERCENT: i32 = 45;
/// A position can first recur after each side has moved away and back.
const SHORTEST_CYCLE: usize = 4;
/// Above every rank that `Ordering` gives.
const HASH_MOVE_RANK: i32 = i16::MAX as i32;
/// Trying this many jumps counts as visiting a position, so that a budget bounds time among kings too.
const JUMPS_PER_NODE: u64 = 32;

/// In hundredths of a man. It grows with the plies left, as more can happen in them.
struct Margin {
    base: i32,
    per_ply: i32,
}

impl Margin {
    fn at(&self, depth: i32) -> i32 {
        self.base + self.per_ply * depth
    }
}

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub played: Move,
    /// Added to the move's score when it is compared with the others.
    pub noise: i32,
}

/// A position in the tree, and how it was reached.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    previous: RawMove,
    ply: i32,
    counts: Counts,
}

pub(super) struct Search<'a> {
    rules: &'static Rules,
    draws: &'static Draws,
    root: Node,
    /// The moves of every position on the way to the current one.
    moves: Vec<RawMove>,
    /// For each of those positions, the order to try its moves in: a rank above an index, largest first.
    queue: Vec<i32>,
    /// The keys of the positions before the current node, those of the game included.
    path: Vec<u64>,
    table: Table,
    ordering: Box<Ordering>,
    evaluation: Evaluation,
    budget: Budget<'a>,
}

impl<'a> Search<'a> {
    pub fn new(game: &Game, budget: Budget<'a>) -> Self {
        let history = game.recurrable();
        let mut path = Vec::with_capacity(history.len() + MAX_PLY as usize);
        path.extend(history.iter().map(table::key));
        let (variant, draws) = (game.variant(), game.variant().draws());
        let root = Node {
            position: game.position(),
            previous: RawMove::step(0, 0),
            ply: 0,
            // Players who pass over a draw still want good moves.
            counts: game.counts.without_claims(draws),
        };
        Self {
            rules: variant.rules(),
            draws,
            root,
            moves: Vec::new(),
            queue: Vec::new(),
            path,
            table: Table::new(),
            ordering: Ordering::new(),
            evaluation: Evaluation::new(variant),
            budget,
        }
    }

    #[inline(always)]
    fn child(&self, node: &Node, played: RawMove) -> Node {
        let position = node.position.after_raw(played, self.rules);
        Node {
            position,
            previous: played,
            ply: node.ply + 1,
            counts: node
                .counts
                .after(self.draws, &node.position, played, &position),
        }
    }

    /// Puts the legal moves on top of `self.moves`, and says where they are.
    #[inline(always)]
    fn generate(&mut self, position: &Position) -> Range<usize> {
        let first = self.moves.len();
        let jumps = position.add_raw_moves(&mut self.moves);
        if jumps >= JUMPS_PER_NODE {
            self.budget.spend(jumps / JUMPS_PER_NODE);
        }
        first..self.moves.len()
    }

    /// Searches ever deeper until the budget or `max_depth` is reached. `moves` is not empty.
    pub fn run(mut self, mut moves: Vec<RootMove>, max_depth: i32) -> Analysis {
        let max_depth = if moves.len() == 1 {
            max_depth.min(FORCED_MOVE_DEPTH)
        } else {
            max_depth
        };
        let (mut score, mut depth) = (0, 0);
        while depth < max_depth && depth <= 2 * (WIN - i32::abs(score)) {
            self.table.grow_for(self.budget.spent());
            score = self.aspiration_search(&mut moves, depth + 1, score);
            if self.budget.is_exhausted() {
                break;
            }
            depth += 1;
        }
        let best = moves[0].played;
        Analysis {
            best,
            score,
            depth: depth as u32,
            nodes: self.budget.spent(),
            line: self.line(best, depth),
        }
    }

    /// One pass, in a window around the last score that widens until it holds the new one.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: i32, mut score: i32) -> i32 {
        let mut margin = if depth < ASPIRATION_MIN_DEPTH {
            2 * INFINITY
        } else {
            ASPIRATION_MARGIN
        };
        loop {
            let guess = score + moves[0].noise;
            let (alpha, beta) = (
                (guess - margin).max(-INFINITY),
                (guess + margin).min(INFINITY),
            );
            let Some(found) = self.search_root(moves, depth, alpha, beta) else {
                return score;
            };
            score = found - moves[0].noise;
            if (alpha < found && found < beta) || self.budget.is_exhausted() {
                return score;
            }
            margin *= 2;
        }
    }

    /// Brings the best move to the front, and returns its score with its noise, if any move was finished.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let mut best = None;
        for tried in 0..moves.len() {
            let RootMove { played, noise } = moves[tried];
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
                break;
            }
            best = best.max(Some(score));
            if score > alpha {
                alpha = score;
                moves[..=tried].rotate_right(1);
            }
            if score >= beta {
                break;
            }
        }
        best
    }

    /// The score of the move to `child`. With `scout`, a null window that much shallower comes first.
    #[inline(always)]
    fn search_move(
        &mut self,
        child: &Node,
        depth: i32,
        scout: Option<i32>,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if let Some(reduction) = scout {
            let mut score = -self.search(child, depth - reduction, -alpha - 1, -alpha);
            if score > alpha && reduction > 0 {
                score = -self.search(child, depth, -alpha - 1, -alpha);
            }
            if score <= alpha || beta - alpha == 1 {
                return score;
            }
        }
        -self.search(child, depth, -beta, -alpha)
    }

    fn search(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> i32 {
        let (position, key) = (&node.position, table::key(&node.position));
        if self.is_draw(node, key) {
            return 0;
        }
        if depth <= 0 || node.ply >= MAX_PLY {
            return self.quiesce(position, node.ply, alpha, beta, true);
        }
        if !self.budget.spend(1) {
            return 0;
        }
        let entry = self.table.get(key);
        let is_scout = beta - alpha == 1;
        if let Some(entry) = entry.filter(|entry| is_scout && i32::from(entry.depth) >= depth) {
            let score = shift_proven(entry.score.into(), -node.ply);
            let useless = if score >= beta {
                Bound::Upper
            } else {
                Bound::Lower
            };
            if entry.bound != useless {
                return score;
            }
        }
        if is_scout && let Some(score) = self.prune(node, depth, beta) {
            return score;
        }

        // Pruning may have left a move in the table.
        let hash_move = entry
            .and_then(|entry| entry.best)
            .or_else(|| self.table.get(key)?.best);
        self.path.push(key);
        let (score, best) = self.search_moves(node, depth, alpha, beta, hash_move);
        self.path.pop();
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if !self.budget.is_exhausted() {
            let stored = shift_proven(score, node.ply) as i16;
            self.table.put(Entry {
                key,
                score: stored,
                depth: depth as i8,
                bound,
                best: best.or(hash_move),
            });
        }
        score
    }

    /// Cuts off a position that is far enough ahead. Passing is never assumed to be harmless, as a null
    /// move would: in checkers the obligation to move often loses.
    #[inline]
    fn prune(&mut self, node: &Node, depth: i32, beta: i32) -> Option<i32> {
        let position = &node.position;
        if beta.abs() >= PROVEN / 2 || position.can_capture() {
            return None;
        }
        let static_score = self.evaluation.score(position);

        let is_calm = || position.can_step() && !position.passed().can_capture();
        if depth <= REVERSE_FUTILITY_MAX_DEPTH
            && static_score >= beta + REVERSE_FUTILITY_MARGIN.at(depth)
            && is_calm()
        {
            return Some((static_score + beta) / 2);
        }
        if depth >= PROBCUT_MIN_DEPTH && static_score > beta {
            let raised = beta + PROBCUT_MARGIN.at(depth);
            let score = self.search(
                node,
                depth * PROBCUT_DEPTH_PERCENT / 100,
                raised - 1,
                raised,
            );
            return (score >= raised).then_some(if score < PROVEN {
                score - (raised - beta)
            } else {
                score
            });
        }
        None
    }

    /// The best score, and the index of its move if that raised `alpha`.
    #[inline]
    fn search_moves(
        &mut self,
        node: &Node,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        hash_move: Option<u16>,
    ) -> (i32, Option<u16>) {
        let moves = self.generate(&node.position);
        if moves.is_empty() {
            return (final_score(&node.position, node.ply), None);
        }
        let first = self.queue.len();
        for (index, &played) in (0..).zip(&self.moves[moves.clone()]) {
            let rank = if hash_move == Some(index) {
                HASH_MOVE_RANK
            } else {
                self.ordering.rank(&node.position, node.previous, played)
            };
            self.queue.push(rank << u16::BITS | i32::from(index));
        }

        // A forced move costs no depth.
        let next_depth = depth - i32::from(moves.len() > 1);
        let (mut best_score, mut best) = (node.ply - WIN, None);
        for tried in 0..moves.len() {
            let index = bring_largest_to_front(&mut self.queue[first + tried..]) as u16;
            let played = self.moves[moves.start + usize::from(index)];
            let child = self.child(node, played);
            let scout = if tried == 0 {
                None
            } else if played.is_capture() {
                Some(0)
            } else {
                let is_principal = beta - alpha > 1;
                Some(
                    (reduction(depth, tried) - i32::from(is_principal))
                        .clamp(0, (depth - 2).max(0)),
                )
            };
            let score = self.search_move(&child, next_depth, scout, alpha, beta);
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(index));
            }
            if score >= beta {
                if !played.is_capture() {
                    let failed = self.queue[first..first + tried].iter();
                    let failed =
                        failed.map(|&item| self.moves[moves.start + usize::from(item as u16)]);
                    self.ordering
                        .reward(&node.position, node.previous, played, failed, depth);
                }
                break;
            }
            if self.budget.is_exhausted() {
                break;
            }
        }
        self.queue.truncate(first);
        self.moves.truncate(moves.start);
        (best_score, best)
    }

    /// Plays out the captures. With `may_answer`, a side under threat is also given one move to meet it.
    fn quiesce(
        &mut self,
        position: &Position,
        ply: i32,
        alpha: i32,
        beta: i32,
        may_answer: bool,
    ) -> i32 {
        self.budget.spend(1);
        let can_capture = position.can_capture();
        let is_threatened = || may_answer && position.passed().can_capture();
        if !can_capture && position.can_step() && !is_threatened() {
            return self.evaluation.score(position);
        }
        let moves = self.generate(position);
        if moves.is_empty() {
            return final_score(position, ply);
        }
        // Where a capture is optional, the position as it stands takes the place of every step.
        let may_decline = can_capture && !self.rules.capture_is_compulsory && position.can_step();
        let mut best = if may_decline {
            self.evaluation.score(position)
        } else {
            ply - WIN
        };
        for index in moves.clone() {
            let played = self.moves[index];
            if may_decline && (best >= beta || !played.is_capture()) {
                break;
            }
            let (next, floor) = (position.after_raw(played, self.rules), alpha.max(best));
            best =
                best.max(-self.quiesce(&next, ply + 1, -beta, -floor, may_answer && can_capture));
            if best >= beta || self.budget.is_exhausted() {
                break;
            }
        }
        self.moves.truncate(moves.start);
        best
    }

    /// One repetition counts as a draw: if it is the best there is, it will be the best again.
    #[inline]
    fn is_draw(&self, node: &Node, key: u64) -> bool {
        if node.counts.claim(self.draws).is_some() {
            return node.position.has_move();
        }
        let idle = usize::from(node.counts.idle);
        let recent = self.path.iter().rev().take(idle);
        idle >= SHORTEST_CYCLE
            && self.draws.by_repetition
            && recent
                .skip(SHORTEST_CYCLE - 1)
                .step_by(2)
                .any(|&seen| seen == key)
    }

    fn line(&self, first: Move, depth: i32) -> Vec<Move> {
        let mut line = vec![first];
        let mut position = self.root.position.after(&first);
        let mut allowance = Allowance::for_game();
        while line.len() < depth as usize
            && let Some(index) = self
                .table
                .get(table::key(&position))
                .and_then(|entry| entry.best)
            && let Ok(legal) = position.legal_moves_within(&mut allowance)
            && let Some(played) = legal.get(usize::from(index))
        {
            line.push(*played);
            position = position.after(played);
        }
        line
    }
}

/// The score of a position with no legal move.
fn final_score(position: &Position, ply: i32) -> i32 {
    let (winner, _) = position.ending();
    if winner == position.turn {
        WIN - ply
    } else {
        ply - WIN
    }
}

/// Most positions are cut off after a move or two, so sorting them all would be wasted.
#[inline]
fn bring_largest_to_front(items: &mut [i32]) -> i32 {
    if let Some(largest) = (0..items.len()).max_by_key(|&place| items[place]) {
        items.swap(0, largest);
    }
    items[0]
}

/// How many plies shallower a step is first searched, after `tried` others.
#[inline]
fn reduction(depth: i32, tried: usize) -> i32 {
    /// Sixteen times the natural logarithm.
    const LOG: [i32; 24] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49,
        50,
    ];
    let log = |value: usize| LOG[value.min(LOG.len() - 1)];
    /// The product of two of those is in 256ths of a ply.
    const PLY: i32 = 16 * 16;
    (log(depth as usize) * log(tried + 1) * REDUCTION_PERCENT / 100 + PLY * 3 / 8) / PLY
}

/// The table counts a forced win from its own position, and the search from the root.
fn shift_proven(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVEN {
        score + score.signum() * plies
    } else {
        score
    }
}
