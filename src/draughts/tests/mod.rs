mod draws;
mod notation;
mod reference;
mod refusals;
mod rules;

use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::*;

pub(super) fn position(variant: Variant, fen: &str) -> Position {
    Position::from_fen(variant, fen).unwrap()
}

/// `moves` have spaces between them.
pub(super) fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(variant, fen));
    for text in moves.split_whitespace() {
        game.play(text)
            .unwrap_or_else(|error| panic!("{variant} {fen}: {error}"));
    }
    game
}

/// Any variant, with up to `max_pieces` anywhere, a third of them kings.
pub(super) fn any_position(max_pieces: usize) -> impl Strategy<Value = Position> {
    let side = || select(&[Side::Black, Side::White]);
    let piece = (0..1600_u32, side(), proptest::bool::weighted(0.3));
    (select(Variant::ALL), side(), vec(piece, 0..max_pieces)).prop_map(|(variant, turn, pieces)| {
        let mut position = Position::empty(variant, turn);
        for (place, side, king) in pieces {
            let square =
                Square::new(variant, 1 + place % variant.squares().count() as u32).unwrap();
            // A king would have ended most games of breakthrough.
            let king = king && (variant != Variant::Breakthrough || place % 20 == 0);
            position.set(square, Some(Piece { side, king }));
        }
        position
    })
}
