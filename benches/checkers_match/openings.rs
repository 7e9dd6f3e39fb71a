//! The positions that the games of a match start from.

use tablero::draughts::{Game, Position, Strength, Variant, best_move};
use tablero::{Budget, Rng, checkers};

/// An opening is dropped if a short search scores it beyond this.
const BALANCED: i32 = 35;
const RANDOM_PLIES: usize = 6;

pub fn balanced_opening(variant: Variant, rng: &mut Rng) -> Position {
    loop {
        let position = if variant == Variant::English {
            eleven_man_opening(rng)
        } else {
            random_opening(variant, rng)
        };
        let budget = Budget::unlimited().at_most(20_000);
        let analysis = best_move(&Game::new(position), Strength::FULL, 0, budget);
        if analysis.is_some_and(|analysis| analysis.score.abs() <= BALANCED) {
            return position;
        }
    }
}

fn random_opening(variant: Variant, rng: &mut Rng) -> Position {
    let mut position = variant.opening();
    for _ in 0..RANDOM_PLIES {
        position = rng
            .pick(&position.legal_moves())
            .map_or(position, |played| position.play_move(&played).unwrap());
    }
    position
}

/// The 11-man ballot: each side loses a man from its two front rows and makes one random move.
fn eleven_man_opening(rng: &mut Rng) -> Position {
    let mut position = checkers::Position::OPENING;
    for first in [5, 21] {
        position.set(
            checkers::Square::new(first + rng.below(8) as u32).unwrap(),
            None,
        );
    }
    for _ in 0..2 {
        position = position.after(rng.pick(&position.legal_moves()).unwrap());
    }
    position.into()
}
