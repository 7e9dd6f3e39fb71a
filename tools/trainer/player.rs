//! The shallow search that plays the training games.
//!
//! It is not the engine's own, so that tuning the engine leaves the weights reproducible.

use arrayvec::ArrayVec;
use tablero::draughts::network::{Evaluator, Network, inputs};
use tablero::draughts::{Position, RawMove};

const WIN: i32 = 2000;
const MAX_DEPTH: i32 = 16;
const REMEMBERED: usize = 1 << 12;

pub struct Player<'a> {
    evaluator: Evaluator<'a>,
    /// The index of the best move found, by hash of the position. A collision only costs time.
    best_moves: Vec<u8>,
    /// How often each pair of squares has refuted a line.
    cutoffs: [[i32; 64]; 64],
    nodes: u64,
}

impl<'a> Player<'a> {
    pub fn new(network: &'a Network) -> Self {
        let best_moves = vec![u8::MAX; REMEMBERED];
        Self {
            evaluator: Evaluator::new(network),
            best_moves,
            cutoffs: [[0; 64]; 64],
            nodes: 0,
        }
    }

    /// Deepens until `nodes` are used. Returns the index of the best move, if there is any, and its score.
    pub fn choose(&mut self, position: &Position, nodes: u64) -> (Option<usize>, i32) {
        self.nodes = 0;
        let mut best = (None, 0);
        for depth in 1..=MAX_DEPTH {
            best = self.search(position, depth, -2 * WIN, 2 * WIN);
            if self.nodes >= nodes {
                break;
            }
        }
        best
    }

    fn search(
        &mut self,
        position: &Position,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (Option<usize>, i32) {
        self.nodes += 1;
        if depth <= 0 && !position.can_capture() {
            return (None, self.evaluator.score(position));
        }
        let mut moves = Vec::with_capacity(16);
        position.add_raw_moves(&mut moves);
        let hash = inputs(position).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        let memory = (hash >> (128 - REMEMBERED.ilog2())) as usize;
        let rank = |index: u8| {
            let is_remembered = index == self.best_moves[memory];
            (
                if is_remembered {
                    i32::MIN
                } else {
                    -*self.cutoff_count(moves[usize::from(index)])
                },
                index,
            )
        };
        let mut order: ArrayVec<(i32, u8), 128> = (0..moves.len() as u8).map(rank).collect();
        order.sort_unstable();

        let mut best = (None, -WIN - depth);
        let next_depth = depth - i32::from(moves.len() > 1);
        for (tried, &(_, index)) in order.iter().enumerate() {
            let played = moves[usize::from(index)];
            let next = position.after_unchecked(played);
            let reduction = i32::from(tried >= 2 && depth >= 3 && !played.is_capture());
            if tried > 0 {
                let bound = -self
                    .search(&next, next_depth - reduction, -alpha - 1, -alpha)
                    .1;
                if bound <= alpha {
                    best.1 = best.1.max(bound);
                    continue;
                }
            }
            let score = -self.search(&next, next_depth, -beta, -alpha).1;
            if score > best.1 || tried == 0 {
                best = (Some(usize::from(index)), score);
            }
            if score > alpha {
                alpha = score;
                self.best_moves[memory] = index;
            }
            if score >= beta {
                *self.cutoff_count(played) += depth.max(0);
                break;
            }
        }
        best
    }

    fn cutoff_count(&mut self, played: RawMove) -> &mut i32 {
        let (from, to) = played.slots();
        &mut self.cutoffs[from][to]
    }
}
