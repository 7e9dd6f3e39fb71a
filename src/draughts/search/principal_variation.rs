//! Principal variation search, below the root.

use std::ops::Range;

use super::endings::Endings;
use super::eval::Evaluation;
use super::memory::Memory;
use super::score::{PROVEN, WIN, final_score, shift_proven};
use super::transposition::{self, Bound, Entry};
use crate::Budget;
use crate::draughts::draws::{Counts, Draws};
use crate::draughts::rules::Rules;
use crate::draughts::{Position, RawMove, Variant};

pub(in crate::draughts) const MAX_DEPTH: i32 = 64;
pub(super) const MAX_PLY: i32 = 120;

// The pruning settings are a matter of judgement, scaled to a man of 100, and are measured only as a whole: after
// changing one, play `benches/checkers_match` again.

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

/// A position in the tree, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    previous: RawMove,
    pub ply: i32,
    pub counts: Counts,
}

pub(in crate::draughts) struct Search<'a> {
    rules: &'static Rules,
    pub(super) draws: &'static Draws,
    pub(super) root: Node,
    /// The moves of every position on the way to the current one.
    moves: Vec<RawMove>,
    /// For each of those positions, the order to try its moves in: a rank above an index, largest first.
    queue: Vec<i32>,
    /// The keys of the positions before the current node, those of the game included.
    pub(super) path: Vec<u64>,
    /// For each ply, the best moves found from the position there, when it is on the principal variation.
    pub lines: Vec<Vec<RawMove>>,
    pub(super) memory: &'a mut Memory,
    pub(super) endings: Endings<'a>,
    evaluation: Evaluation<'a>,
    /// No line is followed beyond this ply.
    pub(super) horizon: i32,
    pub budget: Budget<'a>,
    /// The jumps that have been tried in positions that had many.
    jumps: u64,
}

