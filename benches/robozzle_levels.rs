//! Fits the weights of RoboZZle's rating.
//!
//! ```text
//! cargo bench --bench robozzle_levels -- fit PUZZLES        the weights for `src/robozzle/rating/features.rs`
//! ```

mod site_puzzles;

use tablero::robozzle::rating_features;

use site_puzzles::{level, number, rows};

const MIN_VOTES: u64 = 10;
/// Puzzles whose id is a multiple of this have no part in the fit.
const HELD_OUT_EVERY: u64 = 4;
const FITTING_ROUNDS: usize = 50_000;

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    fit(&arguments[1]);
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
