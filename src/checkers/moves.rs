//! A move.

use std::fmt;

use super::Square;
use crate::draughts;

/// A step, or a whole series of jumps. It is written as its full path: `11-15` or `2x9x18`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub(super) draughts::Move);

impl Move {
    /// Where the piece starts.
    pub fn from(self) -> Square {
        Square(self.0.from())
    }

    /// Where the piece ends.
    pub fn to(self) -> Square {
        Square(self.0.to())
    }

    /// Whether it jumps.
    pub fn is_capture(self) -> bool {
        self.0.is_capture()
    }

    /// The squares that the piece stands on, first to last.
    pub fn path(self) -> impl Iterator<Item = Square> {
        self.0.path().map(Square).collect::<Vec<_>>().into_iter()
    }

    /// The squares of the pieces taken, in the order they are jumped.
    pub fn captures(self) -> impl Iterator<Item = Square> {
        self.0
            .captures()
            .map(Square)
            .collect::<Vec<_>>()
            .into_iter()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(super) fn wrapped(moves: &[draughts::Move]) -> Vec<Move> {
    moves.iter().copied().map(Move).collect()
}
