//! The network in floating point, fitted by Adam.

use multiversion::multiversion;
use tablero::Rng;
use tablero::draughts::training::{
    Features, HEAD_SCALE, HIDDEN, OUTPUT_SCALE, PHASES, PRODUCT_SHIFT, PRODUCTS, SUM_SCALE, SUMS,
};
use tablero::draughts::{Position, Variant};

const BATCH: usize = 2048;
const WEIGHT_DECAY: f32 = 0.01;
/// Keeps every sum of the integer network inside its type.
const MAX_WEIGHT: f32 = 3.9;

// The parameters are one vector, in the order that `Network::new` reads: a row of `SUMS` for each
// input, one for the biases, and the heads.
const HEAD_BIASES: usize = HIDDEN * PRODUCTS;
const HEAD_OUTPUTS: usize = HEAD_BIASES + HIDDEN;
const HEAD_LEN: usize = HEAD_OUTPUTS + HIDDEN;

#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    /// From -1 for a loss to 1 for a win, for the side to move.
    pub target: f32,
}

/// Close to `tanh(x / 2)`, from operations that round alike on every platform.
pub fn squash(x: f32) -> f32 {
    let x = (x / 2.0).clamp(-8.0, 8.0);
    let sinh = x * (1.0 + x * x / 6.0);
    sinh / (1.0 + sinh * sinh).sqrt()
}

pub struct Model {
    features: Features,
    weights: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

impl Model {
    pub fn random(variant: Variant, rng: &mut Rng) -> Self {
        let features = Features::new(variant);
        let biases = features.count() * SUMS..heads_start(&features);
        let count = biases.end + PHASES * HEAD_LEN;
        let weights = (0..count).map(|index| {
            let noise = rng.below(2001) as f32 / 1000.0 - 1.0;
            if biases.contains(&index) {
                0.3
            } else {
                0.1 * noise
            }
        });
        Self {
            weights: weights.collect(),
            momentum: vec![0.0; count],
            variance: vec![1e-4; count],
            features,
        }
    }

    /// Takes weights from [`Self::quantised`], for a board of the same size.
    pub fn load(&mut self, weights: &[i16]) {
        assert_eq!(
            weights.len(),
            self.weights.len(),
            "the weights are for another board"
        );
        for (index, &weight) in weights.iter().enumerate() {
            self.weights[index] = f32::from(weight) / self.scale(index);
        }
    }

    /// Learns from `draws` random samples at a rate that falls from `rate` to nothing. Returns the mean
    /// squared error near the end.
    pub fn fit(&mut self, samples: &[Sample], draws: usize, rate: f32, rng: &mut Rng) -> f32 {
        let batches = draws / BATCH;
        let mut gradient = vec![0.0; self.weights.len()];
        let mut loss = 0.0;
        for done in 0..batches {
            let batch: Vec<Sample> = (0..BATCH).filter_map(|_| rng.pick(samples)).collect();
            gradient.fill(0.0);
            let error = add_gradient(&self.features, &self.weights, &batch, &mut gradient);
            loss += (error / BATCH as f32 - loss) / (done + 1).min(200) as f32;
            self.descend(&gradient, rate * (1.0 - done as f32 / batches as f32));
        }
        loss
    }