impl<'a> Search<'a> {
    /// A search from the opening, until [`Self::set_root`] says otherwise.
    pub(super) fn new(
        variant: Variant,
        memory: &'a mut Memory,
        evaluation: Evaluation<'a>,
        endings: Endings<'a>,
        budget: Budget<'a>,
    ) -> Self {
        let position = variant.opening();
        Self {
            rules: variant.rules(),
            draws: variant.draws(),
            root: Node {
                position,
                previous: RawMove::step(0, 0),
                ply: 0,
                counts: Counts::start(&position),
            },
            moves: Vec::new(),
            queue: Vec::new(),
            path: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY as usize + 1],
            memory,
            endings,
            evaluation,
            horizon: MAX_PLY,
            budget,
            jumps: 0,
        }
    }

    /// How many jumps have been tried since the last call, in positions that had many.
    pub fn take_jumps(&mut self) -> u64 {
        std::mem::take(&mut self.jumps)
    }

    /// Moves to the last of `positions`, which a game has reached with `counts`. What was learned is kept.
    pub fn set_root(&mut self, positions: &[Position], counts: Counts) {
        let last = positions.len() - 1;
        self.path = positions[last - usize::from(counts.idle)..]
            .iter()
            .map(transposition::key)
            .collect();
        self.root.position = positions[last];
        // Players who pass over a draw still want good moves.
        self.root.counts = counts.without_claims(self.draws);
    }

    /// Stops a return to one of the game's positions from counting as a repetition. They are numbered from the last
    /// capture or man's move.
    pub fn forget_position(&mut self, index: usize) {
        self.path[index] = 0;
    }

    /// Grows the hash table for a search that is one of many, which have visited `nodes` so far.
    pub fn make_room(&mut self, nodes: u64) {
        self.memory.make_room(nodes);
    }

    #[inline(always)]
    pub(super) fn child(&self, node: &Node, played: RawMove) -> Node {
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
            self.jumps += jumps;
            self.budget.spend(jumps / JUMPS_PER_NODE);
        }
        first..self.moves.len()
    }

    /// The score of the move to `child`. With `scout`, a null window that much shallower comes first.
    #[inline(always)]
    pub(super) fn search_move(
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
        self.lines[node.ply as usize].clear();
        self.with_claims(node, |search, node| {
            search.search_on(node, depth, alpha, beta)
        })
    }

    /// The score that `play_on` gives `node`, unless the engine's opponent does better by claiming a draw there.
    #[inline(always)]
    fn with_claims(&mut self, node: &Node, play_on: impl FnOnce(&mut Self, &Node) -> i32) -> i32 {
        if node.counts.claim(self.draws).is_none() || !node.position.has_move() {
            return play_on(self, node);
        }
        // A draw is only a claim. The opponent will make it if that suits them, and the engine must
        // be ready to play on if it does not.
        let played_on = Node {
            counts: node.counts.without_claims(self.draws),
            ..*node
        };
        let score = play_on(self, &played_on);
        if node.position.turn == self.root.position.turn {
            score.min(0)
        } else {
            score.max(0)
        }
    }

    #[inline]
    fn search_on(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> i32 {
        let key = transposition::key(&node.position);
        if self.is_repetition(node, key) {
            return 0;
        }
        if depth <= 0 || node.ply >= self.horizon {
            return self.quiesce(node, alpha, beta, true);
        }
        if !self.budget.spend(1) {
            return 0;
        }
        if let Some(score) = self.probe(node) {
            return score;
        }
        let entry = self.memory.table.get(key);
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
            .or_else(|| self.memory.table.get(key)?.best);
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
            self.memory.table.put(
                key,
                Entry {
                    age: self.memory.age,
                    score: stored,
                    depth: depth as i8,
                    bound,
                    best: best.or(hash_move),
                },
            );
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
            let score = self.search_on(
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
                self.memory
                    .ordering
                    .rank(&node.position, node.previous, played)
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
                if beta - alpha > 1 {
                    let (lines, deeper) = self.lines.split_at_mut(node.ply as usize + 1);
                    let line = &mut lines[node.ply as usize];
                    line.clone_from(&deeper[0]);
                    line.insert(0, played);
                }
                (alpha, best) = (score, Some(index));
            }
            if score >= beta {
                if !played.is_capture() {
                    let failed = self.queue[first..first + tried].iter();
                    let failed =
                        failed.map(|&item| self.moves[moves.start + usize::from(item as u16)]);
                    self.memory.ordering.reward(
                        &node.position,
                        node.previous,
                        played,
                        failed,
                        depth,
                    );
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
    fn quiesce(&mut self, node: &Node, alpha: i32, beta: i32, may_answer: bool) -> i32 {
        let (position, ply) = (&node.position, node.ply);
        self.budget.spend(1);
        if let Some(score) = self.probe(node) {
            return score;
        }
        if ply >= self.horizon && position.has_move() {
            return self.evaluation.score(position);
        }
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
            let (child, floor) = (self.child(node, played), alpha.max(best));
            let reply = self.with_claims(&child, |search, child| {
                search.quiesce(child, -beta, -floor, may_answer && can_capture)
            });
            best = best.max(-reply);
            if best >= beta || self.budget.is_exhausted() {
                break;
            }
        }
        self.moves.truncate(moves.start);
        best
    }

    /// One repetition counts as a draw: if it is the best there is, it will be the best again.
    #[inline]
    fn is_repetition(&self, node: &Node, key: u64) -> bool {
        let idle = usize::from(node.counts.idle);
        let recent = self.path.iter().rev().take(idle);
        idle >= SHORTEST_CYCLE
            && self.draws.by_repetition
            && recent
                .skip(SHORTEST_CYCLE - 1)
                .step_by(2)
                .any(|&seen| seen == key)
    }
}

/// Most positions are cut off after a move or two, so sorting them all would be wasted.
#[inline(always)]
fn bring_largest_to_front(items: &mut [i32]) -> i32 {
    let (mut largest, mut place) = (items[0], 0);
    for (index, &item) in items.iter().enumerate() {
        if item > largest {
            (largest, place) = (item, index);
        }
    }
    items.swap(0, place);
    largest
}

/// How many plies shallower a step is first searched, after `tried` others.
#[inline(always)]
pub(super) fn reduction(depth: i32, tried: usize) -> i32 {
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
