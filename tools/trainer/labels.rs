//! Labels the positions of a game by temporal difference, corrected by the endgame tables.

use tablero::draughts::endgame::{EndgameTables, Exact};
use tablero::draughts::{Position, Proof};

use crate::fit::Sample;
use crate::self_play::PlayedGame;

/// How much of a label comes from the rest of the game, the remainder being the position's own search.
const LAMBDA: f32 = 0.8;
/// A later win is worth a little less, which teaches the network to make progress.
const DISCOUNT: f32 = 0.998;
/// The least that a win is worth when the tables do not know its length.
const SLOWEST_WIN: f32 = 0.85;

pub fn of_game(played: &PlayedGame, tables: Option<&EndgameTables>) -> Vec<Sample> {
    let exact = |position: &Position| tables.and_then(|tables| tables.probe(position));
    let mut target = corrected(played.outcome, exact(&played.game.position()));
    let mut samples = Vec::new();
    for (ply, position) in played.plies.iter().zip(played.game.positions()).rev() {
        let later = -target * DISCOUNT;
        let estimate = match ply.value {
            Some(value) if ply.was_random => value,
            Some(value) => LAMBDA * later + (1.0 - LAMBDA) * value * DISCOUNT,
            None => later,
        };
        target = corrected(estimate, exact(position));
        // The search plays captures out before it asks for a score.
        if !position.can_capture() {
            samples.push(Sample {
                position: *position,
                target,
            });
        }
    }
    samples
}

fn corrected(estimate: f32, exact: Option<Exact>) -> f32 {
    let Some(Exact { proof, plies }) = exact else {
        return estimate;
    };
    let sign = match proof {
        Proof::Win => 1.0,
        Proof::Draw => return 0.0,
        Proof::Loss => -1.0,
    };
    match plies {
        Some(plies) => (0..plies).fold(sign, |value, _| value * DISCOUNT),
        None => sign * (sign * estimate).max(SLOWEST_WIN),
    }
}
