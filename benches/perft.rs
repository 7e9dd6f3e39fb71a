//! Counts move sequences from the opening, and checks them against the published counts.

use std::time::{Duration, Instant};

use tablero::draughts::Variant;

/// A depth and its count, from Aart Bik's and Rein Halbersma's perft tables.
const PUBLISHED: [(Variant, u32, u64); 3] = [
    (Variant::English, 12, 388_623_673),
    (Variant::International, 11, 1_665_861_398),
    (Variant::Brazilian, 12, 511_882_477),
];
const ROUNDS: usize = 3;

fn main() {
    for (variant, depth, published) in PUBLISHED {
        let mut fastest = Duration::MAX;
        for _ in 0..ROUNDS {
            let began = Instant::now();
            assert_eq!(variant.opening().perft(depth), published);
            fastest = fastest.min(began.elapsed());
        }
        let rate = published as f64 / fastest.as_secs_f64() / 1e6;
        println!("{variant}, depth {depth}: {published} in {fastest:.2?}, {rate:.0} M leaves/s");
    }
}
