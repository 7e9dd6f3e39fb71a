//! The positions that training games start from.

use tablero::Rng;
use tablero::draughts::training::Features;
use tablero::draughts::{Game, Position, Side, Square, Variant};

/// One game in this many starts from an ending.
const ENDING_ODDS: usize = 8;

pub fn random(variant: Variant, rng: &mut Rng) -> Position {
    let is_ending = rng.below(ENDING_ODDS) == 0;
    loop {
        let start = if is_ending {
            ending(variant, rng)
        } else {
            opening(variant, rng)
        };
        if let Some(start) = start {
            return start;
        }
    }
}

/// A few random plies, half the time with a man taken from each side, if they leave material level.
fn opening(variant: Variant, rng: &mut Rng) -> Option<Position> {
    let start = variant.opening();
    let mut sides: [Vec<(Square, bool)>; 2] = Default::default();
    for square in variant.squares() {
        if let Some(piece) = start.piece_at(square) {
            sides[usize::from(piece.side == Side::Black)].push((square, false));
        }
    }
    if rng.below(2) == 0 {
        for men in &mut sides {
            men.swap_remove(rng.below(men.len()));
        }
    }
    let mut game = Game::new(set_up(variant, &sides, rng)?);
    for _ in 0..2 + rng.below(9) {
        game.play_move(&rng.pick(&game.position().legal_moves())?)
            .ok()?;
    }
    Some(game.position()).filter(|position| Features::new(variant).material(position) == 0)
}

/// Up to six pieces a side, the sides at most three apart.
fn ending(variant: Variant, rng: &mut Rng) -> Option<Position> {
    const LEADS: [usize; 8] = [0, 0, 0, 1, 1, 1, 2, 3];
    let mut squares: Vec<Square> = variant.squares().collect();
    rng.shuffle(&mut squares);
    let count = 2 + rng.below(5);
    let counts = [count, count.saturating_sub(rng.pick(&LEADS)?).max(1)];
    let king_odds = 1 + rng.below(6);
    let sides = counts.map(|count| {
        squares
            .drain(..count)
            .map(|square| (square, rng.below(king_odds) == 0))
            .collect()
    });
    set_up(variant, &sides, rng).filter(|position| position.uncrowned_men().next().is_none())
}

/// White's and Black's squares, each with whether it holds a king. Either side is to move.
fn set_up(variant: Variant, sides: &[Vec<(Square, bool)>; 2], rng: &mut Rng) -> Option<Position> {
    let [white, black] = sides.each_ref().map(|pieces| {
        let names = pieces
            .iter()
            .map(|&(square, king)| format!("{}{square}", if king { "K" } else { "" }));
        names.collect::<Vec<_>>().join(",")
    });
    Position::from_fen(
        variant,
        &format!("{}:W{white}:B{black}", rng.pick(&['W', 'B'])?),
    )
    .ok()
}
