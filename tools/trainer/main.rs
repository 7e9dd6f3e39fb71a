//! Fits the checkers evaluation to self-play games, starting from material alone.
//!
//! `cargo run --release --package trainer` rewrites the engine's weights. Every draw is seeded and all the
//! work is on one thread, so a run repeats exactly. The file is written after each generation.

mod fit;
mod player;
mod self_play;

use std::time::Instant;

use tablero::Rng;
use tablero::draughts::network::Network;

use fit::Model;

const DEFAULT_OUTPUT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../src/draughts/search/weights/english.bin"
);
const GENERATIONS: usize = 24;
/// The most positions that one generation learns from.
const WINDOW: usize = 24_000_000;

fn main() -> std::io::Result<()> {
    let output = std::env::args()
        .nth(1)
        .unwrap_or_else(|| DEFAULT_OUTPUT.to_owned());
    let began = Instant::now();
    let mut rng = Rng::new(1);
    let mut model = Model::random(&mut rng);
    let mut network = Network::from_values(std::iter::empty());
    let mut samples = Vec::new();

    for generation in 1..=GENERATIONS {
        // Early generations are small and shallow, because the next one soon outgrows their labels.
        let fresh = (200_000 * generation).min(2_400_000);
        let nodes = 40 + 25 * generation as u64;
        let stale = (samples.len() / 8).max((samples.len() + fresh).saturating_sub(WINDOW));
        samples.drain(..stale);
        let wanted = samples.len() + fresh;
        while samples.len() < wanted {
            samples.extend(self_play::game(&network, nodes, &mut rng));
        }
        let played = began.elapsed().as_secs();

        let loss = model.fit(&samples, 16 * fresh, &mut rng);
        let values = model.quantised();
        std::fs::write(
            &output,
            values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect::<Vec<_>>(),
        )?;
        network = Network::from_values(values.into_iter());
        let (count, fitted) = (samples.len(), began.elapsed().as_secs());
        println!(
            "generation {generation}: {count} positions at {played} s, loss {loss:.5} at {fitted} s"
        );
    }
    Ok(())
}
