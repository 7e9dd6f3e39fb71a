//! The 32 dark squares, and sets of them as bitboards.
//!
//! A bitboard leaves one unused bit after every two rows. Each diagonal step is then the same shift
//! everywhere on the board, and a step over the side lands on an unused bit.

use std::fmt;

use crate::Point;

/// Every square.
pub(super) const BOARD: u64 = 0xff | 0xff << 9 | 0xff << 18 | 0xff << 27;

/// A dark square, numbered 1 to 32 from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Squares along one side of the board, light ones included.
    pub const BOARD_WIDTH: usize = 8;

    /// The square with this number, if there is one.
    pub fn new(number: u32) -> Option<Self> {
        let index = u8::try_from(number)
            .ok()?
            .checked_sub(1)
            .filter(|&index| index < 32)?;
        Some(Self(index + index / 8))
    }

    /// The square at `point`, unless that is light or off the board.
    pub fn at(Point { row, col }: Point) -> Option<Self> {
        let is_dark = (0..8).contains(&row) && (0..8).contains(&col) && (row + col) % 2 == 1;
        is_dark.then(|| Self((row * 4 + col / 2 + row / 2) as u8))
    }

    /// Its number, from 1 to 32.
    pub fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// Its row and column.
    pub fn point(self) -> Point {
        let index = i32::from(self.number() - 1);
        Point::new(index / 4, index % 4 * 2 + 1 - index / 4 % 2)
    }

    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }

    /// A number under 35 that no other square has.
    pub(super) fn slot(self) -> usize {
        usize::from(self.0)
    }

    /// The lowest square of a set that is not empty.
    pub(super) fn first_of(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// The squares of a set, ascending.
pub(super) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square::first_of(set))?;
        set &= set - 1;
        Some(square)
    })
}

/// A set without its unused bits: square `n` is bit `n - 1`.
pub(super) fn packed(set: u64) -> u32 {
    (set & 0xff | set >> 1 & 0xff00 | set >> 2 & 0xff_0000 | set >> 3 & 0xff00_0000) as u32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Diagonal {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Diagonal {
    pub const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// Moves every square of `set` one step. The result may hold bits outside [`BOARD`].
    #[inline(always)]
    pub fn shift(self, set: u64) -> u64 {
        match self {
            Self::UpLeft => set >> 5,
            Self::UpRight => set >> 4,
            Self::DownLeft => set << 4,
            Self::DownRight => set << 5,
        }
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}
