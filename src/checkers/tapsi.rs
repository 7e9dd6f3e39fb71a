//! The tapsi challenge: the first move that a scan of the board finds, with men only and single jumps.

use super::{Position, Side, Square};

/// Why the challenge has no answer for a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("board has a king at {}, and this game has none", .0.point())]
    King(Square),
    #[error("board has no pieces")]
    EmptyBoard,
    #[error("the game is over: {winner} has won, as {} has no pieces", winner.opponent())]
    Won { winner: Side },
}

/// The first single jump, else the first step, as its two squares. Squares are scanned from the top left,
/// and the left diagonal is tried before the right.
///
/// # Errors
///
/// The position has a king, or a side with no pieces.
pub fn first_move(position: &Position) -> Result<Option<(Square, Square)>, Refusal> {
    let Position(position) = position;
    if let Some(king) = position.first_king() {
        return Err(Refusal::King(Square(king)));
    }
    match [Side::Black, Side::White].map(|side| position.has_pieces(side)) {
        [false, false] => Err(Refusal::EmptyBoard),
        [true, false] => Err(Refusal::Won {
            winner: Side::Black,
        }),
        [false, true] => Err(Refusal::Won {
            winner: Side::White,
        }),
        [true, true] => Ok(position
            .first_hop()
            .map(|(from, to)| (Square(from), Square(to)))),
    }
}
