//! Fits the weights of RoboZZle's rating, and measures the generator.
//!
//! ```text
//! cargo bench --bench robozzle_levels -- fit PUZZLES        the weights for `src/robozzle/rating/features.rs`
//! cargo bench --bench robozzle_levels -- generate [SEEDS]   how often, and how soon, a level is as asked
//! ```

mod site_puzzles;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use tablero::Budget;
use tablero::robozzle::{Concept, MAX_DIFFICULTY, Program, generate, rating_features};

use site_puzzles::{level, number, rows};

const MIN_VOTES: u64 = 10;
/// Puzzles whose id is a multiple of this have no part in the fit.
const HELD_OUT_EVERY: u64 = 4;
const FITTING_ROUNDS: usize = 50_000;
const TARGET_TIME: Duration = Duration::from_secs(2);
const VARIETY_SEEDS: u64 = 200;

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    match arguments.first().map(String::as_str) {
        Some("fit") => fit(&arguments[1]),
        _ => measure_generator(arguments.get(1).map_or(20, |seeds| seeds.parse().unwrap())),
    }
}

struct Sample {
    features: Vec<f64>,
    mean_vote: f64,
}

fn fit(path: &str) {
    let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
    for puzzle in rows(path) {
        let votes = number(&puzzle["DifficultyVoteCount"]);
        if votes >= MIN_VOTES {
            let is_held_out = number(&puzzle["Id"]).is_multiple_of(HELD_OUT_EVERY);
            let samples = if is_held_out {
                &mut held_out
            } else {
                &mut fitted
            };
            samples.push(Sample {
                features: rating_features(&level(&puzzle)).into(),
                mean_vote: number(&puzzle["DifficultyVoteSum"]) as f64 / votes as f64,
            });
        }
    }
    let weights = least_squares(&fitted);
    println!("{weights:.3?}");
    for (name, samples) in [("fitted", fitted), ("held out", held_out)] {
        let estimates: Vec<f64> = samples
            .iter()
            .map(|sample| dot(&sample.features, &weights))
            .collect();
        let votes: Vec<f64> = samples.iter().map(|sample| sample.mean_vote).collect();
        let errors = estimates
            .iter()
            .zip(&votes)
            .map(|(estimate, vote)| (estimate - vote).abs());
        println!(
            "{} puzzles {name}: Spearman {:.3}, mean error {:.2}",
            samples.len(),
            spearman(&estimates, &votes),
            errors.sum::<f64>() / samples.len() as f64
        );
    }
}

/// By coordinate descent: each weight in turn is made the best that it can be.
fn least_squares(samples: &[Sample]) -> Vec<f64> {
    let column = |index: usize| {
        samples
            .iter()
            .map(|sample| sample.features[index])
            .collect()
    };
    let columns: Vec<Vec<f64>> = (0..samples[0].features.len()).map(column).collect();
    let mut weights = vec![0.0; columns.len()];
    let mut residuals: Vec<f64> = samples.iter().map(|sample| sample.mean_vote).collect();
    for _ in 0..FITTING_ROUNDS {
        for (weight, column) in weights.iter_mut().zip(&columns) {
            let change = dot(column, &residuals) / dot(column, column);
            *weight += change;
            for (residual, feature) in residuals.iter_mut().zip(column) {
                *residual -= change * feature;
            }
        }
    }
    weights
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn spearman(one: &[f64], other: &[f64]) -> f64 {
    // Counted from the middle, so that their mean is 0 and equal values share a rank.
    let ranks = |values: &[f64]| -> Vec<f64> {
        let rank = |value: &f64| {
            values
                .iter()
                .map(|other| f64::from(value.total_cmp(other) as i8))
                .sum()
        };
        values.iter().map(rank).collect()
    };
    let (one, other) = (ranks(one), ranks(other));
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}

fn measure_generator(seeds: u64) {
    use Concept::*;
    let requests: [&[Concept]; 7] = [
        &[],
        &[Loop],
        &[Conditions],
        &[Functions],
        &[Paint],
        &[Stack],
        &[Paint, Stack],
    ];
    for difficulty in 1..=MAX_DIFFICULTY {
        for concepts in requests {
            let (mut as_asked, mut in_time, mut times) = (0, 0, Vec::new());
            for seed in 0..seeds {
                let began = Instant::now();
                let made = generate(difficulty, concepts, seed, Budget::unlimited()).unwrap();
                as_asked += u64::from(made.is_as_asked);
                in_time += u64::from(made.is_as_asked && began.elapsed() < TARGET_TIME);
                times.push(began.elapsed());
            }
            times.sort();
            println!(
                "difficulty {difficulty} {concepts:?}: {as_asked} of {seeds} as asked, {in_time} within {TARGET_TIME:?}; median {:.0?}, slowest {:.1?}",
                times[times.len() / 2],
                times[times.len() - 1]
            );
        }
    }
    let program = |seed| generate(2, &[], seed, Budget::unlimited()).unwrap().program;
    let kinds: HashSet<String> = (0..VARIETY_SEEDS)
        .map(|seed| kind_of(&program(seed)))
        .collect();
    println!(
        "{VARIETY_SEEDS} seeds at difficulty 2 have {} different programs",
        kinds.len()
    );
}

/// Equal for programs that differ only by colour or by mirror image. Each letter of a group is named by the order in
/// which the group's letters first occur.
fn kind_of(program: &Program) -> String {
    let mut letters: Vec<char> = program.to_string().chars().collect();
    for group in [&['r', 'g', 'b'][..], &['L', 'R']] {
        let mut seen = Vec::new();
        for letter in letters.iter_mut().filter(|letter| group.contains(letter)) {
            if !seen.contains(letter) {
                seen.push(*letter);
            }
            *letter = group[seen.iter().position(|seen| seen == letter).unwrap()];
        }
    }
    letters.into_iter().collect()
}
