//! Fits a variant's evaluation to self-play games.
//!
//! ```text
//! cargo run --release --package trainer -- international --generations 20 --from international --work DIR
//! ```
//!
//! Each generation plays games on all cores, and then fits the network on one. Every draw is seeded, so a run repeats
//! exactly on any number of cores.

mod checkpoint;
mod fit;
mod labels;
mod self_play;
mod starts;

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use rayon::prelude::*;
use tablero::Rng;
use tablero::draughts::Variant;
use tablero::draughts::endgame::EndgameTables;
use tablero::draughts::training::{Network, read_weights};
use tablero::engine::TableFolder;

use checkpoint::Checkpoint;
use fit::{Model, Sample};

const BUILT_IN_WEIGHTS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../src/draughts/search/weights"
);
/// Games are played in batches of this many, until a generation has enough positions.
const BATCH_GAMES: usize = 256;

/// Fits a variant's evaluation to self-play games
#[derive(Parser)]
struct Settings {
    variant: Variant,

    /// The folder for the games and for weights.bin, the result. A run that was stopped goes on from what is there
    #[arg(long)]
    work: PathBuf,

    /// The number of the last generation
    #[arg(long)]
    generations: usize,

    /// Start from this variant's built-in weights, and not from material alone
    #[arg(long)]
    from: Option<Variant>,

    /// A folder of endgame tables, which correct the labels
    #[arg(long)]
    tables: Option<PathBuf>,

    /// The new positions of each generation. Start with 60,000 from material alone, and raise it as the network improves
    #[arg(long, default_value_t = 2_000_000)]
    positions: usize,

    /// The positions that a search visits, at least. Start with 30 from material alone
    #[arg(long, default_value_t = 400)]
    nodes: u64,

    /// How many of the latest generations are learned from
    #[arg(long, default_value_t = 8)]
    window: usize,

    /// How many positions are drawn from those in each generation's fit
    #[arg(long, default_value_t = 16_000_000)]
    draws: usize,

    /// The learning rate at the start of each fit. Use 0.003 from material alone
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (settings, began) = (Settings::parse(), Instant::now());
    let variant = settings.variant;
    let checkpoint = Checkpoint::open(&settings.work, variant)?;
    let tables = settings
        .tables
        .as_ref()
        .map(|folder| EndgameTables::new(variant, TableFolder::new(folder).read(variant).tables));

    let mut model = Model::random(variant, &mut Rng::new(0));
    let mut network = Network::untrained(variant);
    if let Some(weights) = first_weights(&checkpoint, settings.from)? {
        model.load(&weights);
        network = Network::new(variant, &weights);
    }
    for generation in checkpoint.generations() + 1..=settings.generations {
        // A run that goes on from another's weights must not play that run's games again.
        let seed = model
            .quantised()
            .into_iter()
            .map(|weight| u64::from(weight as u16))
            .sum();
        let mut rng = Rng::new(seed);
        let fresh = play(&settings, &network, tables.as_ref(), &mut rng);
        let played = began.elapsed().as_secs();

        let oldest = (generation + 1).saturating_sub(settings.window).max(1);
        let mut samples = checkpoint.samples(oldest..generation)?;
        samples.extend(&fresh);
        let loss = model.fit(&samples, settings.draws, settings.rate, &mut rng);
        let weights = model.quantised();
        checkpoint.save(generation, &fresh, &weights)?;
        network = Network::new(variant, &weights);
        let (count, fitted) = (samples.len(), began.elapsed().as_secs());
        println!(
            "generation {generation}: {count} positions at {played} s, loss {loss:.5} at {fitted} s"
        );
    }
    Ok(())
}

fn first_weights(
    checkpoint: &Checkpoint,
    from: Option<Variant>,
) -> Result<Option<Vec<i16>>, Box<dyn Error>> {
    match (checkpoint.weights()?, from) {
        (None, Some(from)) => {
            let file = fs::read(format!("{BUILT_IN_WEIGHTS}/{from}.bin"))?;
            Ok(Some(read_weights(from, &file)?))
        }
        (saved, _) => Ok(saved),
    }
}

/// The labelled positions of one generation's games.
fn play(
    settings: &Settings,
    network: &Network,
    tables: Option<&EndgameTables>,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut samples = Vec::new();
    while samples.len() < settings.positions {
        let seeds: Vec<u64> = (0..BATCH_GAMES).map(|_| rng.next_u64()).collect();
        samples.par_extend(seeds.into_par_iter().flat_map_iter(|seed| {
            let played = self_play::game(
                settings.variant,
                network,
                settings.nodes,
                &mut Rng::new(seed),
            );
            played.map_or_else(Vec::new, |played| labels::of_game(&played, tables))
        }));
    }
    samples
}
