//! The search with an evaluation of the caller's choice, for `tools/trainer` and the benchmarks.

#![allow(missing_docs)]

use std::ops::ControlFlow;

pub use super::dimensions::{
    HEAD_SCALE, HIDDEN, OUTPUT_SCALE, PRODUCT_SHIFT, PRODUCTS, SUM_SCALE, SUMS,
};
use super::endings::Endings;
use super::eval::Evaluation;
pub use super::features::{Features, PHASES};
use super::memory::Memory;
pub use super::network::Network;
use super::principal_variation::Search;
use super::root::OnDepth;
pub use super::weights::{read_weights, weights_file};
use super::{MAX_DEPTH, RootMove, go_on};
use crate::draughts::{Game, Move, Position, Side, Variant};
use crate::{Budget, Rng};

/// Searches in training are short, so their hash table stays in the processor's cache.
const HASH_ENTRIES: usize = 1 << 14;

/// Plays the moves of one game with a network alone, and keeps its hash table from each to the next.
pub struct Player<'a> {
    network: &'a Network,
    memory: Memory,
}

impl<'a> Player<'a> {
    pub fn new(network: &'a Network) -> Self {
        let memory = Memory::new(HASH_ENTRIES);
        Self { network, memory }
    }

    /// The best of `moves` and its score, from the first pass that brings the positions visited to `nodes`.
    pub fn choose(&mut self, game: &Game, moves: &[Move], nodes: u64) -> (Move, i32) {
        /// Among many kings one more pass could take very long.
        const MAX_OVERRUN: u64 = 8;
        self.search(game, moves, MAX_OVERRUN * nodes, &mut |search, _, _| {
            if search.budget.spent() < nodes {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
    }

    fn search(
        &mut self,
        game: &Game,
        moves: &[Move],
        max_nodes: u64,
        on_depth: OnDepth<'_>,
    ) -> (Move, i32) {
        let mut moves: Vec<RootMove> = moves.iter().copied().map(RootMove::new).collect();
        self.memory.age = self.memory.age.wrapping_add(1);
        self.memory.make_room(max_nodes);
        let (evaluation, budget) = (
            Evaluation::of_network_alone(self.network),
            Budget::unlimited().at_most(max_nodes),
        );
        let mut search = Search::new(
            game.variant(),
            &mut self.memory,
            evaluation,
            Endings::new(None),
            budget,
        );
        search.set_root(game.positions(), game.counts);
        search.deepen(&mut moves, 1, 1..=MAX_DEPTH, on_depth);
        (moves[0].played, moves[0].score)
    }
}

/// The move of the engine's search when it counts material alone. `rng` chooses among equal moves.
pub fn best_by_material(game: &Game, nodes: u64, rng: &mut Rng) -> Option<Move> {
    let mut moves = game.position().legal_moves();
    if moves.is_empty() {
        return None;
    }
    rng.shuffle(&mut moves);
    let network = Network::untrained(game.variant());
    Some(
        Player::new(&network)
            .search(game, &moves, nodes, &mut go_on)
            .0,
    )
}

/// A position as plain numbers, for a checkpoint.
pub fn position_to_words(position: &Position) -> [u64; 4] {
    [
        position.own,
        position.enemy,
        position.kings,
        position.turn as u64,
    ]
}

pub fn position_from_words(variant: Variant, [own, enemy, kings, turn]: [u64; 4]) -> Position {
    let turn = if turn == Side::Black as u64 {
        Side::Black
    } else {
        Side::White
    };
    Position {
        own,
        enemy,
        kings,
        ..Position::empty(variant, turn)
    }
}
