//! The sequential probability ratio test, which ends a match as soon as its result is clear.
//!
//! It works on pairs of games with the same opening, whose scores vary less than those of single games.

/// The two hypotheses: the first player is no stronger, or it is this much stronger.
const ELO_BOUNDS: [f64; 2] = [0.0, 15.0];
/// The chance of accepting the wrong one.
const ERROR: f64 = 0.1;
/// With fewer pairs, the variance is too uncertain.
const MIN_PAIRS: u32 = 30;

/// How many pairs gave the first player 0, 1, 2, 3 and 4 half points.
#[derive(Default)]
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    fn count(&self) -> u32 {
        self.0.iter().sum()
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let scores = (0..).map(|half_points| f64::from(half_points) / 4.0);
        let total: f64 = scores
            .zip(self.0)
            .map(|(score, pairs)| value(score) * f64::from(pairs))
            .sum();
        total / f64::from(self.count())
    }

    /// The first player's share of the points.
    pub fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    pub fn standard_error(&self) -> f64 {
        let mean = self.score();
        (self.mean_of(|score| (score - mean).powi(2)) / f64::from(self.count())).sqrt()
    }

    /// The logarithm of the likelihood ratio, in the normal approximation.
    pub fn llr(&self) -> f64 {
        let [low, high] = ELO_BOUNDS.map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * self.score() - low - high) / (2.0 * self.standard_error().powi(2))
    }

    /// Whether the first player is the stronger, once that is clear.
    pub fn verdict(&self) -> Option<bool> {
        let is_clear =
            self.count() >= MIN_PAIRS && self.llr().abs() >= ((1.0 - ERROR) / ERROR).ln();
        is_clear.then(|| self.llr() > 0.0)
    }
}
