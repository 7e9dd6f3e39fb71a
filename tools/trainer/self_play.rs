//! Plays one training game and labels its positions by temporal difference.

use tablero::Rng;
use tablero::checkers::{Piece, Position, Side, Square};
use tablero::draughts::network::{Network, OUTPUT_SCALE, inputs, material};

use crate::fit::{Sample, squash};
use crate::player::Player;

/// How much of a label comes from the rest of the game, the remainder being the position's own search.
const LAMBDA: f32 = 0.8;
/// A later win is worth a little less, which teaches the network to make progress.
const DISCOUNT: f32 = 0.998;
const MAX_PLIES: usize = 160;
/// Plies of nothing but king steps after which a game counts as drawn.
const MAX_IDLE_PLIES: usize = 36;
/// One move in this many is random, so that the network meets the bad positions that a search does.
const BLUNDER_ODDS: usize = 30;
const DECISIVE: i32 = 330;

struct Ply {
    position: Position,
    /// From -1 for a loss to 1 for a win, for the side to move. A forced move is not searched.
    value: Option<f32>,
    was_random: bool,
}

pub fn game(network: &Network, nodes: u64, rng: &mut Rng) -> Vec<Sample> {
    let mut position = if rng.below(6) == 0 {
        random_ending(rng)
    } else {
        random_opening(rng)
    };
    let mut player = Player::new(network);
    let mut plies: Vec<Ply> = Vec::new();
    let (mut idle, mut decided) = (0, 0);

    // The value of the last position, for the side to move there.
    let outcome = loop {
        let moves = position.legal_moves();
        let Some(&first) = moves.first() else {
            break -1.0;
        };
        let repeats = plies
            .iter()
            .rev()
            .take(idle)
            .filter(|ply| ply.position == position)
            .count();
        if repeats >= 2 || idle >= MAX_IDLE_PLIES {
            break 0.0;
        }
        let (mut played, mut value, mut was_random) = (first, None, false);
        if moves.len() > 1 {
            let (best, score) = player.choose(&position.into(), nodes);
            let searched = squash(score as f32 / OUTPUT_SCALE as f32);
            decided = if score.abs() > DECISIVE {
                decided + 1
            } else {
                0
            };
            if decided > 4 || plies.len() >= MAX_PLIES {
                break searched;
            }
            // A shallow search cannot see a repetition coming, so the side ahead is nudged out of it.
            was_random = rng.below(BLUNDER_ODDS) == 0 || (repeats > 0 && score > 80);
            played = if was_random {
                rng.pick(&moves)
            } else {
                best.map(|index| moves[index])
            }
            .unwrap_or(first);
            value = Some(searched);
        }
        let is_king = position
            .piece_at(played.from())
            .is_some_and(|piece| piece.king);
        idle = if is_king && !played.is_capture() {
            idle + 1
        } else {
            0
        };
        plies.push(Ply {
            position,
            value,
            was_random,
        });
        position = position.after(played);
    };
    label(&plies, outcome)
}

fn label(plies: &[Ply], outcome: f32) -> Vec<Sample> {
    let mut target = outcome;
    let mut samples = Vec::new();
    for ply in plies.iter().rev() {
        let later = -target * DISCOUNT;
        target = match ply.value {
            Some(value) if ply.was_random => value,
            Some(value) => LAMBDA * later + (1.0 - LAMBDA) * value * DISCOUNT,
            None => later,
        };
        if !ply.position.must_capture() {
            samples.push(Sample {
                inputs: inputs(&ply.position.into()),
                target,
            });
        }
    }
    samples
}

/// A few random plies, half the time with a man taken from each side, that leave material level.
fn random_opening(rng: &mut Rng) -> Position {
    loop {
        let mut position = Position::OPENING;
        if rng.below(2) == 0 {
            for first in [1, 21] {
                position.set(random_square(first, 12, rng), None);
            }
        }
        for _ in 0..2 + rng.below(9) {
            position = rng
                .pick(&position.legal_moves())
                .map_or(position, |played| position.after(played));
        }
        if material(inputs(&position.into())) == 0 {
            return position;
        }
    }
}

/// Up to five pieces a side, the sides equal or one apart.
fn random_ending(rng: &mut Rng) -> Position {
    let mut position = Position::empty([Side::Black, Side::White][rng.below(2)]);
    let count = 1 + rng.below(4);
    for (side, count, first_for_men) in [
        (Side::Black, count + 1, 1),
        (Side::White, count + rng.below(2), 5),
    ] {
        for _ in 0..count {
            let king = rng.below(2) == 0;
            let square = if king {
                random_square(1, 32, rng)
            } else {
                random_square(first_for_men, 28, rng)
            };
            position.set(square, Some(Piece { side, king }));
        }
    }
    position
}

fn random_square(first: usize, count: usize, rng: &mut Rng) -> Square {
    Square::new((first + rng.below(count)) as u32).expect("callers stay within 1 to 32")
}