    fn descend(&mut self, gradient: &[f32], rate: f32) {
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, slope), (momentum, variance)) in
            self.weights.iter_mut().zip(gradient).zip(moments)
        {
            // The tiny terms keep unused weights clear of subnormal numbers, which are slow.
            *momentum += 0.1 * (slope + 1e-12 - *momentum);
            *variance += 0.001 * (slope * slope + 1e-12 - *variance);
            let step = *momentum / variance.sqrt() + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    /// The weights as the engine holds them.
    pub fn quantised(&self) -> Vec<i16> {
        let weights = self.weights.iter().enumerate();
        weights
            .map(|(index, weight)| (weight * self.scale(index)).round() as i16)
            .collect()
    }

    /// What 1.0 is stored as in the weight at `index`.
    fn scale(&self, index: usize) -> f32 {
        let product_scale = (SUM_SCALE * SUM_SCALE) as f32 / (1 << PRODUCT_SHIFT) as f32;
        match index.checked_sub(heads_start(&self.features)) {
            None => SUM_SCALE as f32,
            Some(index) if index % HEAD_LEN < HEAD_BIASES => {
                (HEAD_SCALE * HEAD_SCALE) as f32 / product_scale
            }
            Some(_) => HEAD_SCALE as f32,
        }
    }
}

fn heads_start(features: &Features) -> usize {
    (features.count() + 1) * SUMS
}

/// Adds the gradient of the batch's cross-entropy to `gradient`, and returns its summed squared error.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn add_gradient(
    features: &Features,
    weights: &[f32],
    batch: &[Sample],
    gradient: &mut [f32],
) -> f32 {
    let mut squared_error = 0.0;
    let mut rows = Vec::new();
    for sample in batch {
        rows.clear();
        rows.push(features.count() * SUMS);
        features.active(&sample.position, |input| rows.push(input * SUMS));
        let head_start = heads_start(features) + features.phase(&sample.position) * HEAD_LEN;
        let head = &weights[head_start..][..HEAD_LEN];

        let mut sums = [0.0; SUMS];
        for &row in &rows {
            add_scaled(&mut sums, &weights[row..][..SUMS], 1.0);
        }
        let mut products = [0.0; PRODUCTS];
        for index in 0..PRODUCTS {
            products[index] = sums[index].clamp(0.0, 1.0) * sums[index + PRODUCTS].clamp(0.0, 1.0);
        }
        let mut hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let total =
                dot(&head[unit * PRODUCTS..][..PRODUCTS], &products) + head[HEAD_BIASES + unit];
            hidden[unit] = total.clamp(0.0, 4.0);
        }
        let base = features.material(&sample.position) as f32 / OUTPUT_SCALE as f32;
        let error = squash(base + dot(&head[HEAD_OUTPUTS..], &hidden)) - sample.target;
        squared_error += error * error;

        let head_gradient = &mut gradient[head_start..][..HEAD_LEN];
        add_scaled(&mut head_gradient[HEAD_OUTPUTS..], &hidden, error);
        let mut product_slopes = [0.0; PRODUCTS];
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0 && hidden[unit] < 4.0) {
            let slope = error * head[HEAD_OUTPUTS + unit];
            head_gradient[HEAD_BIASES + unit] += slope;
            add_scaled(
                &mut head_gradient[unit * PRODUCTS..][..PRODUCTS],
                &products,
                slope,
            );
            add_scaled(
                &mut product_slopes,
                &head[unit * PRODUCTS..][..PRODUCTS],
                slope,
            );
        }
        let mut sum_slopes = [0.0; SUMS];
        for index in 0..PRODUCTS {
            let through = |own: f32, partner: f32| {
                let slope = product_slopes[index] * partner.clamp(0.0, 1.0);
                if (own > 0.0) & (own < 1.0) {
                    slope
                } else {
                    0.0
                }
            };
            sum_slopes[index] = through(sums[index], sums[index + PRODUCTS]);
            sum_slopes[index + PRODUCTS] = through(sums[index + PRODUCTS], sums[index]);
        }
        for &row in &rows {
            add_scaled(&mut gradient[row..][..SUMS], &sum_slopes, 1.0);
        }
    }
    squared_error
}

#[inline(always)]
fn add_scaled(totals: &mut [f32], values: &[f32], scale: f32) {
    for (total, value) in totals.iter_mut().zip(values) {
        *total += value * scale;
    }
}

/// Sums in separate lanes, since the compiler may not reorder a floating-point sum to vectorise it.
#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    const LANES: usize = 16;
    let mut lanes = [0.0; LANES];
    for (left, right) in left
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(right.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}
