//! The search with an evaluation of the caller's choice, for `tools/trainer` and the benchmarks.

#![allow(missing_docs)]

pub use super::dimensions::{
    HEAD_SCALE, HIDDEN, OUTPUT_SCALE, PRODUCT_SHIFT, PRODUCTS, SUM_SCALE, SUMS,
};
use super::eval::Evaluation;
pub use super::features::{Features, PHASES};
pub use super::network::Network;
pub use super::weights::{read_weights, weights_file};
use super::{MAX_DEPTH, RootMove, Search, Strength, prepare};
use crate::draughts::{Game, Move, Variant};
use crate::{Budget, Rng};

/// Plays the moves of one game, and keeps its hash table from each to the next.
pub struct Player<'a> {
    search: Search<'a>,
}

impl<'a> Player<'a> {
    pub fn new(variant: Variant, network: &'a Network) -> Self {
        let mut search = Search::new(variant, Budget::unlimited());
        search.evaluation = Evaluation::of_network_alone(network);
        Self { search }
    }

    /// The best of `moves` and its score, from the first pass that brings the positions visited to `nodes`.
    pub fn choose(&mut self, game: &Game, moves: &[Move], nodes: u64) -> (Move, i32) {
        /// Among many kings one more pass could take very long.
        const MAX_OVERRUN: u64 = 8;
        let search = &mut self.search;
        let mut moves: Vec<RootMove> = moves.iter().copied().map(RootMove::new).collect();
        search.set_root(game.positions(), game.counts);
        search.make_room(MAX_OVERRUN * nodes);
        search.budget = Budget::unlimited().at_most(MAX_OVERRUN * nodes);
        for depth in 1..=MAX_DEPTH {
            search.aspiration_search(&mut moves, depth);
            if search.budget.spent() >= nodes {
                break;
            }
        }
        (moves[0].played, moves[0].score)
    }
}

/// The move of the engine's search when it counts material alone. `rng` chooses among equal moves.
pub fn best_by_material(game: &Game, nodes: u64, rng: &mut Rng) -> Option<Move> {
    let network = Network::untrained(game.variant());
    let (mut search, mut moves) =
        prepare(game, Strength::FULL, Budget::unlimited().at_most(nodes))?;
    search.evaluation = Evaluation::of_network_alone(&network);
    rng.shuffle(&mut moves);
    search.rank(&mut moves, 1, MAX_DEPTH);
    Some(moves[0].played)
}
