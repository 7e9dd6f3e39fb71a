//! Fits a variant's evaluation to self-play games.
//!
//! ```text
//! cargo run --release --package trainer -- VARIANT GENERATIONS [FROM]
//! ```
//!
//! It starts from material alone, or from the weights of the variant `FROM`, which may be its own.
//! The engine's file is rewritten after each generation. Every draw is seeded and all the work is on one
//! thread, so a run repeats exactly.

mod fit;
mod self_play;
mod starts;

use std::error::Error;
use std::fs;
use std::time::Instant;

use tablero::Rng;
use tablero::draughts::Variant;
use tablero::draughts::training::{Network, read_weights, weights_file};

use fit::Model;

const FOLDER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../src/draughts/search/weights"
);
/// How often a position is learned from, on average.
const DRAWS_PER_POSITION: usize = 10;
/// Trained weights begin with generations of the size that this one has.
const HEAD_START: usize = 5;
const FIRST_RATE: f32 = 0.003;
const LAST_RATE: f32 = 0.001;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (variant, generations, from) = match &arguments[..] {
        [variant, generations] => (variant, generations, None),
        [variant, generations, from] => (variant, generations, Some(from.parse()?)),
        _ => return Err("the arguments are VARIANT GENERATIONS [FROM]".into()),
    };
    train(variant.parse()?, generations.parse()?, from)
}

fn train(
    variant: Variant,
    generations: usize,
    from: Option<Variant>,
) -> Result<(), Box<dyn Error>> {
    let file = |variant: Variant| format!("{FOLDER}/{variant}.bin");
    let began = Instant::now();
    let mut weights = match from {
        Some(from) => read_weights(from, &fs::read(file(from))?)?,
        None => vec![0; Network::weight_count(variant)],
    };
    // Going on from a run's own weights must not play that run's games again.
    let mut rng = Rng::new(weights.iter().map(|&weight| u64::from(weight as u16)).sum());
    let mut model = Model::random(variant, &mut rng);
    if from.is_some() {
        model.load(&weights);
    }
    let mut samples = Vec::new();

    for generation in 1..=generations {
        // Early generations are small and shallow, because the next one soon outgrows their labels.
        let age = generation + from.map_or(0, |_| HEAD_START);
        let fresh = (60_000 * age).min(1_500_000);
        let nodes = (20 + 10 * age as u64).min(400);
        samples.drain(..samples.len() / 8);
        let (wanted, network) = (samples.len() + fresh, Network::new(variant, &weights));
        while samples.len() < wanted {
            samples.extend(self_play::game(variant, &network, nodes, &mut rng));
        }
        let played = began.elapsed().as_secs();

        let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * generation as f32 / generations as f32;
        let loss = model.fit(&samples, DRAWS_PER_POSITION * fresh, rate, &mut rng);
        weights = model.quantised();
        fs::write(file(variant), weights_file(variant, &weights))?;
        let (count, fitted) = (samples.len(), began.elapsed().as_secs());
        println!(
            "generation {generation}: {count} positions at {played} s, loss {loss:.5} at {fitted} s"
        );
    }
    Ok(())
}
