//! The tapsi challenge: the first move that a scan of the board finds, with men only and single jumps.

use super::square::Diagonal;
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
    match (position.kings, position.own, position.enemy) {
        (1.., _, _) => return Err(Refusal::King(Square::first_of(position.kings))),
        (_, 0, 0) => return Err(Refusal::EmptyBoard),
        (_, 0, _) => {
            return Err(Refusal::Won {
                winner: position.turn.opponent(),
            });
        }
        (_, _, 0) => {
            return Err(Refusal::Won {
                winner: position.turn,
            });
        }
        _ => {}
    }
    let jumps = Diagonal::ALL.map(|diagonal| (position.jumpers_along(diagonal), diagonal, 2));
    let steps = Diagonal::ALL.map(|diagonal| (position.steppers_along(diagonal), diagonal, 1));
    Ok([jumps, steps].into_iter().find_map(|kind| {
        let possible = kind.into_iter().filter(|&(movers, ..)| movers != 0);
        let (movers, diagonal, distance) =
            possible.min_by_key(|(movers, ..)| movers.trailing_zeros())?;
        let from = Square::first_of(movers);
        Some((
            from,
            Square::first_of((0..distance).fold(from.bit(), |at, _| diagonal.shift(at))),
        ))
    }))
}
