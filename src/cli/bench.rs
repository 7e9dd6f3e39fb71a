//! `tablero bench`: a fixed search, whose count of nodes changes only when the search or the weights do.

use std::time::Instant;

use clap::Args;

use super::{Failure, stdio};
use crate::draughts::{Engine, Game, Strength, Variant};
use crate::{Budget, Rng};

/// Every variant is searched at its opening, and after each of these numbers of random plies.
const RANDOM_PLIES: [usize; 3] = [0, 20, 40];
const DEPTH: u32 = 10;

/// Measure the speed of the draughts engine, with a fixed search on one thread
#[derive(Args)]
#[command(after_help = "Example:\n  tablero bench | tail -n 1")]
pub(super) struct Bench;

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        let (began, mut total) = (Instant::now(), 0);
        for &variant in Variant::ALL {
            let nodes: u64 = RANDOM_PLIES
                .into_iter()
                .map(|plies| count_nodes(&random_game(variant, plies)))
                .sum();
            stdio::print_line(format_args!("{:14} {nodes:>9}", variant.id()))?;
            total += nodes;
        }
        let per_second = total as f64 / began.elapsed().as_secs_f64();
        stdio::print_line(format_args!("{total} nodes {per_second:.0} nps"))
    }
}

/// It is shorter if it ends.
fn random_game(variant: Variant, plies: usize) -> Game {
    let (mut game, mut rng) = (Game::new(variant.opening()), Rng::new(plies as u64));
    for _ in 0..plies {
        if let Some(played) = rng.pick(&game.position().legal_moves()) {
            game.play_move(&played)
                .expect("these games are not too complex");
        }
    }
    game
}

fn count_nodes(game: &Game) -> u64 {
    let lines =
        Engine::new().best_lines(game, Strength::FULL.to_depth(DEPTH), 1, Budget::unlimited());
    lines.first().map_or(0, |best| best.nodes)
}
