//! Counts move sequences from the opening, and checks them against the published counts.

use std::time::Instant;

use tablero::checkers::Position;

/// From Aart Bik's perft tables for English draughts.
const PUBLISHED: [u64; 12] = [
    7,
    49,
    302,
    1469,
    7361,
    36_768,
    179_740,
    845_931,
    3_963_680,
    18_391_564,
    85_242_128,
    388_623_673,
];

fn main() {
    for (depth, published) in (1..).zip(PUBLISHED) {
        let began = Instant::now();
        assert_eq!(Position::OPENING.perft(depth), published);
        let took = began.elapsed();
        println!(
            "depth {depth}: {published} in {took:.2?}, {:.0} M leaves/s",
            published as f64 / took.as_secs_f64() / 1e6
        );
    }
}
