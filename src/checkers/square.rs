//! The 32 dark squares.

use std::cmp::Ordering;
use std::fmt;

use crate::Point;
use crate::draughts::{self, Variant};

/// A dark square, numbered 1 to 32 from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(pub(crate) draughts::Square);

impl Square {
    /// Squares along one side of the board, light ones included.
    pub const BOARD_WIDTH: usize = 8;

    /// The square with this number, if there is one.
    pub fn new(number: u32) -> Option<Self> {
        draughts::Square::new(Variant::English, number).map(Self)
    }

    /// The square at `point`, unless that is light or off the board.
    pub fn at(point: Point) -> Option<Self> {
        draughts::Square::at(Variant::English, point).map(Self)
    }

    /// Its number, from 1 to 32.
    pub fn number(self) -> u8 {
        self.0.number()
    }

    /// Its row and column.
    pub fn point(self) -> Point {
        self.0.point()
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number())
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
