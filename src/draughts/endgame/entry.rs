//! What a table holds for one position.

use crate::draughts::Proof;

/// An ending lasts longer than an entry can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "an ending lasts more than {} plies, which a table cannot hold",
    Entry::MAX_PLIES
)]
pub struct TooLong;

/// A result for the side to move, in one byte: 0 for a draw, or else one more than a number of plies. The side to
/// move wins if that number is odd.
///
/// In a small table the plies run to the end of the game. In a large one they run to the next *conversion*, which is a
/// capture or a man's step forwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(pub u8);

impl Entry {
    pub const DRAW: Self = Self(0);
    /// The side to move has no move.
    pub const LOST: Self = Self::after(0);
    /// It also stands for every win in the file of a large table.
    pub const WON: Self = Self::after(1);
    /// Stands for an index whose value is never read, until its table is packed.
    pub const UNUSED: Self = Self(u8::MAX);
    pub const MAX_PLIES: u8 = u8::MAX - 2;

    pub const fn after(plies: u8) -> Self {
        Self(plies + 1)
    }

    /// `None` for a draw.
    #[inline(always)]
    pub fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    #[inline(always)]
    pub fn proof(self) -> Proof {
        match self.plies() {
            None => Proof::Draw,
            Some(plies) if plies % 2 == 1 => Proof::Win,
            Some(_) => Proof::Loss,
        }
    }

    /// The same result for the side that has just moved, or `None` if its plies do not fit.
    #[inline(always)]
    pub fn before_move(self) -> Option<Self> {
        match self.plies() {
            None => Some(self),
            Some(plies) => (plies < Self::MAX_PLIES).then(|| Self::after(plies + 1)),
        }
    }

    /// The same result with the fewest plies.
    #[inline(always)]
    pub fn without_distance(self) -> Self {
        self.plies().map_or(self, |plies| Self::after(plies % 2))
    }

    /// Higher is better for the side to move: a quick win is best, and a quick loss is worst.
    #[inline(always)]
    pub fn worth(self) -> i32 {
        let quickness = 256 - i32::from(self.0);
        match self.proof() {
            Proof::Win => quickness,
            Proof::Draw => 0,
            Proof::Loss => -quickness,
        }
    }

    #[inline(always)]
    pub fn or_better(self, other: Self) -> Self {
        if other.worth() > self.worth() {
            other
        } else {
            self
        }
    }
}
